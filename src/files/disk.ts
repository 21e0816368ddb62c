import { type Dirent, fstatSync, lstatSync, readdirSync, readSync, realpathSync, type Stats } from 'node:fs';
import { errorCode } from '../util/errors.js';
import { fill, readOpened } from './descriptor.js';
import type { EntryKind, FileSource } from './source.js';

const NOT_FOUND_CODES = new Set(['ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']);

function kindOfEntry(entry: Dirent | Stats): EntryKind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'special';
}

/** A buffer that every `borrow` reuses. Most files fit, which saves an allocation and a stat for each. */
const SCRATCH = Buffer.allocUnsafeSlow(256 * 1024);

function readWhole(descriptor: number, maxBytes: number): Buffer | number {
  const { size } = fstatSync(descriptor);
  return size > maxBytes ? size : fill(Buffer.allocUnsafe(size), descriptor);
}

function readIntoScratch(descriptor: number, maxBytes: number): Buffer | number {
  const count = readSync(descriptor, SCRATCH, 0, SCRATCH.length, 0);
  // A network file system may stop at a page boundary, so a count of whole pages may not be the end of the file.
  return count % 4096 === 0 || count > maxBytes ? readWhole(descriptor, maxBytes) : SCRATCH.subarray(0, count);
}

// Synchronous calls are several times faster than promises for many small files.
export const disk: FileSource = {
  kindOf(path) {
    try {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return stats && kindOfEntry(stats);
    } catch (error) {
      if (NOT_FOUND_CODES.has(errorCode(error) ?? '')) return undefined;
      throw error;
    }
  },

  list(folder) {
    return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      kind: kindOfEntry(entry),
    }));
  },

  read: (file, maxBytes) => readOpened(file, (descriptor) => readWhole(descriptor, maxBytes)),

  borrow: (file, maxBytes) => readOpened(file, (descriptor) => readIntoScratch(descriptor, maxBytes)),
  // No descriptor stays open, since a check that times out cannot close it.
  slices: (file) => (start, length) =>
    readOpened(file, (descriptor) => fill(Buffer.allocUnsafe(length), descriptor, start)),

  realPath(path) {
    try {
      return realpathSync.native(path);
    } catch {
      return undefined;
    }
  },
};
