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
import { TASK_OR_PERSON } from '../pending.js';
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

/** Takes the files as they are now for the start of the turn. */
export function beginWatching(turn: Turn, contract: Contract): void {
  const root = dirname(contract.file);
  keep(turn, root, takeSnapshot(contract, turn.contracts, loadSnapshot(turn.session, root)));
}

/** Notes what changed under the roots since the last look as the work of `agent`, and gives its paths. */
export function detectChanges(turn: Turn, roots: readonly string[], agent: string): string[] {
  const { session } = turn;
  return [...new Set(roots)].flatMap((root) => {
    const before = session.roots('watched').includes(root) ? loadSnapshot(session, root) : undefined;
    const contract = turn.contractAt(root);
    const now = contract && takeSnapshot(contract, turn.contracts, before);
    const { files, created } = changesOf(root, before, now, session.startOnDisk);
    // A file tool has told of its own writes.
    const unseen = Object.entries(files).filter(([path, signature]) => {
      const known = session.pending.changeOf(path);
      // A file that the agent already answers for stays its own.
      return known ? known.signature !== signature && (agent !== TASK_OR_PERSON || known.agent === agent) : true;
    });
    session.noteChanges(agent, Object.fromEntries(unseen));
    if (created.length > 0) session.add({ kind: 'created', paths: created });
    if (unseen.length > 0) session.noteRoot('used', root);
    // Only now, so that a hook that is cut short loses no change.
    if (now) keep(turn, root, now);
    return unseen.map(([path]) => path);
  });
}

function keep({ session }: Turn, root: string, snapshot: Snapshot): void {
  saveSnapshot(session, root, snapshot);
  session.noteRoot('watched', root);
}

/** There is no snapshot `now` if the contract is gone or broken, and none `before` if it is new to the turn. */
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

/** With no snapshot to compare, only dates can tell: what is newer than the turn, and was not merely checked out. */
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

/** The top of the worktree or clone that holds the folder, if it was made after that time. */
function newWorkTreeOf(folder: string, time: number): string | undefined {
  const stats = statsOf(join(folder, '.git'));
  if (stats) return (stats.birthtimeMs || stats.ctimeMs) > time ? folder : undefined;
  return dirname(folder) === folder ? undefined : newWorkTreeOf(dirname(folder), time);
}
