import { disk } from '../../files/disk.js';
import { repositoryAbove } from '../../files/git/run.js';
import { once } from '../../util/once.js';
import type { Signatures } from '../pending.js';
import type { KeptRecord, Session } from '../session.js';
import { PRESENT, signatureOf } from '../signature.js';
import { type GitMove, movesSince, versionsAt } from './git-moves.js';
import { type JournalStep, readJournal } from './journal.js';
import { StartIndex } from './start-index.js';
import { ABSENT, ON_DISK, UNKNOWN, type Version } from './version.js';
import { VersionReader } from './version-reader.js';

/**
 * What happened under one root during a turn. A file's earlier version is the one that it had at the start, with the
 * changes of everyone but the agent.
 */
export class RootHistory {
  readonly reader: VersionReader;
  readonly index: () => StartIndex | undefined;
  private readonly atStart: (file: string) => Version;
  private readonly carried: Readonly<Record<string, Version>>;
  private readonly journal: () => ReadonlyMap<string, readonly JournalStep[]>;
  private readonly moves: () => readonly GitMove[];
  /** By file, the signature that a stop let go of in this turn. */
  private readonly accepted: Signatures;

  constructor(
    readonly root: string,
    session: Session,
  ) {
    const records = session.turnRecords('kept').filter((record) => record.root === root);
    const { time, commit } = records[0] as KeptRecord;
    const reflogSize = records.findLast((record) => record.reflogSize !== undefined)?.reflogSize;
    const top = repositoryAbove(root);
    this.reader = new VersionReader(root, session.sharedAt(root));
    this.index = once(() => (commit ? undefined : StartIndex.ofSession(session, root)));
    this.atStart = commit && top ? versionsAt(top, commit) : (file) => this.index()?.versionOf(file) ?? UNKNOWN;
    this.carried = Object.assign({}, ...records.map(({ versions }) => versions));
    this.journal = once(() => readJournal(session, root, time));
    this.moves = once(() => (top && reflogSize !== undefined ? movesSince(top, reflogSize, time) : []));
    this.accepted = Object.assign({}, ...session.turnRecords('stopped').map(({ pending }) => pending));
  }

  /** Lets git fetch the files' versions together. */
  expect(file: string): void {
    this.reader.git.expect(this.atStart(file));
    for (const move of this.moves()) this.reader.git.expect(move.get(file)?.[1] ?? UNKNOWN);
  }

  /** `unseen` is a version that someone else has made since the last one in the journal. */
  earlierOf(file: string, unseen?: Version): Version {
    const steps = this.journal().get(file) ?? [];
    const isAccepted = Object.hasOwn(this.accepted, file);
    const last = isAccepted ? steps.findLastIndex(({ signature }) => signature === this.accepted[file]) : -1;
    let latest = steps[last]?.version ?? this.atStart(file);
    let earlier = (isAccepted ? undefined : this.carried[file]) ?? latest;
    const later = [...steps.slice(last + 1), ...(unseen === undefined ? [] : [{ version: unseen, isOwn: false }])];
    for (const { version, isOwn } of later) {
      if (!isOwn) earlier = this.reader.rebased(earlier, latest, version, file);
      latest = version;
    }
    for (const [from, to] of this.moves().flatMap((move) => (move.has(file) ? [move.get(file) ?? []] : [])))
      earlier = this.reader.rebased(earlier, from ?? UNKNOWN, to ?? UNKNOWN, file);
    return earlier;
  }

  /** Whether the file has been pending since an earlier turn. */
  carries(file: string): boolean {
    return Object.hasOwn(this.carried, file);
  }

  /** The files that git has brought changes to. */
  movedFiles(): string[] {
    return this.moves().flatMap((move) => [...move.keys()]);
  }

  /** Whether the file is as git or another conversation left it. That much is known even with no copy. */
  isOthers(file: string): boolean {
    const moved = this.moves()
      .findLast((move) => move.has(file))
      ?.get(file)?.[1];
    if (moved && this.reader.areSame(moved, disk.kindOf(file) ? ON_DISK : ABSENT, file)) return true;
    const steps = this.journal().get(file) ?? [];
    const signature = steps.at(-1)?.signature;
    const isCurrent = signature === PRESENT || signature === signatureOf(file);
    return isCurrent && !this.carries(file) && steps.every(({ isOwn }) => !isOwn);
  }
}
