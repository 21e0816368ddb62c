import { join } from 'node:path';
import { compareText } from '../model/data.js';
import { orUndefined } from '../util/errors.js';
import { disk } from './disk.js';
import { joinPath } from './paths.js';
import type { EntryKind } from './source.js';

interface Walked {
  readonly path: string;
  readonly kind: string;
}

/** Every entry below a folder, each before its contents. A folder is entered only if `enters` accepts it. */
export function* walk<Entry extends Walked>(
  folder: string,
  list: (folder: string) => Iterable<Entry>,
  enters: (folder: Entry) => boolean,
): Generator<Entry> {
  for (const entry of list(folder)) {
    yield entry;
    if (entry.kind === 'folder' && enters(entry)) yield* walk(entry.path, list, enters);
  }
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
  return [...walk('', list, ({ path }) => enters(path))];
}
