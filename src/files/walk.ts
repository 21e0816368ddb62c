import { join } from 'node:path';
import { compareText } from '../model/data.js';
import { orUndefined } from '../util/errors.js';
import { disk } from './disk.js';
import { joinPath } from './paths.js';
import type { EntryKind } from './source.js';

/** Visits every entry below a folder, each before its contents. An entry is entered if `visit` returns true. */
export function walk<Entry extends { readonly path: string }>(
  folder: string,
  list: (folder: string) => Iterable<Entry>,
  visit: (entry: Entry) => boolean,
): void {
  for (const entry of list(folder)) if (visit(entry)) walk(entry.path, list, visit);
}

/**
 * The entries below `root` on disk, with relative paths. Unlike a `Tree`, this follows no link.
 * Throws for a folder that cannot be listed, unless `onUnlisted` is given.
 */
export function walkDisk(
  root: string,
  enters: (path: string) => boolean = () => true,
  onUnlisted?: (path: string) => void,
): { path: string; kind: EntryKind }[] {
  const list = (folder: string): { path: string; kind: EntryKind }[] => {
    const entries = onUnlisted ? orUndefined(() => disk.list(join(root, folder))) : disk.list(join(root, folder));
    if (!entries) onUnlisted?.(folder);
    return (entries ?? [])
      .sort((a, b) => compareText(a.name, b.name))
      .map(({ name, kind }) => ({ path: joinPath(folder, name), kind }));
  };
  const found: ReturnType<typeof list> = [];
  walk('', list, (entry) => found.push(entry) > 0 && entry.kind === 'folder' && enters(entry.path));
  return found;
}
