import { nameOf } from '../files/paths.js';
import type { TreeEntry } from '../files/tree.js';
import type { Entry } from './contract.js';
import type { ContractRoot } from './root.js';

/** A file or folder to check, with its entries. A target with no entries is only reported as unreadable. */
export interface Target {
  readonly treeEntry: TreeEntry;
  readonly entries: readonly Entry[];
  /** Only the earlier version has the file or folder. */
  readonly isGone?: boolean;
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
export function collectTargets(contractRoot: ContractRoot, top: TreeEntry, collector: Collector): void {
  const visit = (entry: TreeEntry): boolean => {
    const target = targetAt(contractRoot, entry);
    if (target) collector.target(target);
    return entry.kind === 'folder' && enterFolder(contractRoot, entry.path, collector);
  };
  if (visit(top))
    contractRoot.tree.walk(
      top.path,
      (entry) => (entry.kind !== 'folder' || isWorthEntering(contractRoot, entry.path, collector)) && visit(entry),
    );
}

/** False for a folder that the contract does not govern. */
function enterFolder(contractRoot: ContractRoot, path: string, collector: Collector): boolean {
  const ownership = contractRoot.ownershipOf(path);
  if (ownership === 'nested') collector.nested?.(path);
  if (ownership !== 'ours') return false;
  const { failure } = contractRoot.tree.list(path);
  if (failure && contractRoot.reaches(path)) {
    const treeEntry = { path, kind: 'blocked', reason: failure } as const;
    // `*.json` reaches even a database's volume. Where a rooted glob leads, files must not pass unchecked.
    if (path === '' || contractRoot.reaches(path, true)) collector.target({ treeEntry, entries: [] });
    else collector.unreadable?.(treeEntry);
  }
  return true;
}

function isWorthEntering(contractRoot: ContractRoot, folder: string, { nested }: Collector): boolean {
  if (!nested) return contractRoot.reaches(folder);
  // Dot-folders can be huge, so a dot-folder that no glob reaches is looked at only for a contract of its own.
  return (
    !nameOf(folder).startsWith('.') || contractRoot.reaches(folder) || contractRoot.ownershipOf(folder) === 'nested'
  );
}
