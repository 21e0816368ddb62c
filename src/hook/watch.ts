import { dirname, join } from 'node:path';
import type { Contract } from '../contract/contract.js';
import { askGit } from '../sources/git.js';
import { folderOf } from '../sources/paths.js';
import type { Session } from './session.js';
import { isRewritten, PRESENT, statsOf } from './signature.js';
import type { Snapshot } from './snapshot.js';

// Agents write through sed, tee and scripts, so what they changed is told by looking at the disk.

/** The signatures of what changed under the contract's root since any hook of this turn last looked. */
export function lookForChanges(contract: Contract, now: Snapshot, session: Session): Snapshot {
  const root = dirname(contract.file);
  const since = session.startedAt ?? 0;
  const known = new Map(Object.entries(session.baseline(root) ?? guessBaseline(now, root, session)));
  for (const touch of session.touches()) {
    if (touch.root === root)
      for (const [path, signature] of Object.entries(touch.signatures)) known.set(path, signature);
  }
  // A path that is new to the snapshot may be an old file that has only now come into sight, through a changed
  // contract or a new neighbour. But the files of a folder that was moved keep their old dates too.
  const hasOldRules = !isChangedSince(contract.file, since);
  const isNew = (path: string): boolean =>
    isChangedSince(join(root, path), since) || (hasOldRules && isInNewFolder(path));
  const isInNewFolder = (path: string): boolean => {
    const folder = folderOf(path);
    return folder !== '' && !known.get(folder) && (isChangedSince(join(root, folder), since) || isInNewFolder(folder));
  };
  const changed: [string, string][] = [];
  for (const [path, signature] of Object.entries(now)) {
    const before = known.get(path);
    if (before ? isRewritten(before, signature) : isNew(path)) changed.push([path, signature]);
  }
  for (const [path, signature] of known)
    if (signature !== '' && !(path in now) && !statsOf(join(root, path))) changed.push([path, '']);
  return Object.fromEntries(changed);
}

/** For a root that the agent came to in the middle of a turn: what is older than the turn, or was only checked out. */
function guessBaseline(now: Snapshot, root: string, session: Session): Snapshot {
  const since = session.startedAt ?? 0;
  const checkedOut = checkedOutSince(root, since);
  const isOld = ([path, signature]: [string, string]): boolean =>
    signature === PRESENT || checkedOut.has(path) || !isChangedSince(join(root, path), since);
  const baseline = Object.fromEntries(Object.entries(now).filter(isOld));
  session.setBaseline(root, baseline);
  return baseline;
}

function isChangedSince(path: string, time: number): boolean {
  return (statsOf(path)?.ctimeMs ?? 0) > time;
}

/** In a new worktree or clone, the files that are as git wrote them. None of that is the agent's doing. */
function checkedOutSince(root: string, time: number): Set<string> {
  if (!isInNewWorkTree(root, time)) return new Set();
  const list = (...args: string[]): string[] => askGit(root, [...args, '-z'])?.split('\0') ?? [];
  const edited = new Set(list('diff', 'HEAD', '--name-only', '--relative'));
  return new Set(list('ls-files').filter((file) => !edited.has(file)));
}

function isInNewWorkTree(folder: string, time: number): boolean {
  const stats = statsOf(join(folder, '.git'));
  if (stats) return (stats.birthtimeMs || stats.ctimeMs) > time;
  return dirname(folder) !== folder && isInNewWorkTree(dirname(folder), time);
}
