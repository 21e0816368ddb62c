import type { DiskStore } from '../cache/disk-store.js';
import { type Store, storeOfRoot } from '../cache/store.js';
import { hashOf } from '../util/hash.js';
import type { Version } from './earlier/version.js';
import { type PendingEvent, PendingFiles, type Signatures } from './pending.js';

/** The root has an earlier version. A later record for the same root adds to the first. */
export interface KeptRecord {
  readonly kind: 'kept';
  readonly root: string;
  readonly time: number;
  /** The size of git's log of HEAD, whose later lines are the moves that have not been accounted for. */
  readonly reflogSize?: number | undefined;
  /** Set for a worktree that was added during the turn: the commit that it was made from. */
  readonly commit?: string | undefined;
  /** By absolute path, the earlier versions that are not those on disk at `time`. */
  readonly versions?: Readonly<Record<string, Version>>;
}

/** Records that count only from the last `start` on. */
type TurnRecord =
  /** `isPrompted` is false if the client did not report when the turn began. */
  | { readonly kind: 'start'; readonly time: number; readonly isPrompted: boolean }
  /** The root has a snapshot of this turn. */
  | { readonly kind: 'watched'; readonly root: string }
  /** The agent has worked under the root. */
  | { readonly kind: 'used'; readonly root: string }
  | KeptRecord
  /** The agent was sent back for these changes alone. See `Finding.changeIds`. */
  | { readonly kind: 'questioned'; readonly agent: string; readonly ids: readonly string[] }
  | { readonly kind: 'call'; readonly id: string }
  | { readonly kind: 'spent' }
  /** A contract hides parts of the results of tools, so every result must be looked at. */
  | { readonly kind: 'changes results' }
  /** A record with `isCarried` comes from the previous turn, and counts only until the next stop. */
  | { readonly kind: 'background'; readonly isRunning: boolean; readonly isCarried?: boolean }
  | { readonly kind: 'structured answer'; readonly json: string }
  | { readonly kind: 'answer'; readonly length: number; readonly hash: string };

type LogRecord = PendingEvent | TurnRecord | { readonly kind: 'created'; readonly paths: readonly string[] };

const LOG = 'log';
const STARTED = 'started';
const MESSAGE = 'message';
/** See step-log.ts. */
export const STEPS = 'steps';

/** The state of one conversation. Hooks run concurrently, so the state is a log that each hook appends to. */
export class Session {
  private known: { readonly records: LogRecord[]; readonly pending: PendingFiles } | undefined;
  private reported: Set<string> | undefined;

  /** `shared` is the store of all conversations, and `id` tells this one from the others. */
  constructor(
    readonly store: Store,
    private readonly shared: Store = store,
    readonly id = '',
  ) {}

  /** Without an id, nothing can be remembered. */
  static onDisk(shared: DiskStore, id: string | undefined): Session {
    const store = shared.forSession(id);
    return id === undefined ? new Session(store) : new Session(store, shared, hashOf(id));
  }

  /** What all conversations know of a root. */
  sharedAt(root: string): Store {
    return storeOfRoot(this.shared, root);
  }

  private get state(): { readonly records: LogRecord[]; readonly pending: PendingFiles } {
    if (!this.known) {
      this.known = { records: [], pending: new PendingFiles() };
      for (const record of this.store.read<LogRecord>(LOG)) this.apply(record);
    }
    return this.known;
  }

  get pending(): PendingFiles {
    return this.state.pending;
  }

  turnRecords<Kind extends LogRecord['kind']>(
    kind: Kind,
    records = this.state.records,
  ): Extract<LogRecord, { kind: Kind }>[] {
    const start = records.findLastIndex((record) => record.kind === 'start');
    return records
      .slice(Math.max(0, start))
      .filter((record): record is Extract<LogRecord, { kind: Kind }> => record.kind === kind);
  }

  /** Undefined if no turn has begun. */
  get start(): { readonly time: number; readonly isPrompted: boolean } | undefined {
    return this.turnRecords('start')[0];
  }

  /** How long the turn has lasted. */
  get seconds(): number {
    return (Date.now() - (this.start?.time ?? Date.now())) / 1000;
  }

  /** When the turn began, by the file system's clock. */
  get startOnDisk(): number {
    return this.store.stampedAt(STARTED) ?? Number.POSITIVE_INFINITY;
  }

  /** False if the start could not be saved. */
  beginTurn(isPrompted: boolean): boolean {
    // With nothing pending, the earlier turns no longer matter.
    if (this.pending.isEmpty) {
      this.store.remove(LOG);
      this.known = undefined;
    }
    this.store.replace(STARTED, null);
    return this.add({ kind: 'start', time: Date.now(), isPrompted }) && this.add({ kind: 'prompt' });
  }

