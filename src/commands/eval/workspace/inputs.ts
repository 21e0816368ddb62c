import { join } from 'node:path';
import { type GlobList, isListed } from '../../../contract/contract.js';
import { disk } from '../../../files/disk.js';
import { askGit } from '../../../files/git/run.js';
import { folderOf, joinPath, nameOf, pathWithin } from '../../../files/paths.js';
import { InfraError } from '../finding.js';
import { withoutProjectEnv } from '../process/command.js';
import type { Case } from '../suite/case.js';
import { belongsToSuite, type Suite } from '../suite/suite.js';
import { copyPaths, pathsBelow, putFile } from './copy.js';

/** Copies the files that the agent starts with into a folder. `outputs` are the folders of `--out`. */
export function copyInputs({ root }: Suite, testCase: Case, outputs: readonly string[], to: string): void {
  const { workspace, exclude, files } = testCase;
  const from = folderAt(root, workspace ?? '', 'workspace');
  const leftOut = new Set(outputs.map((output) => pathWithin(from, disk.realPath(output) ?? output)));
  const isOutput = (path: string): boolean =>
    path !== '' && (leftOut.has(path) || belongsToSuite(join(from, path)) || isOutput(folderOf(path)));
  const isEntered = (path: string): boolean => nameOf(path) !== '.git' && !isOutput(path);
  const all = workspace === undefined ? projectPaths(from, isEntered) : pathsBelow(from, isEntered);
  copyPaths(
    from,
    to,
    all.filter((path) => !isCovered(exclude, path)),
  );
  for (const [path, text] of files) putFile(to, path, text);
}

/** Whether the list includes the path. If no glob matches the path, the nearest matched parent decides. */
export function isCovered(list: GlobList, path: string): boolean {
  return path !== '' && (isListed(list, path) ?? isCovered(list, folderOf(path)));
}

/** The real path of a folder that a suite names. */
export function folderAt(root: string, path: string, what: string): string {
  const folder = disk.realPath(join(root, path));
  if (folder !== undefined && disk.kindOf(folder) === 'folder') return folder;
  throw new InfraError(`the ${what} ${path} is not a folder; paths in a suite start at the contract's root`);
}

/** What git tracks or would track. Without git, everything but installed packages. */
function projectPaths(root: string, isWanted: (path: string) => boolean): string[] {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const listing = askGit(root, args, { env: withoutProjectEnv(process.env) });
  if (!listing) return pathsBelow(root, (path) => isWanted(path) && nameOf(path) !== 'node_modules');
  const paths = [...new Set(listing.split('\0').map((path) => path.replace(/\/$/, '')))].filter(
    (path) => path !== '' && isWanted(path),
  );
  // Git lists a submodule as one path.
  const inside = (folder: string): string[] =>
    projectPaths(
      join(root, folder),
      (path) => path !== '.' && nameOf(path) !== '.git' && isWanted(joinPath(folder, path)),
    );
  return paths.flatMap((path) =>
    disk.kindOf(join(root, path)) === 'folder' ? inside(path).map((inner) => joinPath(path, inner)) : path,
  );
}
