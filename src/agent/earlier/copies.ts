import { MAX_AGE_MS } from '../../cache/folder.js';
import type { Store } from '../../cache/store.js';
import { disk } from '../../files/disk.js';
import { contentOfBytes, type FileContent, slicesOf } from '../../files/source.js';
import { MEGABYTE } from '../../model/limits.js';
import { orUndefined } from '../../util/errors.js';
import { hashOf, hashOfBytes } from '../../util/hash.js';
import { once } from '../../util/once.js';
import { signatureOf } from '../signature.js';
import { UNKNOWN, type Version } from './version.js';

// Versions of files, named by their size and content.

/** A larger file is not read to be named or verified: its ends and its signature stand for it. */
export const MAX_HASHED_BYTES = MEGABYTE;
const END_BYTES = 64 * 1024;

/** The copies that no index needs are kept up to this size, for the conversations that are still running. */
const MAX_SPARE_BYTES = 64 * MEGABYTE;
const MIN_BYTES_ON_DISK = 4096;
const SWEEP_INTERVAL_MS = 60 * 60 * 1000;

export function isCopy(version: Version): boolean {
  return /^\d/.test(version);
}

/** The version must be a copy. */
export function sizeOfCopy(version: Version): number {
  return Number.parseInt(version, 10);
}

function nameFor({ size, slices }: FileContent): string {
  const isLarge = size > MAX_HASHED_BYTES;
  const bytes = isLarge ? Buffer.concat([slices(0, END_BYTES), slices(size - END_BYTES, END_BYTES)]) : slices(0, size);
  return `${size}-${hashOfBytes(bytes)}`;
}

/** The copies of one root's files. */
export class Copies {
  private readonly store: Store;
  /** A store that is read-only keeps nothing. */
  private readonly made = new Map<Version, Buffer>();

  constructor(private readonly rootStore: Store) {
    this.store = rootStore.within('copies');
  }

  /** UNKNOWN if the file is over `maxBytes`, or cannot be read or copied. */
  keepFile(file: string, maxBytes = Number.POSITIVE_INFINITY): Version {
    const keep = (): Version => {
      const read = disk.read(file, Math.min(maxBytes, MAX_HASHED_BYTES));
      if (typeof read !== 'number') return this.save(nameFor(contentOfBytes(read)), read);
      if (read > maxBytes) return UNKNOWN;
      const name = nameFor({ size: read, slices: slicesOf(disk, file) });
      return this.save(`${name}-${hashOf(file + signatureOf(file))}`, file);
    };
    return orUndefined(keep) ?? UNKNOWN;
  }

  keepBytes(bytes: Buffer): Version {
    const version = `${nameFor(contentOfBytes(bytes))}-${hashOfBytes(bytes)}`;
    this.made.set(version, bytes);
    this.save(version, bytes);
    return version;
  }

  /** Undefined if the copy is missing or damaged. */
  open(version: Version): FileContent | undefined {
    const made = this.made.get(version);
    if (made) return contentOfBytes(made);
    return orUndefined(() => {
      const stored = this.store.openCopy(version);
      const content =
        stored && stored.size <= MAX_HASHED_BYTES ? contentOfBytes(stored.slices(0, stored.size)) : stored;
      if (content && version.startsWith(nameFor(content))) return content;
      // So that the next prompt copies the file again.
      this.store.remove(version);
      return undefined;
    });
  }

  /** A test of whether a version is a copy that is no longer there. */
  missing(): (version: Version) => boolean {
    const names = once(() => new Set(this.store.names()));
    return (version) => isCopy(version) && !names().has(version);
  }

  /** Removes old copies, other than the `needed` ones. The `replaced` ones count as new, unless they are very large. */
  sweep(needed: () => ReadonlySet<Version>, replaced: readonly Version[]): void {
    const { store, rootStore } = this;
    const sizeOf = (version: Version): number => Math.max(sizeOfCopy(version) || 0, MIN_BYTES_ON_DISK);
    for (const version of replaced) store.stamp(version);
    const isRecent = store.isPersistent && Date.now() - (rootStore.stampedAt('swept') ?? 0) < SWEEP_INTERVAL_MS;
    if (isRecent && replaced.every((version) => sizeOf(version) <= MAX_HASHED_BYTES)) return;
    rootStore.stamp('swept');
    const kept = needed();
    const spare = store.names().flatMap((name) => (kept.has(name) ? [] : { name, time: store.stampedAt(name) ?? 0 }));
    let room = MAX_SPARE_BYTES;
    for (const { name, time } of spare.sort((a, b) => b.time - a.time)) {
      if (sizeOf(name) > room || Date.now() - time > MAX_AGE_MS) store.remove(name);
      else room -= sizeOf(name);
    }
  }

  private save(version: Version, from: Buffer | string): Version {
    return this.store.saveCopy(version, from) ? version : UNKNOWN;
  }
}
