import { readdirSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { CodeCache } from '../../cache/code-cache.js';
import { DiskStore } from '../../cache/disk-store.js';
import { ENTRY_GLOB, matchingEntries } from '../../contract/entry-match.js';
import { candidateFolders, candidatesIn } from '../../contract/search.js';
import { type ContractSummary, loadSummary } from '../../contract/summary.js';
import { disk } from '../../files/disk.js';
import { folderOf, holdersOf, joinPath, pathFrom } from '../../files/paths.js';
import { textAt } from '../../model/data.js';
import { Changes } from '../../model/reads.js';
import { orUndefined } from '../../util/errors.js';
import { Glob } from '../../util/glob.js';
import { clientNamedBy } from '../clients/index.js';
import { addToJournal } from '../earlier/journal.js';
import { UNKNOWN } from '../earlier/version.js';
import { Session } from '../session.js';
import { signatureOf } from '../signature.js';
import { isUnchanged, loadSnapshot } from '../watch/snapshot.js';
import { addedWorktreeRoots } from '../watch/worktrees.js';
import { CallLog, homeOf, logFoldersOf } from './call-log.js';
import { type Received, readClassicEvent, readEvent, receive, sessionIdOf } from './event.js';

// Most events are about files that no rule applies to. Answering those events without loading the engine saves 12 ms.
// Any event in doubt is left to the full hook.

/** Records an event that needs no check, and returns the hook's output. Undefined if the full hook must run. */
export function answerWithoutEngine(args: readonly string[], input: string, ownCwd: string): string | undefined {
  return orUndefined(() => {
    const received = receive(clientNamedBy(args), input);
    return settle(received, ownCwd) ? (received.client?.outputFor({}, '') ?? '') : undefined;
  }, Error);
}

function settle({ client, payload }: Received, ownCwd: string): boolean {
  const cwd = resolve(ownCwd, textAt(payload, 'cwd') ?? '.');
  const event = client ? readEvent(payload, client, cwd) : readClassicEvent(payload, cwd);
  if (!event) return true;
  if (event.kind === 'instructions' && [...candidateFolders(disk, cwd)].length > 0) return !mayNeedEveryCall(cwd);
  if (
    event.kind !== 'after tool' ||
    event.isAnswer ||
    event.hasBackgroundTask ||
    process.env.CONTRACT_TRACE ||
    disk.realPath(cwd) !== cwd
  )
    return false;
  const store = DiskStore.open();
  const session = Session.onDisk(store, sessionIdOf(payload));
  if (session.savesSteps || session.turnRecords('changes results').length > 0) return false;
  // A tool that only reads leaves nothing to check. Before the first prompt, a contract may still need the call saved.
  if (event.written?.length === 0) return session.start !== undefined || !mayNeedEveryCall(cwd);
  const roots = event.written ? settleWrites(event.written, event.agent, session) : settleShell(cwd, session);
  for (const root of new Set(roots?.length ? [...roots, ...logFoldersOf(client, homeOf(client, session, cwd))] : []))
    new CallLog(store, root).recordCall(client?.name ?? 'classic');
  return roots !== undefined;
}

function summaryOf(file: string): ContractSummary | undefined {
  return disk.kindOf(file) === 'file' ? loadSummary(new CodeCache(), disk, file, readFileSync(file)) : undefined;
}

function mayNeedEveryCall(cwd: string): boolean {
  const summaries = [...candidateFolders(disk, cwd)].flatMap((folder) => candidatesIn(disk, folder).map(summaryOf));
  return summaries.some((summary) => !summary || summary.needsEveryCall);
}

/** Records the writes, and returns their roots. Undefined if any of the files needs a check. */
function settleWrites(paths: readonly string[], agent: string, session: Session): string[] | undefined {
  const rootOf = new Map<string, string>();
  for (const path of paths) {
    const [file, outer] = [...candidateFolders(disk, dirname(path))].flatMap((folder) => candidatesIn(disk, folder));
    if (outer !== undefined || disk.realPath(path) !== path) return undefined;
    if (file === undefined) continue;
    const summary = summaryOf(file);
    if (!summary || summary.needsEveryCall || mayMatter(summary, dirname(file), path)) return undefined;
    rootOf.set(path, dirname(file));
  }
  for (const [path, root] of rootOf) addToJournal(session, root, { [path]: [signatureOf(path), UNKNOWN] }, true);
  const roots = [...rootOf.values()];
  if (roots.length > 0) session.ensureTurn();
  for (const root of roots) session.recordRoot('used', root);
  if (session.start)
    session.recordChanges(agent, Object.fromEntries(paths.map((path) => [path, signatureOf(path)])), true);
  return roots;
}

/** Whether an entry matches the file, a folder that holds it, or a sibling that the write would recheck. */
function mayMatter({ files, folders, scope }: ContractSummary, root: string, absolute: string): boolean {
  const path = pathFrom(root, absolute);
  const folder = folderOf(path);
  const matchesAny = (entries: ContractSummary['files'], paths: Iterable<string>): boolean => {
    const withGlobs = entries.map(({ glob }) => ({ glob: new Glob(glob, ENTRY_GLOB) }));
    return [...paths].some((each) => matchingEntries(withGlobs, each).length > 0);
  };
  if (matchesAny(files, [path]) || matchesAny(folders, holdersOf([path]))) return true;
  const changes = new Changes([path]);
  const readers = files.filter(({ reads }) => scope === 'folder' || changes.mayBeReadBy(reads, folder));
  return (
    readers.length > 0 &&
    matchesAny(
      readers,
      readdirSync(dirname(absolute)).map((name) => joinPath(folder, name)),
    )
  );
}

/** The roots to log the call under. Undefined if something may have changed under a watched root. */
function settleShell(cwd: string, session: Session): string[] | undefined {
  const roots = session.roots('watched');
  const [nearest] = candidateFolders(disk, cwd);
  if (!session.start || [nearest, ...session.roots('used')].some((root) => root !== undefined && !roots.includes(root)))
    return undefined;
  const isQuiet = (root: string): boolean => {
    const snapshot = loadSnapshot(session, root);
    return snapshot !== undefined && isUnchanged(root, snapshot);
  };
  if (roots.slice(0, 1).some((root) => addedWorktreeRoots(session, root).some((each) => !roots.includes(each))))
    return undefined;
  // Only the root that the agent works in is logged, as there may be hundreds.
  return roots.every(isQuiet) ? (nearest === undefined ? roots.slice(0, 1) : [nearest]) : undefined;
}
