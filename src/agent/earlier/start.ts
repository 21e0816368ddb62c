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
  const time = session.start?.time ?? Date.now();
  const reflogSize = reflogSizeOf(root);
  const signatures = watchedFilesIn(root, snapshot);
  const folders = Object.fromEntries(Array.from(snapshot.folders, ([path, { names }]) => [path, names]));
  const own = startIndexOf(session, root);
  const isCurrent =
    own &&
    Object.keys(own.files).length === signatures.length &&
    signatures.every(({ path, signature }) => own.files[path]?.[0] === signature) &&
    JSON.stringify(own.folders) === JSON.stringify(folders);
  const latest = isCurrent ? own : latestIndexIn(store);
  const files = isCurrent ? own.files : versionsOfWatched(session, contractRoot, signatures, latest, deadline);
  if (!isCurrent) {
    const index: StartIndex = { folders, files, rules: Object.keys(snapshot.rules) };
    if (!session.store.replace(`index-${hashOf(root)}`, index)) return;
    store.replace(LATEST, index);
  }
  session.add({ kind: 'kept', root, time, reflogSize, versions: carried });

  const lost = pruneLosses(store);
  const versionsIn = (signed: SignedVersions): Version[] => Object.values(signed).map(([, version]) => version);
  const replaced = Object.entries(isCurrent ? {} : (latest?.files ?? {})).flatMap(([path, [, version]]) =>
    files[path]?.[1] === version ? [] : version,
  );
  new Copies(store).sweep(
    () => new Set([...versionsIn(files), ...versionsIn(lost), ...Object.values(carried)]),
    replaced,
  );
  trimJournal(store);
}

/** Copies only the files that are not in the latest index, in the journal or in git. */
function versionsOfWatched(
  session: Session,
  contractRoot: ContractRoot,
  watched: readonly WatchedFile[],
  latest: StartIndex | undefined,
  deadline: number,
): SignedVersions {
  const { tree } = contractRoot;
  const copies = new Copies(session.sharedAt(tree.root));
  const journal = once(() => readJournal(session, tree.root, 0));
  const inGit = once(() => unmodifiedInGit(tree.root));
  const files = new Map<string, SignedVersions[string]>();
  const room = { ...CAP };
  const uncopied = watched.filter(({ path, signature, isRule, mayBeUnread }) => {
    const [lastSignature, lastVersion] = latest?.files[path] ?? [];
    const file = join(tree.root, path);
    const isCapped = (): boolean => !isRule && !isUnderChangeRule(contractRoot, path);
    const version =
      lastSignature === signature && (lastVersion !== UNKNOWN || mayBeUnread || isCapped())
        ? lastVersion
        : (versionUnlessFile(tree, file) ??
          journal()
            .get(file)
            ?.find((step) => step.signature === signature && step.version !== UNKNOWN)?.version ??
          inGit()(path) ??
          (mayBeUnread ? UNKNOWN : undefined));
    if (version === undefined) return true;
    files.set(path, [signature, version]);
    if (isCopy(version) && isCapped())
      [room.files, room.bytes] = [room.files - 1, room.bytes - (sizeOfCopy(version) ?? 0)];
    return false;
  });
  const isAlwaysKept = groupBy(uncopied, ({ path, isRule }) => isRule || isUnderChangeRule(contractRoot, path));
  for (const isAlways of [true, false])
    for (const { path, signature } of isAlwaysKept.get(isAlways) ?? []) {
      if (elapsedMs() > deadline) break;
      const file = join(tree.root, path);
      const version = isAlways ? copies.keepFile(file) : room.files > 0 ? copies.keepFile(file, room.bytes) : UNKNOWN;
      if (!isAlways && isCopy(version))
        [room.files, room.bytes] = [room.files - 1, room.bytes - (sizeOfCopy(version) ?? 0)];
      files.set(path, [signature, version]);
    }
  return Object.fromEntries(files);
}
