import { nameOf } from '../files/paths.js';
import type { TreeEntry } from '../files/tree.js';
import type { Entry } from './contract.js';
import type { ContractRoot } from './root.js';

/** A file or folder to check, with its entries. A target with no entries is only reported as unreadable. */
export interface Target {
  readonly treeEntry: TreeEntry;
  readonly entries: readonly Entry[];
}

interface Collector {
  target(target: Target): void;
  /** Called for each folder with a contract of its own. If unset, folders that no glob reaches are not entered. */
  nested?(folder: string): void;
  /** Called for each folder that cannot be listed, and that only a glob for any depth reaches. */
  unreadable?(folder: TreeEntry): void;
}

export function targetAt(contractRoot: ContractRoot, entry: TreeEntry): Target | undefined {
  const entries = contractRoot.entriesFor(entry);
  return entries.length > 0 || (entry.kind === 'blocked' && contractRoot.leadsThrough(entry))
    ? { treeEntry: entry, entries }
    : undefined;
}

/** Finds the targets at and below an entry. */
export function collectTargets(contractRoot: ContractRoot, entry: TreeEntry, collector: Collector): void {
  const target = targetAt(contractRoot, entry);
  if (target) collector.target(target);
  if (entry.kind !== 'folder') return;
  const { path } = entry;
  const ownership = contractRoot.ownershipOf(path);
  if (ownership === 'nested') collector.nested?.(path);
  if (ownership !== 'ours') return;
  const { entries, failure } = contractRoot.tree.list(path);
  if (failure && contractRoot.reaches(path)) {
    const treeEntry = { path, kind: 'blocked', reason: failure } as const;
    // `*.json` reaches even a database's volume. Where a rooted glob leads, files must not pass unchecked.
    if (path === '' || contractRoot.reaches(path, true)) collector.target({ treeEntry, entries: [] });
    else collector.unreadable?.(treeEntry);
  }
  for (const child of entries.values()) {
    if (child.kind !== 'folder' || isWorthEntering(contractRoot, child.path, collector))
      collectTargets(contractRoot, child, collector);
  }
}

function isWorthEntering(contractRoot: ContractRoot, folder: string, { nested }: Collector): boolean {
  if (!nested) return contractRoot.reaches(folder);
  // Dot-folders can be huge, so a dot-folder that no glob reaches is looked at only for a contract of its own.
  return (
    !nameOf(folder).startsWith('.') || contractRoot.reaches(folder) || contractRoot.ownershipOf(folder) === 'nested'
  );
}
