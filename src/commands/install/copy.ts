import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { version } from '../../../package.json';
import { pathFrom } from '../../files/paths.js';
import { readBytes } from '../../files/save.js';
import type { FileChange, InstallStep } from './edit.js';

export const COPY_FOLDER = '.contract';
const LAUNCHER = 'contract.cjs';
export const COPIED_LAUNCHER = `${COPY_FOLDER}/${LAUNCHER}`;
export const PACKAGE_LAUNCHER = `node_modules/contract-check/dist/${LAUNCHER}`;

// The bytes are compared to tell a stale copy, so no checkout may change their line ends.
const ATTRIBUTES = ['.gitattributes', Buffer.from('* -text -diff linguist-generated\n')] as const;

/** The last line of every chunk, in every version. */
const MARK = '// Part of contract-check.\n';

/** The checker's files in `folder`, including those that another version left behind. */
function checkerFilesIn(folder: string, build: string): string[] {
  const isMarked = (name: string): boolean =>
    name.endsWith('.cjs') && readBytes(join(folder, name))?.subarray(-MARK.length).toString() === MARK;
  const current = folder === build ? ['NOTICES.txt'] : checkerFilesIn(build, build);
  return existsSync(folder) ? readdirSync(folder).filter((name) => current.includes(name) || isMarked(name)) : [];
}

/** Updates the root's copy of the checker to the running build. No step if the copy is current. */
export function renewCopy(root: string, build: string): InstallStep[] {
  const folder = join(root, COPY_FOLDER);
  const files = new Map([
    ...checkerFilesIn(build, build).map((name) => [name, readBytes(join(build, name)) as Buffer] as const),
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
export function newerCopy(root: string): string | undefined {
  const launcher = join(root, COPIED_LAUNCHER);
  if (!existsSync(launcher)) return undefined;
  const theirs = spawnSync(process.execPath, [launcher, '--version'], {
    encoding: 'utf8',
    timeout: 30_000,
  }).stdout.trim();
  return /^\d+\.\d+\.\d+/.test(theirs) && theirs.localeCompare(version, 'en', { numeric: true }) > 0
    ? theirs
    : undefined;
}

/** Leaves the user's own files in the copy's folder. */
export function removeCopy(root: string, build: string): InstallStep[] {
  const folder = join(root, COPY_FOLDER);
  const names = checkerFilesIn(folder, build);
  const edits = [...names, ATTRIBUTES[0], ''].map((name) => ({ path: join(folder, name), isRemoved: true as const }));
  return names.length === 0 ? [] : [{ verb: 'remove', path: folder, edits }];
}

/** From the root: the package in the nearest `node_modules`, or else the build that is running. */
export function linkedLauncher(root: string, build: string): string {
  for (let folder = root; ; folder = dirname(folder)) {
    if (existsSync(join(folder, PACKAGE_LAUNCHER))) return pathFrom(root, join(folder, PACKAGE_LAUNCHER));
    if (dirname(folder) === folder) return pathFrom(root, join(build, LAUNCHER));
  }
}
