import { dirname, join, relative } from 'node:path';
import { CONTRACT_NAMES } from '../../contract/names.js';
import { disk } from '../../files/disk.js';
import { worktreesAddedAfter } from '../../files/git/folder.js';
import { repositoryAbove } from '../../files/git/run.js';
import { firstCommitOf } from '../earlier/git-moves.js';
import type { Session } from '../session.js';
import { statsOf } from '../signature.js';

/** Where the root lies in each worktree that was added to its repository during the turn. */
export function addedWorktreeRoots(session: Session, root: string): string[] {
  const top = repositoryAbove(root);
  if (top === undefined) return [];
  return worktreesAddedAfter(top, session.startOnDisk)
    .map((worktree) => join(worktree, relative(top, root)))
    .filter((each) => CONTRACT_NAMES.some((name) => disk.kindOf(join(each, name))));
}

/** In a worktree or a clone that was made during the turn, the earlier version is the commit that it was made from. */
export function keepNewWorktree(session: Session, root: string): void {
  const top = session.roots('kept').includes(root) ? undefined : newWorkTreeOf(root, session.startOnDisk);
  const commit = top && firstCommitOf(top);
  if (commit) session.add({ kind: 'kept', root, time: session.start?.time ?? 0, reflogSize: 0, commit });
}

/** The top of the worktree or clone that holds the folder, if the worktree was made after `time`. */
export function newWorkTreeOf(folder: string, time: number): string | undefined {
  const stats = statsOf(join(folder, '.git'));
  if (stats) return (stats.birthtimeMs || stats.ctimeMs) > time ? folder : undefined;
  return dirname(folder) === folder ? undefined : newWorkTreeOf(dirname(folder), time);
}
