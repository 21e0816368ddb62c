import {
  appendFileSync,
  chmodSync,
  constants,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../files/atomic-write.js';
import { disk } from '../files/disk.js';
import { type FileContent, slicesOf } from '../files/source.js';
import { orUndefined } from '../util/errors.js';
import { hashOf } from '../util/hash.js';
import { OWNER_ONLY, PRIVATE_FOLDER, privateFolder, removeExpired } from './folder.js';
import type { Store } from './store.js';

/** Change this name with the layout, so that two versions of the checker never read each other's state. */
const LAYOUT = 'state-3';

/** Small files outside the project, with one record on each line. No method throws. */
export class DiskStore implements Store {
  readonly isPersistent = true;

  private constructor(
    private readonly folder: string | undefined,
    private readonly isReadOnly = false,
  ) {}

  static open(): DiskStore {
    return new DiskStore(privateFolder(LAYOUT));
  }

  /** The logs of the gate, which outlast every layout of the state. */
  static openLogs(): DiskStore {
    return new DiskStore(privateFolder('logs'));
  }

  /** The store of one conversation. Without an id, nothing can be remembered. */
  forSession(id: string | undefined): DiskStore {
    return id === undefined ? new DiskStore(undefined) : this.within('sessions', hashOf(id));
  }

  get isUsable(): boolean {
    return this.folder !== undefined;
  }

  /** A store in a subfolder, which is created on the first write. */
  within(...names: string[]): DiskStore {
    return new DiskStore(this.folder && join(this.folder, ...names), this.isReadOnly);
  }

  /** The same store, in which every write seems to succeed and changes nothing. */
  readOnly(): DiskStore {
    return new DiskStore(this.folder, true);
  }

  /** Skips a line that was cut off. */
  read<Entry>(name: string): Entry[] {
    const text = this.withFile(name, (file) => readFileSync(file, 'utf8')) ?? '';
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

  /** Records the time as an mtime, which is faster than a write. Touches the folder too, so that `prune` keeps it. */
  stamp(name: string): void {
    const now = Date.now() / 1000;
    const touch = (file: string): boolean => {
      for (const path of [file, dirname(file)]) utimesSync(path, now, now);
      return true;
    };
    if (!this.withFile(name, touch)) this.append(name, null);
  }

  stampedAt(name: string): number | undefined {
    return this.withFile(name, (file) => Math.ceil(statSync(file).mtimeMs));
  }

  sizeOf(name: string): number | undefined {
    return this.withFile(name, (file) => statSync(file, { throwIfNoEntry: false })?.size);
  }

  rename(name: string, to: string): void {
    if (!this.isReadOnly) this.withFile(name, (file) => renameSync(file, join(dirname(file), to)));
  }

  remove(name: string): void {
    if (!this.isReadOnly) this.withFile(name, (file) => rmSync(file, { recursive: true, force: true }));
  }

  saveCopy(name: string, from: Buffer | string): boolean {
    return this.write(name, (file) => {
      if (typeof from !== 'string') return writeAtomically(file, from, OWNER_ONLY);
      copyFileSync(from, file, constants.COPYFILE_FICLONE);
      chmodSync(file, OWNER_ONLY.mode);
    });
  }

  openCopy(name: string): FileContent | undefined {
    return this.withFile(name, (file) => ({ size: statSync(file).size, slices: slicesOf(disk, file) }));
  }

  names(): string[] {
    return this.withFile('.', (folder) => readdirSync(folder)) ?? [];
  }

  prune(): void {
    if (this.folder !== undefined) removeExpired(this.folder);
  }

  private write(name: string, run: (file: string) => void): boolean {
    const isWritten = this.withFile(name, (file) => {
      // Try the write first: the folder nearly always exists, and checking costs as much as writing.
      if (!this.isReadOnly && !orUndefined(() => [run(file)])) {
        mkdirSync(dirname(file), PRIVATE_FOLDER);
        run(file);
      }
      return true;
    });
    return isWritten === true;
  }

  private withFile<Result>(name: string, run: (file: string) => Result): Result | undefined {
    const { folder } = this;
    return folder === undefined ? undefined : orUndefined(() => run(join(folder, name)));
  }
}
