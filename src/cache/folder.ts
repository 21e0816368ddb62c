// The folder outside the project that holds state and compiled code. No function in this file throws.

import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import type * as Os from 'node:os';
import { join, resolve } from 'node:path';
import { orUndefined } from '../util/errors.js';

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;
export const OWNER_ONLY = { mode: 0o600 } as const;
export const MAX_AGE_MS = 14 * 24 * 60 * 60 * 1000;

export function cacheFolder(): string {
  const { CONTRACT_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  if (CONTRACT_CACHE_DIR) return resolve(CONTRACT_CACHE_DIR);
  const home = (): string => HOME || (require('node:os') as typeof Os).homedir();
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(home(), '.cache'), 'contract-check');
}

/** A subfolder of the cache, created if needed. Undefined if that fails, or if anyone else could write there. */
export function privateFolder(name: string, parent?: string): string | undefined {
  return orUndefined(() => {
    const folder = join(parent ?? cacheFolder(), name);
    if (!statSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, PRIVATE_FOLDER);
    const stats = statSync(folder);
    const isPrivate = process.getuid === undefined || (stats.uid === process.getuid() && (stats.mode & 0o022) === 0);
    return stats.isDirectory() && isPrivate ? folder : undefined;
  });
}

export function removeExpired(folder: string): void {
  for (const name of orUndefined(() => readdirSync(folder)) ?? []) {
    const path = join(folder, name);
    orUndefined(
      () => Date.now() - statSync(path).mtimeMs > MAX_AGE_MS && rmSync(path, { recursive: true, force: true }),
    );
  }
}
