import { basename, dirname, join, relative } from 'node:path';
import { groupBy } from '../util/collections.js';
import { disk } from './disk.js';
import { pathWithin } from './paths.js';
import { type FileSource, slicesOf, targetKind } from './source.js';

/** Shows files from memory, by absolute path, in front of another source. A path with no bytes is hidden. */
export function overlay(base: FileSource, files: ReadonlyMap<string, Buffer | undefined>): FileSource {
  const read = (file: string, maxBytes: number): Buffer | number => {
    const bytes = files.get(file) as Buffer;
    return bytes.length > maxBytes ? bytes.length : bytes;
  };
  return takenFrom(base, { kindOf: (path) => files.get(path) && 'file', read }, [...files.keys()]);
}

/** Takes the absolute `paths` from another source, where they may be absent. Their folders need not exist in `base`. */
export function takenFrom(
  base: FileSource,
  other: Pick<FileSource, 'kindOf' | 'read' | 'slices'>,
  paths: readonly string[],
): FileSource {
  const kinds = new Map(paths.map((path) => [path, other.kindOf(path)]));
  for (const [path, kind] of kinds) {
    const folder = dirname(path);
    if (kind && !kinds.has(folder) && !base.kindOf(folder)) kinds.set(folder, 'folder');
  }
  const byFolder = groupBy(kinds.keys(), dirname);
  const isHidden = (path: string): boolean =>
    kinds.has(path) ? !kinds.get(path) : dirname(path) !== path && isHidden(dirname(path));
  return {
    kindOf: (path) => kinds.get(path) ?? (isHidden(path) ? undefined : base.kindOf(path)),
    realPath: (path) =>
      kinds.get(path) ? (base.realPath(path) ?? path) : isHidden(path) ? undefined : base.realPath(path),
    read: (file, maxBytes) => (kinds.has(file) ? other : base).read(file, maxBytes),
    slices: (file) => slicesOf(kinds.has(file) ? other : base, file),
    list(folder) {
      const isInBase = !kinds.has(folder) || targetKind(base, folder) === 'folder';
      const kept = isInBase ? base.list(folder).filter(({ name }) => !kinds.has(join(folder, name))) : [];
      const taken = (byFolder.get(folder) ?? []).flatMap((path) => {
        const kind = kinds.get(path);
        return kind ? { name: basename(path), kind } : [];
      });
      return [...kept, ...taken];
    },
  };
}

/** Shows the folder `from` of the disk as if it were `to`. Every other path is the disk's. */
export function relocated(from: string, to: string): FileSource {
  const move = (path: string, source: string, target: string): string =>
    pathWithin(source, path) === undefined ? path : join(target, relative(source, path));
  const real = disk.realPath(from) ?? from;
  const onDisk = (path: string): string => move(path, to, real);
  return {
    kindOf: (path) => disk.kindOf(onDisk(path)),
    list: (folder) => disk.list(onDisk(folder)),
    read: (file, maxBytes) => disk.read(onDisk(file), maxBytes),
    slices: (file) => slicesOf(disk, onDisk(file)),
    realPath(path) {
      const found = disk.realPath(onDisk(path));
      return found && move(found, real, to);
    },
  };
}
