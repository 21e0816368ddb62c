import { nameOf } from '../files/paths.js';
import { composeAccents, type Glob, type GlobOptions } from '../util/glob.js';

/** The options of the globs that name entries. */
export const ENTRY_GLOB: GlobOptions = { anyDepth: true };

export function matchingEntries<Item extends { readonly glob: Glob }>(entries: readonly Item[], path: string): Item[] {
  const whole = composeAccents(path);
  const name = nameOf(whole);
  return entries.filter(({ glob }) => glob.matchesComposed(whole, name));
}
