import { dirname, join } from 'node:path';
import { quietly } from '../model/errors.js';
import type { FileSource } from '../sources/source.js';
import { targetKind } from '../sources/source.js';
import { CONTRACT_NAMES } from './names.js';

/** The files in a folder that are named like a contract. Some may be another tool's. */
export function candidatesIn(source: FileSource, folder: string): string[] {
  const paths = CONTRACT_NAMES.map((name) => join(folder, name));
  return paths.filter((path) => (targetKind(source, path) ?? 'folder') !== 'folder');
}

/** The folder and those above it that have any candidate for a contract, nearest first. */
export function* candidateFolders(source: FileSource, start: string): Generator<string> {
  for (let folder = start; ; folder = dirname(folder)) {
    // A folder that cannot be read may still have a contract above it.
    if (quietly(() => candidatesIn(source, folder).length > 0)) yield folder;
    if (dirname(folder) === folder) return;
  }
}
