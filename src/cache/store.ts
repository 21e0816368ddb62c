/** Named lists of records. Hooks run concurrently, so a list is only ever appended to or replaced whole. */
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
}

export class MemoryStore implements Store {
  readonly isUsable = true;
  readonly isPersistent = false;
  private readonly lists = new Map<string, { readonly records: unknown[]; size: number; time: number }>();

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
}
