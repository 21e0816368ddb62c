// The folder outside the project that holds state and compiled code. Nothing here throws.

import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type * as Os from 'node:os';
import { join, resolve } from 'node:path';

export const PRIVATE = { recursive: true, mode: 0o700 } as const;
const KEPT_FOR_MS = 14 * 24 * 60 * 60 * 1000;

export function cacheFolder(): string {
  const { CONTRACT_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  if (CONTRACT_CACHE_DIR) return resolve(CONTRACT_CACHE_DIR);
  const home = (): string => HOME || (require('node:os') as typeof Os).homedir();
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(home(), '.cache'), 'contract-check');
}

/** A folder in it, made if need be. Undefined if it cannot be, or if anyone else could write there. */
export function privateFolder(name: string): string | undefined {
  return quietly(() => {
    const folder = join(cacheFolder(), name);
    if (!statSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, PRIVATE);
    const stats = statSync(folder);
    const isPrivate = process.getuid === undefined || (stats.uid === process.getuid() && (stats.mode & 0o022) === 0);
    return stats.isDirectory() && isPrivate ? folder : undefined;
  });
}

/** Others may be reading it, so it is never seen half written. This one throws. */
export function replaceFile(file: string, content: string | Buffer): void {
  const draft = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}`;
  writeFileSync(draft, content);
  renameSync(draft, file);
}

/** Removes what has not been written for two weeks. */
export function removeOld(folder: string): void {
  for (const name of quietly(() => readdirSync(folder)) ?? []) {
    const path = join(folder, name);
    quietly(() => Date.now() - statSync(path).mtimeMs > KEPT_FOR_MS && rmSync(path, { recursive: true, force: true }));
  }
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

export function quietly<Result>(run: () => Result): Result | undefined {
  try {
    return run();
  } catch {
    return undefined;
  }
}