  /** For a turn whose start was never seen, or is no longer on record. */
  ensureTurn(): void {
    if (this.start) return;
    this.store.replace(STARTED, null);
    this.add({ kind: 'start', time: Date.now(), isPrompted: false });
  }

  roots(kind: 'watched' | 'used' | 'kept'): string[] {
    return [...new Set(this.turnRecords(kind).map(({ root }) => root))];
  }

  recordRoot(kind: 'watched' | 'used', root: string): void {
    if (!this.roots(kind).includes(root)) this.add({ kind, root });
  }

  recordChanges(agent: string, files: Signatures, isByFileTool = false): void {
    if (Object.keys(files).length > 0) this.add({ kind: 'changed', agent, files, isByFileTool });
  }

  /** Whether the agent has been sent back for each of these changes in this turn, and for changes alone. */
  wasQuestioned(agent: string, ids: readonly string[]): boolean {
    const known = new Set(this.turnRecords('questioned').flatMap((each) => (each.agent === agent ? each.ids : [])));
    return ids.every((id) => known.has(id));
  }

  /** The files that the agent made. */
  get created(): Set<string> {
    return new Set(this.state.records.flatMap((record) => (record.kind === 'created' ? record.paths : [])));
  }

  /**
   * Counts a call, and returns its number in the turn; undefined if the call could not be saved.
   * Appending is atomic, so concurrent calls each find their own place in the log.
   */
  countCall(): number | undefined {
    const id = `${process.pid} ${Math.random()}`;
    if (!this.add({ kind: 'call', id })) return undefined;
    return (
      this.turnRecords('call', this.store.read<LogRecord>(LOG)).findIndex((call) => call.id === id) + 1 || undefined
    );
  }

  /** Whether the conversation's prompts and calls are being saved. */
  get savesSteps(): boolean {
    return this.store.sizeOf(STEPS) !== undefined;
  }

  /** Whether a background task was running at the client's last report. */
  get hasBackgroundTask(): boolean {
    const last = this.turnRecords('background').at(-1);
    if (!last?.isCarried) return last?.isRunning === true;
    const { records } = this.state;
    return records.findLastIndex(({ kind }) => kind === 'stopped') < records.lastIndexOf(last);
  }

  recordBackground(isRunning: boolean | undefined): void {
    if (isRunning !== undefined && isRunning !== this.hasBackgroundTask) this.add({ kind: 'background', isRunning });
  }

  get isBudgetSpent(): boolean {
    return this.turnRecords('spent').length > 0;
  }

  get structuredAnswer(): string | undefined {
    return this.turnRecords('structured answer').at(-1)?.json;
  }

  saveMessage(turnId: string, text: string | undefined): void {
    this.store.replace(MESSAGE, { turnId, text });
  }

  /** The final message, from a client that sends it ahead of the stop. Taking the message removes it. */
  takeMessage(turnId: string): string | undefined {
    const [kept] = this.store.read<{ turnId: string; text?: string }>(MESSAGE);
    if (kept) this.store.remove(MESSAGE);
    return kept?.turnId === turnId ? kept.text : undefined;
  }

  /** Records the answer, and returns the part that follows the turn's earlier answers, if it repeats them. */
  takeNewPartOf(answer: string): string {
    const last = this.turnRecords('answer').at(-1);
    this.add({ kind: 'answer', length: answer.length, hash: hashOf(answer) });
    return last && hashOf(answer.slice(0, last.length)) === last.hash ? answer.slice(last.length).trimStart() : answer;
  }

  /** Whether the key was reported earlier in the conversation. */
  wasReported(key: string): boolean {
    this.reported ??= new Set(this.store.read<string[]>('told').flat());
    return this.reported.has(hashOf(key));
  }

  markAllReported(keys: readonly string[]): void {
    const hashes = keys.map(hashOf);
    if (hashes.length > 0) this.store.append('told', hashes);
    for (const hash of hashes) this.reported?.add(hash);
  }

  /** Returns true if the key had not been reported before. */
  markReported(key: string): boolean {
    if (this.wasReported(key)) return false;
    this.markAllReported([key]);
    return true;
  }

  /** False if the record could not be saved. */
  add(record: LogRecord): boolean {
    this.apply(record);
    return this.store.append(LOG, record);
  }

  private apply(record: LogRecord): void {
    const { records, pending } = this.state;
    records.push(record);
    if (record.kind === 'prompt' || record.kind === 'changed' || record.kind === 'stopped') pending.apply(record);
  }
}
