import { dirname, join } from 'node:path';
import { CodeCache } from '../../cache/code-cache.js';
import { type Contract, hasChangeRules } from '../../contract/contract.js';
import { Contracts } from '../../contract/discover.js';
import { rootsAmong } from '../../contract/governing.js';
import { ContractRoot } from '../../contract/root.js';
import { candidateFoldersBelow, type FolderOutline, outlineOf } from '../../contract/search.js';
import { disk } from '../../files/disk.js';
import { askGit, NAMES_ONLY } from '../../files/git/run.js';
import { pathWithin } from '../../files/paths.js';
import { Tree } from '../../files/tree.js';
import { firstCommitOf } from '../earlier/git-moves.js';
import { keepStart } from '../earlier/keep-start.js';
import { isUnderChangeRule, recordInJournal } from '../earlier/record.js';
import { MAIN_AGENT, TASK_OR_USER } from '../pending.js';
import { PRESENT, signatureOf, stampOf, statsOf } from '../signature.js';
import type { Turn } from '../turn.js';
import {
  changedRules,
  changesBetween,
  loadSnapshot,
  type Snapshot,
  type SnapshotChanges,
  saveSnapshot,
  watchedFilesIn,
} from './snapshot.js';
import { takeSnapshot } from './take-snapshot.js';
import { addedWorktreeRoots, keepNewWorktree, newWorkTreeOf } from './worktrees.js';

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

/**
 * Starts a turn, and returns false if that cannot be saved. Takes the snapshots that the turn's changes are compared
 * with, and keeps the earlier version of each watched file.
 */
export function beginWatchedTurn(turn: Turn, contracts: readonly Contract[], isPrompted: boolean): boolean {
  const { session } = turn;
  const carried = session.pending.isEmpty ? undefined : turn.historyWith([]).carriedOver();
  if (!session.beginTurn(isPrompted)) return false;
  // A worktree may lie outside the folder in which the agent started.
  const withPending = [...(carried?.keys() ?? [])].flatMap((root) => turn.contractAt(root) ?? []);
  const watched = Array.from(new Set([...contracts, ...withPending]), (contract) => {
    const contractRoot = turn.onDisk(contract);
    const snapshot = takeSnapshot(contractRoot, loadSnapshot(session, contractRoot.tree.root));
    saveAsWatched(turn, contractRoot.tree.root, snapshot);
    return { contractRoot, snapshot };
  });
  for (const { contractRoot, snapshot } of watched)
    keepStart(session, contractRoot, snapshot, carried?.get(contractRoot.tree.root) ?? {}, turn.halfwayToDeadline);
  return true;
}

/** Records what changed under the roots since the last snapshot as the work of `agent`, and returns the paths. */
export function detectChanges(turn: Turn, roots: readonly string[], agent: string): string[] {
  const { session } = turn;
  const added = roots.slice(0, 1).flatMap((root) => addedWorktreeRoots(session, root));
  return [...new Set([...roots, ...added])].flatMap((root) => {
    // What a worktree held counts where it is merged.
    if (!disk.kindOf(root) && session.turnRecords('kept').some((kept) => kept.root === root && kept.commit)) return [];
    const before = session.roots('watched').includes(root) ? loadSnapshot(session, root) : undefined;
    const contract = turn.contractAt(root);
    const contractRoot = contract && turn.onDisk(contract);
    const now = contractRoot && takeSnapshot(contractRoot, before);
    if (now && !before) keepNewWorktree(session, root);
    const { files, created } = changesOf(root, before, now, session.startOnDisk);
    // The writes of file tools are already recorded.
    const unseen = Object.entries(files).filter(([path, signature]) => {
      const known = session.pending.changeOf(path);
      // A file that is already pending for an agent stays that agent's.
      return known ? known.signature !== signature && (agent !== TASK_OR_USER || known.agent === agent) : true;
    });
    session.recordChanges(agent, Object.fromEntries(unseen));
    const isWatched = (file: string): boolean => files[file] !== PRESENT;
    if (contractRoot) recordInJournal(session, contractRoot, Object.fromEntries(unseen), { isWatched });
    if (created.length > 0) session.add({ kind: 'created', paths: created });
    if (unseen.length > 0) session.recordRoot('used', root);
    // Saved last, so that a hook that is cut short loses no change.
    if (now) saveAsWatched(turn, root, now);
    return unseen.map(([path]) => path);
  });
}

/** A merge may drop what the other side added, and so leave a file as it was. Makes such files pending too. */
export function detectMergedFiles(turn: Turn): void {
  const { session } = turn;
  const contracts = session.roots('kept').flatMap((root) => turn.contractAt(root) ?? []);
  for (const contractRoot of contracts.filter(hasChangeRules).map((contract) => turn.onDisk(contract))) {
    const { root } = contractRoot.tree;
    const moved = turn.historyWith([]).roots.flatMap((history) => (history.root === root ? history.movedFiles() : []));
    const unseen = moved.filter((file) => {
      const path = pathWithin(root, file);
      return path && !session.pending.changeOf(file) && isUnderChangeRule(contractRoot, path);
    });
    session.recordChanges(MAIN_AGENT, Object.fromEntries(unseen.map((file) => [file, signatureOf(file)])));
  }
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
  const list = (...args: string[]): string[] =>
    (top && askGit(top, args))?.split('\0').flatMap((path) => (path && top ? join(top, path) : [])) ?? [];
  const edited = new Set(list('diff', ...NAMES_ONLY, (top && firstCommitOf(top)) ?? 'HEAD', '--'));
  const checkedOut = new Set(list('ls-files', '-z').filter((file) => !edited.has(file)));
  const deleted = [...edited].filter((file) => pathWithin(root, file) && signatureOf(file) === '');
  const written = watchedFilesIn(root, now).filter(
    (file) => !checkedOut.has(file) && (statsOf(file)?.ctimeMs ?? 0) > start,
  );
  return [...written, ...deleted].map((file) => [file, signatureOf(file)]);
}
