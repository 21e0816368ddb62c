import { nameOf } from '../files/paths.js';
import type { Glob, GlobOptions } from '../util/glob.js';
import { composed } from '../util/glob.js';

/** The options of the globs that name entries. */
export const ENTRY_GLOB: GlobOptions = { anyDepth: true };

export function matchingEntries<Item extends { readonly glob: Glob }>(entries: readonly Item[], path: string): Item[] {
  const whole = composed(path);
  const name = nameOf(whole);
  return entries.filter(({ glob }) => glob.matchesComposed(whole, name));
}
