import { basename, dirname, join } from 'node:path';
import { type EntryKind, type FileSource, type SourceEntry, slicesOf, targetKind } from './source.js';

/** Shows files from memory, by absolute path, in front of another source. Their folders need not exist. */
export function overlay(base: FileSource, files: ReadonlyMap<string, Buffer>): FileSource {
  const added = new Map<string, EntryKind>();
  for (const file of files.keys()) {
    added.set(file, 'file');
    for (let folder = dirname(file); !added.has(folder) && !base.kindOf(folder); folder = dirname(folder)) {
      added.set(folder, 'folder');
    }
  }

  return {
    kindOf: (path) => added.get(path) ?? base.kindOf(path),
    realPath: (path) => (added.has(path) ? path : base.realPath(path)),

    list(folder) {
      const own: SourceEntry[] = [];
      for (const [path, kind] of added) if (dirname(path) === folder) own.push({ name: basename(path), kind });
      const below = added.has(folder) && targetKind(base, folder) !== 'folder' ? [] : base.list(folder);
      return [...below.filter((entry) => !own.some(({ name }) => name === entry.name)), ...own];
    },

    read(file, maxBytes) {
      const bytes = files.get(file);
      if (!bytes) return base.read(file, maxBytes);
      return bytes.length > maxBytes ? bytes.length : bytes;
    },
    slices(file) {
      const bytes = files.get(file);
      return bytes ? (start, length) => bytes.subarray(start, start + length) : slicesOf(base, file);
    },
  };
}

/** Hides files and folders, by absolute path. */
export function withoutPaths(base: FileSource, hidden: ReadonlySet<string>): FileSource {
  const isHidden = (path: string): boolean => hidden.has(path) || (dirname(path) !== path && isHidden(dirname(path)));
  return {
    kindOf: (path) => (isHidden(path) ? undefined : base.kindOf(path)),
    realPath: (path) => (isHidden(path) ? undefined : base.realPath(path)),
    list: (folder) => base.list(folder).filter(({ name }) => !hidden.has(join(folder, name))),
    read: (file, maxBytes) => base.read(file, maxBytes),
  };
}

/** Fills in files that `base` lacks, by absolute path, from another source. */
export function filledIn(base: FileSource, other: FileSource, files: readonly string[]): FileSource {
  const known = new Set<string>();
  for (const file of files) for (let path = file; !known.has(path); path = dirname(path)) known.add(path);
  const sourceOf = (path: string): FileSource => (known.has(path) && !base.kindOf(path) ? other : base);
  return {
    kindOf: (path) => sourceOf(path).kindOf(path),
    realPath: (path) => sourceOf(path).realPath(path),
    read: (file, maxBytes) => sourceOf(file).read(file, maxBytes),
    slices: (file) => slicesOf(sourceOf(file), file),
    list(folder) {
      const own = sourceOf(folder) === base ? base.list(folder) : [];
      const missing = known.has(folder)
        ? other.list(folder).filter(({ name }) => sourceOf(join(folder, name)) === other)
        : [];
      return [...own, ...missing];
    },
  };
}
