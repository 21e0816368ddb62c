import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import type * as Os from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** A later layout gets another name, so that two versions of the checker never read each other's state. */
const LAYOUT = 'state-1';
const KEPT_FOR_MS = 14 * 24 * 60 * 60 * 1000;
const PRIVATE = { recursive: true, mode: 0o700 } as const;

export function cacheFolder(): string {
  const { CONTRACT_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  if (CONTRACT_CACHE_DIR) return resolve(CONTRACT_CACHE_DIR);
  const home = (): string => HOME || (require('node:os') as typeof Os).homedir();
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(home(), '.cache'), 'contract-check');
}

/** A short file name for any text. Two FNV-1a hashes, since loading node:crypto would cost more than the hook's work. */
export function fileNameFor(text: string): string {
  let [first, second] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul(second ^ text.charCodeAt(text.length - 1 - index), 0x01000193);
  }
  return [first, second].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

function isPrivate(folder: string): boolean {
  const { uid, mode } = statSync(folder);
  return process.getuid === undefined || (uid === process.getuid() && (mode & 0o022) === 0);
}

function quietly<Result>(run: () => Result): Result | undefined {
  try {
    return run();
  } catch {
    return undefined;
  }
}

/**
 * Small files outside the project. Hooks run side by side, so a file is only ever appended to or replaced whole.
 * Nothing here throws: without a usable folder, reads find nothing and writes say that they failed.
 */
export class Store {
  private constructor(private readonly folder: string | undefined) {}

  static open(): Store {
    const folder = quietly(() => {
      const own = join(cacheFolder(), LAYOUT);
      mkdirSync(own, PRIVATE);
      return isPrivate(own) ? own : undefined;
    });
    return new Store(folder);
  }

  static none(): Store {
    return new Store(undefined);
  }

  get isUsable(): boolean {
    return this.folder !== undefined;
  }

  /** A store in a subfolder, which is made when it is first written to. */
  within(...names: string[]): Store {
    return new Store(this.folder && join(this.folder, ...names));
  }

  /** The records of a file, one a line. A line that was cut off is passed over. */
  read<Entry>(name: string): Entry[] {
    const text = this.with(name, (file) => readFileSync(file, 'utf8')) ?? '';
    return text.split('\n').flatMap((line) => (line === '' ? [] : (quietly(() => [JSON.parse(line) as Entry]) ?? [])));
  }

  append(name: string, record: unknown): boolean {
    return this.write(name, (file) => appendFileSync(file, `\n${JSON.stringify(record)}`));
  }

  replace(name: string, record: unknown): boolean {
    return this.write(name, (file) => {
      const draft = `${file}.${process.pid}`;
      writeFileSync(draft, JSON.stringify(record));
      renameSync(draft, file);
    });
  }

  remove(name: string): void {
    this.with(name, (file) => rmSync(file, { recursive: true, force: true }));
  }

  /** Removes what has not been touched for two weeks. */
  prune(): void {
    for (const name of this.with('.', (folder) => readdirSync(folder)) ?? []) {
      if (this.with(name, (file) => Date.now() - statSync(file).mtimeMs > KEPT_FOR_MS)) this.remove(name);
    }
  }

  private write(name: string, run: (file: string) => void): boolean {
    const isWritten = this.with(name, (file) => {
      mkdirSync(dirname(file), PRIVATE);
      run(file);
      return true;
    });
    return isWritten === true;
  }

  private with<Result>(name: string, run: (file: string) => Result): Result | undefined {
    const { folder } = this;
    return folder === undefined ? undefined : quietly(() => run(join(folder, name)));
  }
}
