import { dirname, join } from 'node:path';
import { CodeCache } from '../../cache/code-cache.js';
import type { Contract } from '../../contract/contract.js';
import { Contracts } from '../../contract/discover.js';
import { rootsAmong } from '../../contract/governing.js';
import { ContractRoot } from '../../contract/root.js';
import { candidateFoldersBelow, type FolderOutline, outlineOf } from '../../contract/search.js';
import { disk } from '../../files/disk.js';
import { askGit } from '../../files/git/run.js';
import { Tree } from '../../files/tree.js';
import { TASK_OR_USER } from '../pending.js';
import { stampOf, statsOf } from '../signature.js';
import type { Turn } from '../turn.js';
import {
  changedRules,
  changesBetween,
  loadSnapshot,
  type Snapshot,
  type SnapshotChanges,
  saveSnapshot,
  signaturesIn,
} from './snapshot.js';
import { takeSnapshot } from './take-snapshot.js';

type StampedOutline = FolderOutline & { readonly stamp: string };

const OUTLINES = 'outlines';

/** The roots at and below the folder where the client started. Only the folders that changed are listed again. */
export function rootsAtHome(turn: Turn): string[] {
  const { home, session } = turn;
  const before = new Map(session.store.read<[string, StampedOutline][]>(OUTLINES)[0]);
  const now = new Map<string, StampedOutline>();
  const top = turn.contractFor(home);
  const topRoot = top && new ContractRoot(top, new Tree(dirname(top.file), disk));
  const candidates = candidateFoldersBelow(home, (folder) => {
    if (folder !== home && topRoot?.mayGovern(topRoot.tree.pathOf(folder)) === false) return undefined;
    const [old, stamp] = [before.get(folder), stampOf(folder)];
    return now
      .set(folder, stamp !== '' && old?.stamp === stamp ? old : { ...outlineOf(disk, folder), stamp })
      .get(folder);
  });
  if ([...now].some(([folder, outline]) => before.get(folder) !== outline)) session.store.replace(OUTLINES, [...now]);
  return [...(top ? [dirname(top.file)] : []), ...rootsAmong(candidates, new Contracts(disk, home, new CodeCache()))];
}

/** Takes the snapshot that the turn's changes are compared with. */
export function beginWatching(turn: Turn, contract: Contract): void {
  const root = dirname(contract.file);
  saveAsWatched(turn, root, takeSnapshot(contract, turn.contracts, loadSnapshot(turn.session, root)));
}

/** Records what changed under the roots since the last snapshot as the work of `agent`, and returns the paths. */
export function detectChanges(turn: Turn, roots: readonly string[], agent: string): string[] {
  const { session } = turn;
  return [...new Set(roots)].flatMap((root) => {
    const before = session.roots('watched').includes(root) ? loadSnapshot(session, root) : undefined;
    const contract = turn.contractAt(root);
    const now = contract && takeSnapshot(contract, turn.contracts, before);
    const { files, created } = changesOf(root, before, now, session.startOnDisk);
    // The writes of file tools are already recorded.
    const unseen = Object.entries(files).filter(([path, signature]) => {
      const known = session.pending.changeOf(path);
      // A file that is already pending for an agent stays that agent's.
      return known ? known.signature !== signature && (agent !== TASK_OR_USER || known.agent === agent) : true;
    });
    session.recordChanges(agent, Object.fromEntries(unseen));
    if (created.length > 0) session.add({ kind: 'created', paths: created });
    if (unseen.length > 0) session.recordRoot('used', root);
    // Saved last, so that a hook that is cut short loses no change.
    if (now) saveAsWatched(turn, root, now);
    return unseen.map(([path]) => path);
  });
}

function saveAsWatched({ session }: Turn, root: string, snapshot: Snapshot): void {
  saveSnapshot(session, root, snapshot);
  session.recordRoot('watched', root);
}

/** `now` is undefined if the contract is gone or broken, and `before` if the contract is new to the turn. */
function changesOf(
  root: string,
  before: Snapshot | undefined,
  now: Snapshot | undefined,
  start: number,
): SnapshotChanges {
  if (!before) return { files: Object.fromEntries(now ? guessChanges(root, now, start) : []), created: [] };
  const { files, created } = now ? changesBetween(root, before, now) : { files: {}, created: [] };
  return { files: { ...files, ...changedRules(before) }, created };
}

/** With no snapshot to compare, a file counts as changed if it is newer than the turn and not merely checked out. */
function guessChanges(root: string, now: Snapshot, start: number): [string, string][] {
  const top = newWorkTreeOf(root, start);
  const checkedOut = top === undefined ? new Set() : filesAsCheckedOut(top);
  return signaturesIn(root, now).filter(([path]) => !checkedOut.has(path) && (statsOf(path)?.ctimeMs ?? 0) > start);
}

function filesAsCheckedOut(top: string): Set<string> {
  const list = (...args: string[]): string[] => askGit(top, [...args, '-z'])?.split('\0') ?? [];
  const edited = new Set(list('diff', 'HEAD', '--name-only'));
  return new Set(
    list('ls-files')
      .filter((file) => !edited.has(file))
      .map((file) => join(top, file)),
  );
}

/** The top of the worktree or clone that holds the folder, if the worktree was made after `time`. */
function newWorkTreeOf(folder: string, time: number): string | undefined {
  const stats = statsOf(join(folder, '.git'));
  if (stats) return (stats.birthtimeMs || stats.ctimeMs) > time ? folder : undefined;
  return dirname(folder) === folder ? undefined : newWorkTreeOf(dirname(folder), time);
}
