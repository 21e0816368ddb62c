import type { Entry } from '../contract/contract.js';
import { nameOf } from '../sources/paths.js';
import type { TreeEntry } from '../sources/tree.js';
import type { Territory } from './territory.js';

/** A file or folder, and the entries that apply to it. With none, it is there to be reported as unreadable. */
export interface Target {
  readonly entry: TreeEntry;
  readonly entries: readonly Entry[];
}

export interface Collector {
  target(target: Target): void;
  /** Given each folder that has a contract of its own. Without it, folders that no glob reaches are not entered. */
  nested?(folder: string): void;
}

export function targetAt(territory: Territory, entry: TreeEntry): Target | undefined {
  const entries = territory.entriesFor(entry);
  return entries.length > 0 || (entry.kind === 'blocked' && territory.leadsThrough(entry))
    ? { entry, entries }
    : undefined;
}

/** Finds the targets at and below an entry. */
export function collectTargets(territory: Territory, entry: TreeEntry, collector: Collector): void {
  const target = targetAt(territory, entry);
  if (target) collector.target(target);
  if (entry.kind !== 'folder') return;
  const { path } = entry;
  const claim = territory.claimOn(path);
  if (claim === 'nested') collector.nested?.(path);
  if (claim !== 'ours') return;
  const { entries, failure } = territory.tree.list(path);
  // What it holds cannot be checked, and must not pass for that.
  if (failure && territory.reaches(path))
    collector.target({ entry: { path, kind: 'blocked', reason: failure }, entries: [] });
  for (const child of entries.values()) {
    if (child.kind !== 'folder' || isWorthEntering(territory, child.path, collector))
      collectTargets(territory, child, collector);
  }
}

function isWorthEntering(territory: Territory, folder: string, { nested }: Collector): boolean {
  if (!nested) return territory.reaches(folder);
  // Dot-folders can be huge, so one that no glob reaches is looked at only for a contract of its own.
  return !nameOf(folder).startsWith('.') || territory.reaches(folder) || territory.claimOn(folder) === 'nested';
}
