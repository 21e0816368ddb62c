import { join } from 'node:path';
import type { Store } from '../../cache/store.js';
import type { ContractRoot } from '../../contract/root.js';
import { reflogSizeOf } from '../../files/git/folder.js';
import { folderOf, nameOf } from '../../files/paths.js';
import { MEGABYTE } from '../../model/limits.js';
import { elapsedMs } from '../../util/clock.js';
import { groupBy } from '../../util/collections.js';
import { hashOf } from '../../util/hash.js';
import { once } from '../../util/once.js';
import type { Session } from '../session.js';
import type { Snapshot, WatchedFile } from '../watch/snapshot.js';
import { watchedFilesIn } from '../watch/snapshot.js';
import { Copies, isCopy, sizeOfCopy } from './copies.js';
import { unmodifiedInGit } from './git-versions.js';
import type { JournalStep } from './journal.js';
import { readJournal, trimJournal } from './journal.js';
import { pruneLosses } from './losses.js';
import { isUnderChangeRule, versionUnlessFile } from './record.js';
import type { SignedVersions, Version } from './version.js';
import { A_FOLDER, ABSENT, UNKNOWN } from './version.js';

// Keeps the version that each watched file has when a turn starts.

/** The watched files of one root, and the names in its watched folders. */
export interface StartIndex {
  /** By path from the root. See `FolderSnapshot.names`. */
  readonly folders: Readonly<Record<string, string>>;
  /** By path from the root. A file whose copy ran out of time is left out. */
  readonly files: SignedVersions;
  readonly rules: readonly string[];
}

/** For the copies of files that are under no rule on changes. */
const CAP = { files: 2000, bytes: 32 * MEGABYTE };

/** The index of the latest prompt of any conversation. */
const LATEST = 'index';

export function startIndexOf({ store }: Session, root: string): StartIndex | undefined {
  return store.read<StartIndex>(`index-${hashOf(root)}`)[0];
}

export function latestIndexIn(store: Store): StartIndex | undefined {
  return store.read<StartIndex>(LATEST)[0];
}

/** What was at a path, from the root. */
export function versionIn(
  { files, folders }: StartIndex,
  path: string,
  namesIn: (folder: string) => Set<string>,
): Version {
  if (Object.hasOwn(files, path)) return files[path]?.[1] ?? UNKNOWN;
  if (Object.hasOwn(folders, path)) return A_FOLDER;
  if (path.startsWith('../')) return UNKNOWN;
  let known = path;
  while (!Object.hasOwn(folders, folderOf(known))) known = folderOf(known);
  const names = namesIn(folderOf(known));
  if (names.has(`${nameOf(known)}/`)) return known === path ? A_FOLDER : UNKNOWN;
  return known === path && names.has(nameOf(path)) ? UNKNOWN : ABSENT;
}

/** `carried` are the earlier versions of the files that are still pending. Copying ends at the deadline. */
export function keepStart(
  session: Session,
  contractRoot: ContractRoot,
  snapshot: Snapshot,
  carried: Readonly<Record<string, Version>>,
  deadline: number,
): void {
  const { root } = contractRoot.tree;
  const store = session.sharedAt(root);
  const copies = new Copies(store);
  const isMissing = copies.missing();
  const reflogSize = reflogSizeOf(root);
  const watched = watchedFilesIn(root, snapshot);
  const folders = Object.fromEntries(Array.from(snapshot.folders, ([path, { names }]) => [path, names]));
  const own = startIndexOf(session, root);
  const isKeptIn = (index: StartIndex | undefined, { path, signature }: WatchedFile): boolean =>
    index?.files[path]?.[0] === signature && !isMissing(index.files[path]?.[1] ?? UNKNOWN);
  const isCurrent =
    own &&
    Object.keys(own.files).length === watched.length &&
    watched.every((file) => isKeptIn(own, file)) &&
    JSON.stringify(own.folders) === JSON.stringify(folders);
  const latest = isCurrent ? own : latestIndexIn(store);
  const lastVersionOf = (file: WatchedFile): Version | undefined =>
    isKeptIn(latest, file) ? latest?.files[file.path]?.[1] : undefined;
  const files = isCurrent ? own.files : keepWatched(session, contractRoot, watched, lastVersionOf, deadline);
  if (!isCurrent) {
    const index: StartIndex = { folders, files, rules: Object.keys(snapshot.rules) };
    if (!session.store.replace(`index-${hashOf(root)}`, index)) return;
    store.replace(LATEST, index);
  }
  session.add({ kind: 'kept', root, time: session.start?.time ?? Date.now(), reflogSize, versions: carried });

  const lost = pruneLosses(store);
  const versionsIn = (signed: SignedVersions): Version[] => Object.values(signed).map(([, version]) => version);
  const replaced = Object.entries(isCurrent ? {} : (latest?.files ?? {})).flatMap(([path, [, version]]) =>
    files[path]?.[1] === version || isMissing(version) ? [] : version,
  );
  copies.sweep(() => new Set([...versionsIn(files), ...versionsIn(lost), ...Object.values(carried)]), replaced);
  trimJournal(store);
}

/** Copies only the files that are not in the latest index, in the journal or in git. */
function keepWatched(
  session: Session,
  contractRoot: ContractRoot,
  watched: readonly WatchedFile[],
  lastVersionOf: (file: WatchedFile) => Version | undefined,
  deadline: number,
): SignedVersions {
  const { tree } = contractRoot;
  const copies = new Copies(session.sharedAt(tree.root));
  const isMissing = copies.missing();
  const journal = once(() => readJournal(session, tree.root, 0));
  const inGit = once(() => unmodifiedInGit(tree.root));
  const isCapped = ({ path, isRule }: WatchedFile): boolean => !isRule && !isUnderChangeRule(contractRoot, path);
  const withoutCopying = (each: WatchedFile): Version | undefined => {
    const [last, file] = [lastVersionOf(each), join(tree.root, each.path)];
    if (last || (last === UNKNOWN && (each.mayBeUnread || isCapped(each)))) return last;
    const isUsable = ({ signature, version }: JournalStep): boolean =>
      signature === each.signature && version !== UNKNOWN && !isMissing(version);
    const known = versionUnlessFile(tree, file) ?? journal().get(file)?.find(isUsable)?.version ?? inGit()(each.path);
    return known ?? (each.mayBeUnread ? UNKNOWN : undefined);
  };

  const files = new Map<string, SignedVersions[string]>();
  const room = { ...CAP };
  const add = (each: WatchedFile, version: Version): void => {
    files.set(each.path, [each.signature, version]);
    if (!isCopy(version) || !isCapped(each)) return;
    room.files--;
    room.bytes -= sizeOfCopy(version) ?? 0;
  };
  const uncopied = watched.filter((each) => {
    const version = withoutCopying(each);
    if (version !== undefined) add(each, version);
    return version === undefined;
  });
  const byCap = groupBy(uncopied, isCapped);
  for (const each of byCap.get(false) ?? [])
    if (elapsedMs() < deadline) add(each, copies.keepFile(join(tree.root, each.path)));
  for (const each of byCap.get(true) ?? [])
    if (elapsedMs() < deadline)
      add(each, room.files > 0 ? copies.keepFile(join(tree.root, each.path), room.bytes) : UNKNOWN);
  return Object.fromEntries(files);
}
