import { createHash } from 'node:crypto';
import { closeSync, openSync, readlinkSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { disk } from '../../../files/disk.js';
import type { EntryKind } from '../../../files/source.js';
import { walkDisk } from '../../../files/walk.js';
import { compareText } from '../../../model/data.js';
import { orUndefined } from '../../../util/errors.js';

/** For each file and link, a signature of its content. */
export type Contents = ReadonlyMap<string, string>;

export const CHANGE_KINDS = ['created', 'modified', 'deleted'] as const;

export interface Change {
  readonly path: string;
  readonly kind: (typeof CHANGE_KINDS)[number];
}

const CHUNK_BYTES = 1024 * 1024;

/** Tolerates files that the agent locked or removed, and a missing workspace. */
export function contentsOf(folder: string): Contents {
  const contents = new Map<string, string>();
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const noteUnreadable = (path: string): unknown => path !== '' && contents.set(path, 'unreadable');
  for (const { path, kind } of disk.kindOf(folder) === 'folder' ? walkDisk(folder, undefined, noteUnreadable) : [])
    if (kind !== 'folder')
      contents.set(path, orUndefined(() => signatureOf(join(folder, path), kind, chunk)) ?? 'unreadable');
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
export function workspaceChanges(before: Contents, after: Contents): Change[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort(compareText)
    .map((path) => ({ path, kind: !before.has(path) ? 'created' : after.has(path) ? 'modified' : 'deleted' }));
}
