import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { version } from '../../../package.json';
import { pathFrom } from '../../files/paths.js';
import { readBytes } from '../../files/save.js';
import { chunkOf } from '../../formats/extract/extracted.js';
import { childProcess } from '../../util/child-process.js';
import type { FileChange, InstallStep } from './edit.js';
import { unneededReaders } from './needs.js';

export const COPY_FOLDER = '.contract';
const LAUNCHER = 'contract.cjs';
export const COPIED_LAUNCHER = `${COPY_FOLDER}/${LAUNCHER}`;
export const PACKAGE_LAUNCHER = `node_modules/contract-check/dist/${LAUNCHER}`;

// A stale copy is detected by its bytes, so a checkout must not change the line ends.
const ATTRIBUTES = ['.gitattributes', Buffer.from('* -text -diff linguist-generated\n')] as const;

/** The last line of every chunk, in every version. */
const TRAILER = '// Part of contract-check.\n';

/** The checker's files in `folder`, including leftovers of other versions. */
function checkerFilesIn(folder: string, build: string): string[] {
  const hasTrailer = (name: string): boolean =>
    name.endsWith('.cjs') && readBytes(join(folder, name))?.subarray(-TRAILER.length).toString() === TRAILER;
  const current = folder === build ? ['NOTICES.txt'] : checkerFilesIn(build, build);
  return existsSync(folder) ? readdirSync(folder).filter((name) => current.includes(name) || hasTrailer(name)) : [];
}

/** The step that updates the root's copy of the checker to the running build. Empty if the copy is current. */
export function updateCopySteps(root: string, build: string): InstallStep[] {
  const folder = join(root, COPY_FOLDER);
  // A reader that is there stays, since another clone may have files that this one lacks.
  const unneeded = unneededReaders(root)
    .map(chunkOf)
    .filter((name) => !existsSync(join(folder, name)));
  const files = new Map([
    ...checkerFilesIn(build, build)
      .filter((name) => !unneeded.includes(name))
      .map((name) => [name, readBytes(join(build, name)) as Buffer] as const),
    ATTRIBUTES,
  ]);
  const edits: FileChange[] = [
    ...Array.from(files, ([name, content]) => ({ path: join(folder, name), content })).filter(
      ({ path, content }) => !readBytes(path)?.equals(content),
    ),
    ...checkerFilesIn(folder, build)
      .filter((name) => !files.has(name))
      .map((name) => ({ path: join(folder, name), isRemoved: true as const })),
  ];
  return edits.length === 0 ? [] : [{ verb: existsSync(folder) ? 'update' : 'create', path: folder, edits }];
}

/** The version of the root's copy, if the copy is newer than the running checker. */
export function newerVersion(root: string): string | undefined {
  const launcher = join(root, COPIED_LAUNCHER);
  if (!existsSync(launcher)) return undefined;
  const copyVersion = childProcess()
    .spawnSync(process.execPath, [launcher, '--version'], {
      encoding: 'utf8',
      timeout: 30_000,
    })
    .stdout.trim();
  return /^\d+\.\d+\.\d+/.test(copyVersion) && copyVersion.localeCompare(version, 'en', { numeric: true }) > 0
    ? copyVersion
    : undefined;
}

/** Leaves the user's own files in the copy's folder. */
export function removeCopySteps(root: string, build: string): InstallStep[] {
  const folder = join(root, COPY_FOLDER);
  const names = checkerFilesIn(folder, build);
  const edits = [...names, ATTRIBUTES[0], ''].map((name) => ({ path: join(folder, name), isRemoved: true as const }));
  return names.length === 0 ? [] : [{ verb: 'remove', path: folder, edits }];
}

/** The launcher's path from the root: in the nearest `node_modules`, or else in the running build. */
export function linkedLauncher(root: string, build: string): string {
  for (let folder = root; ; folder = dirname(folder)) {
    if (existsSync(join(folder, PACKAGE_LAUNCHER))) return pathFrom(root, join(folder, PACKAGE_LAUNCHER));
    if (dirname(folder) === folder) return pathFrom(root, join(build, LAUNCHER));
  }
}
