// Rule files that come from an installed package.

import { dirname, join, sep } from 'node:path';
import { foldersAbove } from '../files/paths.js';
import type { Contract } from './contract.js';

const LOCK_FILES = ['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock', 'bun.lockb'];

/** The folders whose `node_modules` hold some of the contract's rule files. */
export function packageHoldersOf({ extended, schemaFiles }: Contract): string[] {
  const holders = [...extended, ...schemaFiles].map((file) => file.split(`${sep}node_modules${sep}`));
  return [...new Set(holders.flatMap(([holder = '', inner]) => (inner === undefined ? [] : holder)))];
}

/** The files that decide which versions of the contract's packages are installed. A workspace has its lock file above. */
export function manifestsOf(contract: Contract): string[] {
  const folders = packageHoldersOf(contract).length > 0 ? foldersAbove(dirname(contract.file)) : [];
  return folders.flatMap((folder) => ['package.json', ...LOCK_FILES].map((name) => join(folder, name)));
}
