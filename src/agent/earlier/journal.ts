import type { Store } from '../../cache/store.js';
import { addTo } from '../../util/collections.js';
import type { Session } from '../session.js';
import { COARSE_TICK_MS } from '../signature.js';
import { type SignedVersions, UNKNOWN, type Version } from './version.js';

// The changes that hooks have seen under one root. All conversations write to it, and so learn whose a change is.

interface JournalRecord {
  readonly session: string;
  readonly time: number;
  readonly isByFileTool: boolean;
  /** By absolute path. */
  readonly files: SignedVersions;
}

/** One state that a file went through. */
export interface JournalStep {
  readonly signature: string;
  readonly version: Version;
  /** Whether the session that reads the journal made the change. */
  readonly isOwn: boolean;
}

const [JOURNAL, OLD_JOURNAL] = ['changes', 'changes-old'];
const MAX_JOURNAL_BYTES = 128 * 1024;

export function addToJournal(session: Session, root: string, files: SignedVersions, isByFileTool: boolean): void {
  const record: JournalRecord = { session: session.id, time: Date.now(), isByFileTool, files };
  session.sharedAt(root).append(JOURNAL, record);
}

/** Forgets the older half of a long journal. */
export function trimJournal(store: Store): void {
  if ((store.sizeOf(JOURNAL) ?? 0) > MAX_JOURNAL_BYTES) store.rename(JOURNAL, OLD_JOURNAL);
}

/** Each file's states from `time` on. A change belongs to the session whose file tool made it, or else to the first to see it. */
export function readJournal(session: Session, root: string, time: number): Map<string, JournalStep[]> {
  const store = session.sharedAt(root);
  const records = [OLD_JOURNAL, JOURNAL]
    .flatMap((name) => ((store.stampedAt(name) ?? 0) < time - COARSE_TICK_MS ? [] : store.read<JournalRecord>(name)))
    .filter((record) => record.time >= time);
  const steps = new Map<string, (JournalStep & { readonly isByFileTool: boolean })[]>();
  for (const { files, isByFileTool, session: author } of records)
    for (const [path, [signature, version]] of Object.entries(files)) {
      const step = { signature, version, isByFileTool, isOwn: author === session.id };
      const first = steps.get(path)?.at(-1)?.signature === signature ? steps.get(path)?.pop() : undefined;
      const owner = first && (!isByFileTool || (first.isByFileTool && first.isOwn)) ? first : step;
      addTo(steps, path, { ...owner, version: version || first?.version || UNKNOWN });
    }
  return steps;
}
