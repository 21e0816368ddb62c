import { dirname, sep } from 'node:path';
import { type FileSource, targetKind } from '../files/source.js';
import { orUndefined } from '../util/errors.js';
import { CONTRACT_NAMES, NEVER_ENTERED } from './names.js';

/** Avoids `join`, which would take longer than all the rest of a search. */
function childPath(folder: string, name: string): string {
  return folder.endsWith(sep) ? folder + name : folder + sep + name;
}

/** The files in a folder that are named like a contract. Some may be another tool's. */
export function candidatesIn(source: FileSource, folder: string): string[] {
  const paths = CONTRACT_NAMES.map((name) => childPath(folder, name));
  return paths.filter((path) => (targetKind(source, path) ?? 'folder') !== 'folder');
}

/** The folder and the folders above it that have any candidate for a contract, nearest first. */
export function* candidateFolders(
  source: FileSource,
  start: string,
  known = new Map<string, boolean>(),
): Generator<string> {
  for (let folder = start; ; folder = dirname(folder)) {
    // A folder that cannot be read may still have a contract above it.
    const hasCandidate = known.get(folder) ?? orUndefined(() => candidatesIn(source, folder).length > 0) === true;
    known.set(folder, hasCandidate);
    if (hasCandidate) yield folder;
    if (dirname(folder) === folder) return;
  }
}

/** What `candidateFoldersBelow` needs to know of each folder. */
export interface FolderOutline {
  readonly subfolders: readonly string[];
  readonly hasCandidate: boolean;
  readonly isRepository: boolean;
}

/** Keeps the search short when it starts somewhere vast, such as a home folder. */
const MAX_FOLDERS = 50_000;

export function outlineOf(source: FileSource, folder: string): FolderOutline {
  const entries = orUndefined(() => source.list(folder)) ?? [];
  return {
    subfolders: entries
      .filter(({ name, kind }) => kind === 'folder' && !NEVER_ENTERED.includes(name))
      .map(({ name }) => name)
      .sort(),
    hasCandidate: entries.some(({ name, kind }) => kind !== 'folder' && CONTRACT_NAMES.includes(name)),
    isRepository: entries.some(({ name }) => name === '.git'),
  };
}

/**
 * The folders below `start` that have any candidate for a contract, the highest first. Dot-folders and other
 * repositories are looked at only for a contract of their own.
 */
export function candidateFoldersBelow(start: string, outline: (folder: string) => FolderOutline | undefined): string[] {
  const [queue, found] = [[start], [] as string[]];
  for (const folder of queue) {
    const { subfolders = [], hasCandidate, isRepository } = outline(folder) ?? {};
    if (folder !== start && hasCandidate) found.push(folder);
    if (folder !== start && (isRepository || folder[folder.lastIndexOf(sep) + 1] === '.')) continue;
    if (queue.length < MAX_FOLDERS) for (const name of subfolders) queue.push(childPath(folder, name));
  }
  return found;
}
