import { createHash } from 'node:crypto';
import { closeSync, openSync, readlinkSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { disk } from '../../../files/disk.js';
import { joinPath } from '../../../files/paths.js';
import type { EntryKind } from '../../../files/source.js';
import { compareText } from '../../../model/data.js';
import { quietly } from '../../../util/errors.js';

/** For each file and link, a signature of its content. */
export type Contents = ReadonlyMap<string, string>;

export const CHANGE_KINDS = ['created', 'modified', 'deleted'] as const;

export interface Change {
  readonly path: string;
  readonly kind: (typeof CHANGE_KINDS)[number];
}

const CHUNK_BYTES = 1024 * 1024;

/** The agent may have locked or removed anything, the workspace itself too. */
export function contentsOf(folder: string): Contents {
  const contents = new Map<string, string>();
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const visit = (path: string, kind: EntryKind | undefined): void => {
    const absolute = join(folder, path);
    const children = kind === 'folder' ? quietly(() => disk.list(absolute)) : undefined;
    if (children) for (const child of children) visit(joinPath(path, child.name), child.kind);
    else if (path !== '') contents.set(path, quietly(() => signatureOf(absolute, kind, chunk)) ?? 'unreadable');
  };
  visit('', disk.kindOf(folder));
  return contents;
}

function signatureOf(path: string, kind: EntryKind | undefined, chunk: Buffer): string {
  if (kind !== 'file') return kind === 'link' ? `link to ${readlinkSync(path)}` : 'unreadable';
  const [hash, descriptor] = [createHash('sha256'), openSync(path, 'r')];
  try {
    for (let count = readSync(descriptor, chunk); count > 0; count = readSync(descriptor, chunk))
      hash.update(chunk.subarray(0, count));
  } finally {
    closeSync(descriptor);
  }
  return `${statSync(path).mode & 0o100 ? 'program' : 'file'} ${hash.digest('hex')}`;
}

/** Sorted by path. A file that was written again with the same bytes has not changed. */
export function changesBetween(before: Contents, after: Contents): Change[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort(compareText)
    .map((path) => ({ path, kind: !before.has(path) ? 'created' : after.has(path) ? 'modified' : 'deleted' }));
}
