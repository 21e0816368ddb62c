import { readFileSync } from 'node:fs';
import { contentOfBytes, type FileContent } from '../files/source.js';
import { orUndefined } from '../util/errors.js';
import { hashOf } from '../util/hash.js';

/** Named lists of records, and copies of files. Hooks run concurrently, so a list is only ever appended to or replaced whole. */
export interface Store {
  /** If false, reads return nothing and writes return false. */
  readonly isUsable: boolean;
  /** Whether the records outlive the process, so that secrets must be masked. */
  readonly isPersistent: boolean;
  read<Entry>(name: string): Entry[];
  append(name: string, record: unknown): boolean;
  replace(name: string, record: unknown): boolean;
  /** When the list was last written, by the file system's clock. */
  stampedAt(name: string): number | undefined;
  /** In bytes. Undefined if there is no such list. */
  sizeOf(name: string): number | undefined;
  rename(name: string, to: string): void;
  remove(name: string): void;
  /** Sets the time that `stampedAt` gives. */
  stamp(name: string): void;
  /** `from` is the bytes, or the path of a file that has them. */
  saveCopy(name: string, from: Buffer | string): boolean;
  openCopy(name: string): FileContent | undefined;
  names(): string[];
  /** A store of its own, inside this one. */
  within(...names: string[]): Store;
}

export class MemoryStore implements Store {
  readonly isUsable = true;
  readonly isPersistent = false;
  private readonly lists = new Map<string, { readonly records: unknown[]; size: number; time: number }>();
  private readonly inner = new Map<string, MemoryStore>();

  read<Entry>(name: string): Entry[] {
    return [...(this.lists.get(name)?.records ?? [])] as Entry[];
  }

  append(name: string, record: unknown): boolean {
    const { records = [], size = 0 } = this.lists.get(name) ?? {};
    records.push(record);
    this.lists.set(name, { records, size: size + JSON.stringify(record).length, time: Date.now() });
    return true;
  }

  replace(name: string, record: unknown): boolean {
    this.remove(name);
    return this.append(name, record);
  }

  stampedAt(name: string): number | undefined {
    return this.lists.get(name)?.time;
  }

  sizeOf(name: string): number | undefined {
    return this.lists.get(name)?.size;
  }

  rename(name: string, to: string): void {
    const list = this.lists.get(name);
    if (list) this.lists.set(to, list);
    this.remove(name);
  }

  remove(name: string): void {
    this.lists.delete(name);
  }

  stamp(name: string): void {
    const list = this.lists.get(name) ?? { records: [], size: 0 };
    this.lists.set(name, { ...list, time: Date.now() });
  }

  saveCopy(name: string, from: Buffer | string): boolean {
    const bytes = typeof from === 'string' ? orUndefined(() => readFileSync(from)) : from;
    if (bytes) this.lists.set(name, { records: [bytes], size: bytes.length, time: Date.now() });
    return bytes !== undefined;
  }

  openCopy(name: string): FileContent | undefined {
    const [bytes] = this.read<Buffer>(name);
    return bytes && contentOfBytes(bytes);
  }

  names(): string[] {
    return [...this.lists.keys()];
  }

  within(...names: string[]): MemoryStore {
    const store = this.inner.get(names.join('/')) ?? new MemoryStore();
    this.inner.set(names.join('/'), store);
    return store;
  }
}

export function storeOfRoot(store: Store, root: string): Store {
  return store.within('projects', hashOf(root));
}
