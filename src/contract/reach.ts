// Which entries a change can affect. The engine and the hook's quick path both decide by these.

import { folderOf, joinPath, nameOf } from '../files/paths.js';
import type { Changes } from '../model/reads.js';
import type { Glob, GlobOptions } from '../util/glob.js';
import { composed } from '../util/glob.js';
import type { EntryReach } from './contract.js';

/** The folders that hold any of the paths, up to the root. */
export function holdersOf(paths: readonly string[]): Set<string> {
  const folders = new Set<string>();
  for (const path of paths)
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  return folders;
}

/** Whether the rules of an entry, run in `folder`, could read any of the changes. */
export function mayRead({ reach, siblings }: EntryReach, folder: string, changes: Changes): boolean {
  if (reach !== 'own folder') return reach === 'anywhere';
  return siblings?.some((name) => changes.touch(joinPath(folder, name))) ?? changes.touch(folder);
}

export function matchingEntries<Item extends { readonly glob: Glob }>(entries: readonly Item[], path: string): Item[] {
  const whole = composed(path);
  const name = nameOf(whole);
  return entries.filter(({ glob }) => glob.matchesComposed(whole, name));
}

/** The options of the globs that name entries. */
export const ENTRY_GLOB: GlobOptions = { anyDepth: true };
