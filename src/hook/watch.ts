import { lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Contract } from '../contract/contract.js';
import type { Contracts } from '../contract/discover.js';
import { collectTargets } from '../engine/targets.js';
import { Territory } from '../engine/territory.js';
import { disk } from '../sources/disk.js';
import { nameOf } from '../sources/paths.js';
import { Tree } from '../sources/tree.js';
import type { Session, Snapshot } from './session.js';

// Agents write through sed, tee and scripts, so what they changed is told by looking at the disk.

/** For what counts only by being there: a folder, or a file that `contains` and `only` might care about. */
const PRESENT = 'present';

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Empty if there is no such file. The change time, unlike the modification time, is not copied along with a file. */
export function signatureOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ctimeMs}:${stats.size}` : '';
}

export function takeSnapshot(contract: Contract, contracts: Contracts): Snapshot {
  const tree = new Tree(dirname(contract.file), disk);
  const territory = new Territory(contract, tree, { nested: contracts });
  const snapshot: Record<string, string> = Object.create(null);
  collectTargets(
    territory,
    { path: '', kind: 'folder' },
    {
      target({ entry: { path, kind } }) {
        if (path !== '') snapshot[path] = kind === 'folder' ? PRESENT : signatureOf(tree.absolute(path));
        if (kind !== 'folder') return;
        for (const child of tree.list(path).entries.values()) {
          if (!nameOf(child.path).startsWith('.') && !territory.isLeftOut(child.path)) snapshot[child.path] ??= PRESENT;
        }
      },
    },
  );
  return snapshot;
}

/** The signatures of what changed under the contract's root since any hook of this turn last looked. */
export function lookForChanges(contract: Contract, contracts: Contracts, session: Session): Snapshot {
  const root = dirname(contract.file);
  const now = takeSnapshot(contract, contracts);
  const baseline = session.baseline(root) ?? guessBaseline(now, root, session);
  const known = new Map(Object.entries(baseline));
  for (const touch of session.touches()) {
    if (touch.root === root)
      for (const [path, signature] of Object.entries(touch.signatures)) known.set(path, signature);
  }
  const since = session.startedAt ?? 0;
  // A path that is new to the snapshot may be an old file that a changed contract has only now taken in.
  const isNew = (path: string): boolean =>
    !isChangedSince(contract.file, since) || isChangedSince(join(root, path), since);
  const changed: [string, string][] = [];
  for (const [path, signature] of Object.entries(now)) {
    const before = known.get(path);
    const isChanged = before ? signature !== PRESENT && before !== PRESENT && signature !== before : isNew(path);
    if (isChanged) changed.push([path, signature]);
  }
  for (const [path, signature] of known)
    if (signature !== '' && !(path in now) && !statsOf(join(root, path))) changed.push([path, '']);
  return Object.fromEntries(changed);
}

/** For a root that the agent came to in the middle of a turn: everything that is older than the turn. */
function guessBaseline(now: Snapshot, root: string, session: Session): Snapshot {
  const isFresh = isCheckedOutSince(root, session.startedAt ?? 0);
  const baseline = Object.fromEntries(
    Object.entries(now).filter(([path]) => isFresh || !isChangedSince(join(root, path), session.startedAt ?? 0)),
  );
  session.setBaseline(root, baseline);
  return baseline;
}

function isChangedSince(path: string, time: number): boolean {
  return (statsOf(path)?.ctimeMs ?? 0) > time;
}

/** In a new worktree every file is new, and none of that is the agent's doing. */
export function isCheckedOutSince(root: string, time: number): boolean {
  return (statsOf(root)?.birthtimeMs ?? 0) > time;
}

/** The contract, its schemas or its fixtures, whichever were changed since the time. */
export function rulesChangedSince({ file, schemaFiles, fixtures }: Contract, time: number): string[] {
  const folder = resolve(dirname(file), fixtures);
  const inFixtures = statsOf(folder)?.isDirectory()
    ? ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })]
    : [];
  const changed = [file, ...schemaFiles].filter((path) => isChangedSince(path, time));
  return inFixtures.some((name) => isChangedSince(join(folder, name), time)) ? [...changed, folder] : changed;
}
