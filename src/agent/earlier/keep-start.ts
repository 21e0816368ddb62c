import { join, sep } from 'node:path';
import { hasChangeRules } from '../../contract/contract.js';
import type { ContractRoot } from '../../contract/root.js';
import { reflogSizeOf } from '../../files/git/folder.js';
import { joinPath } from '../../files/paths.js';
import { MEGABYTE } from '../../model/limits.js';
import { elapsedMs } from '../../util/clock.js';
import { once } from '../../util/once.js';
import type { Session } from '../session.js';
import type { FolderSnapshot, Snapshot } from '../watch/snapshot.js';
import { Copies, isCopy, sizeOfCopy } from './copies.js';
import { unmodifiedInGit } from './git-versions.js';
import { type JournalStep, readJournal, trimJournal } from './journal.js';
import { pruneLosses } from './losses.js';
import { isUnderChangeRule, versionUnlessFile } from './record.js';
import { type IndexedFolder, StartIndex } from './start-index.js';
import { type SignedVersions, UNKNOWN, type Version } from './version.js';

// Keeps the version that each watched file has when a turn starts.

/** For the copies of files that are under no rule on changes. */
const CAP = { files: 2000, bytes: 32 * MEGABYTE };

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
  const reflogSize = reflogSizeOf(root);
  const own = StartIndex.ofSession(session, root);
  const last = own ?? StartIndex.latestIn(store, root);
  const keeper = new Keeper(session, contractRoot, last, deadline);
  const index = keeper.indexOf(snapshot);
  if (index !== own && !index.save(session)) return;
  session.add({ kind: 'kept', root, time: session.start?.time ?? Date.now(), reflogSize, versions: carried });

  const signed = [...Object.values(pruneLosses(store)), ...Object.values(index.stored.rules)];
  const needed = (): Set<Version> =>
    new Set([
      ...Object.values(index.stored.folders).flatMap(({ versions }) => versions.split('\n')),
      ...signed.map(([, version]) => version),
      ...Object.values(carried),
    ]);
  keeper.copies.sweep(needed, keeper.replaced);
  trimJournal(store);
}

/** Copies only the files that are not in the last index, in the journal or in git. */
class Keeper {
  readonly copies: Copies;
  /** The copies of the last index whose files have changed. */
  readonly replaced: Version[] = [];
  private readonly room = { ...CAP };
  private readonly isMissing: (version: Version) => boolean;
  private readonly journal: () => ReadonlyMap<string, readonly JournalStep[]>;
  private readonly inGit: () => (file: string) => Version | undefined;

  constructor(
    session: Session,
    private readonly contractRoot: ContractRoot,
    private readonly last: StartIndex | undefined,
    private readonly deadline: number,
  ) {
    const { root } = contractRoot.tree;
    this.copies = new Copies(session.sharedAt(root));
    this.isMissing = this.copies.missing();
    this.journal = once(() => readJournal(session, root, 0));
    this.inGit = once(() => unmodifiedInGit(root));
  }

  /** The last index itself, if nothing has changed. */
  indexOf(snapshot: Snapshot): StartIndex {
    const { last, room } = this;
    const rules = Object.fromEntries(
      Object.entries(snapshot.rules).map(([file, signature]): [string, SignedVersions[string]] => [
        file,
        [signature, this.lastVersionOf(file, signature) || this.keep(file, signature, Number.POSITIVE_INFINITY)],
      ]),
    );
    const folders = new Map<string, IndexedFolder>();
    const changed = [...snapshot.folders].filter(([path, { names, files }]) => {
      const old = last?.folderAt(path);
      const isSame = old?.names === names && old.signatures === JSON.stringify(files);
      if (!isSame || old.isUnfinished || old.uncapped.some(this.isMissing)) return true;
      folders.set(path, old);
      room.files -= old.capped[0];
      room.bytes -= old.capped[1];
      return false;
    });
    for (const [path, folder] of changed) folders.set(path, this.keepFolder(path, folder));
    const isAsBefore =
      changed.length === 0 &&
      folders.size === Object.keys(last?.stored.folders ?? {}).length &&
      JSON.stringify(rules) === JSON.stringify(last?.stored.rules);
    const { root } = this.contractRoot.tree;
    return isAsBefore && last ? last : new StartIndex(root, { folders: Object.fromEntries(folders), rules });
  }

  private keepFolder(folder: string, { names, files, mayBeUnread }: FolderSnapshot): IndexedFolder {
    const { contractRoot, room, last } = this;
    const [before, unread, mayBeUncapped] = [{ ...room }, new Set(mayBeUnread), hasChangeRules(contractRoot.contract)];
    const uncapped: Version[] = [];
    const prefix = join(contractRoot.tree.absolute(folder), sep);
    const versions = Object.entries(files).map(([name, signature]) => {
      const isCapped = !mayBeUncapped || !isUnderChangeRule(contractRoot, joinPath(folder, name));
      const maxBytes = unread.has(name) ? -1 : !isCapped ? Number.POSITIVE_INFINITY : room.files > 0 ? room.bytes : -1;
      const known = this.lastVersionOf(prefix + name, signature);
      // A file that was left out before stays so, or else each prompt would ask git again.
      const isSettled =
        known || (known === UNKNOWN && (isCapped || maxBytes < 0) && !last?.folderAt(folder)?.isUnfinished);
      const version = isSettled ? known : this.keep(prefix + name, signature, maxBytes);
      if (isCopy(version) && !isCapped) uncapped.push(version);
      if (isCopy(version) && isCapped) [room.files, room.bytes] = [room.files - 1, room.bytes - sizeOfCopy(version)];
      return version;
    });
    return {
      names,
      signatures: JSON.stringify(files),
      versions: versions.join('\n'),
      capped: [before.files - room.files, before.bytes - room.bytes],
      uncapped,
      isUnfinished: elapsedMs() > this.deadline || undefined,
    };
  }

  /** Undefined if the file has changed, or its copy is gone. */
  private lastVersionOf(file: string, signature: string): Version | undefined {
    const [lastSignature, version = UNKNOWN] = this.last?.signedVersionOf(file) ?? [];
    if (this.isMissing(version)) return undefined;
    if (lastSignature !== signature && isCopy(version)) this.replaced.push(version);
    return lastSignature === signature ? version : undefined;
  }

  private keep(file: string, signature: string, maxBytes: number): Version {
    const isUsable = (step: JournalStep): boolean =>
      step.signature === signature && step.version !== UNKNOWN && !this.isMissing(step.version);
    const mayCopy = maxBytes >= 0 && elapsedMs() < this.deadline;
    return (
      versionUnlessFile(this.contractRoot.tree, file) ??
      this.journal().get(file)?.find(isUsable)?.version ??
      this.inGit()(file) ??
      (mayCopy ? this.copies.keepFile(file, maxBytes) : UNKNOWN)
    );
  }
}
