import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../files/atomic-write.js';
import { orUndefined } from '../util/errors.js';
import { hashOf } from '../util/hash.js';
import { OWNER_ONLY, PRIVATE, privateFolder, removeOld } from './folder.js';
import type { Store } from './store.js';

/** A later layout gets another name, so that two versions of the checker never read each other's state. */
const LAYOUT = 'state-2';

/** Small files outside the project, with one record on each line. Nothing here throws. */
export class DiskStore implements Store {
  readonly isLasting = true;

  private constructor(
    private readonly folder: string | undefined,
    private readonly isReadOnly = false,
  ) {}

  static open(): DiskStore {
    return new DiskStore(privateFolder(LAYOUT));
  }

  /** The store of one conversation. Without an id, nothing can be remembered. */
  ofSession(id: string | undefined): DiskStore {
    return id === undefined ? new DiskStore(undefined) : this.within('sessions', hashOf(id));
  }

  get isUsable(): boolean {
    return this.folder !== undefined;
  }

  /** A store in a subfolder, which is made when it is first written to. */
  within(...names: string[]): DiskStore {
    return new DiskStore(this.folder && join(this.folder, ...names), this.isReadOnly);
  }

  /** The same store, in which every write seems to succeed and changes nothing. */
  readOnly(): DiskStore {
    return new DiskStore(this.folder, true);
  }

  /** A line that was cut off is passed over. */
  read<Entry>(name: string): Entry[] {
    const text = this.with(name, (file) => readFileSync(file, 'utf8')) ?? '';
    return text
      .split('\n')
      .flatMap((line) => (line === '' ? [] : (orUndefined(() => [JSON.parse(line) as Entry]) ?? [])));
  }

  append(name: string, record: unknown): boolean {
    return this.write(name, (file) => appendFileSync(file, `\n${JSON.stringify(record)}`, OWNER_ONLY));
  }

  replace(name: string, record: unknown): boolean {
    return this.write(name, (file) => writeAtomically(file, JSON.stringify(record), OWNER_ONLY));
  }

  /**
   * Records the time as a file's mtime, which is faster than writing it. The folder is touched too, so that `prune`
   * keeps it.
   */
  stamp(name: string): void {
    const now = Date.now() / 1000;
    const date = (file: string): boolean => {
      for (const path of [file, dirname(file)]) utimesSync(path, now, now);
      return true;
    };
    if (!this.with(name, date)) this.append(name, null);
  }

  stampedAt(name: string): number | undefined {
    return this.with(name, (file) => Math.ceil(statSync(file).mtimeMs));
  }

  sizeOf(name: string): number | undefined {
    return this.with(name, (file) => statSync(file, { throwIfNoEntry: false })?.size);
  }

  rename(name: string, to: string): void {
    if (!this.isReadOnly) this.with(name, (file) => renameSync(file, join(dirname(file), to)));
  }

  remove(name: string): void {
    if (!this.isReadOnly) this.with(name, (file) => rmSync(file, { recursive: true, force: true }));
  }

  /** Removes what has not been touched for two weeks. */
  prune(): void {
    if (this.folder !== undefined) removeOld(this.folder);
  }

  private write(name: string, run: (file: string) => void): boolean {
    const isWritten = this.with(name, (file) => {
      // Try the write first: the folder nearly always exists, and checking costs as much as writing.
      if (!this.isReadOnly && !orUndefined(() => [run(file)])) {
        mkdirSync(dirname(file), PRIVATE);
        run(file);
      }
      return true;
    });
    return isWritten === true;
  }

  private with<Result>(name: string, run: (file: string) => Result): Result | undefined {
    const { folder } = this;
    return folder === undefined ? undefined : orUndefined(() => run(join(folder, name)));
  }
}
