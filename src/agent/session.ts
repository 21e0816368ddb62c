import type { Store } from '../cache/store.js';
import { hashOf } from '../util/hash.js';
import { type PendingEvent, PendingFiles, type Signatures } from './pending.js';

/** These count from the last `start` on. */
type TurnNote =
  /** `isPrompted` is false if the client has not told us when the turn began. */
  | { readonly kind: 'start'; readonly time: number; readonly isPrompted: boolean }
  /** The root has a snapshot of this turn. */
  | { readonly kind: 'watched'; readonly root: string }
  /** The agent has worked under the root. */
  | { readonly kind: 'used'; readonly root: string }
  | { readonly kind: 'call'; readonly id: string }
  | { readonly kind: 'spent' }
  /** What `isCarried` over from the turn before holds only until the next stop. */
  | { readonly kind: 'background'; readonly isRunning: boolean; readonly isCarried?: boolean }
  | { readonly kind: 'structured answer'; readonly json: string }
  | { readonly kind: 'answer'; readonly length: number; readonly hash: string };

type LogRecord = PendingEvent | TurnNote | { readonly kind: 'created'; readonly paths: readonly string[] };

const LOG = 'log';
const STARTED = 'started';
const MESSAGE = 'message';
/** See step-log.ts. */
export const STEPS = 'steps';

/** What is remembered of one conversation. Hooks run side by side, so it is a log that each of them appends to. */
export class Session {
  private known: { readonly records: LogRecord[]; readonly pending: PendingFiles } | undefined;
  private reported: Set<string> | undefined;

  /** `store` also holds what is kept beside the log. */
  constructor(readonly store: Store) {}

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

  private notes<Kind extends TurnNote['kind']>(
    kind: Kind,
    records = this.state.records,
  ): Extract<TurnNote, { kind: Kind }>[] {
    const start = records.findLastIndex((record) => record.kind === 'start');
    return records
      .slice(Math.max(0, start))
      .filter((record): record is Extract<TurnNote, { kind: Kind }> => record.kind === kind);
  }

  /** Undefined if nothing has told of a turn yet. */
  get start(): { readonly time: number; readonly isPrompted: boolean } | undefined {
    return this.notes('start')[0];
  }

  /** How long the turn has lasted. */
  get seconds(): number {
    return (Date.now() - (this.start?.time ?? Date.now())) / 1000;
  }

  /** When the turn began, by the clock that dates files. */
  get startOnDisk(): number {
    return this.store.stampedAt(STARTED) ?? Number.POSITIVE_INFINITY;
  }

  /** False if nothing can be remembered. */
  beginTurn(isPrompted: boolean): boolean {
    // With nothing owed, the earlier turns no longer matter.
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

  roots(kind: 'watched' | 'used'): string[] {
    return [...new Set(this.notes(kind).map(({ root }) => root))];
  }

  noteRoot(kind: 'watched' | 'used', root: string): void {
    if (!this.roots(kind).includes(root)) this.add({ kind, root });
  }

  noteChanges(agent: string, files: Signatures, isByFileTool = false): void {
    if (Object.keys(files).length > 0) this.add({ kind: 'changed', agent, files, isByFileTool });
  }

  /** The files that the agent made, in which no error can be old. */
  get created(): Set<string> {
    return new Set(this.state.records.flatMap((record) => (record.kind === 'created' ? record.paths : [])));
  }

  /**
   * Counts a call, and gives its number in the turn; undefined if it could not be saved.
   * Appending is atomic, so calls side by side each find their own place in the log.
   */
  countCall(): number | undefined {
    const id = `${process.pid} ${Math.random()}`;
    if (!this.add({ kind: 'call', id })) return undefined;
    return this.notes('call', this.store.read<LogRecord>(LOG)).findIndex((call) => call.id === id) + 1 || undefined;
  }

  /** Whether its prompts and calls are being kept. */
  get keepsSteps(): boolean {
    return this.store.sizeOf(STEPS) !== undefined;
  }

  /** Whether a background task was running when the client last told. */
  get hasBackgroundTask(): boolean {
    const last = this.notes('background').at(-1);
    if (!last?.isCarried) return last?.isRunning === true;
    const { records } = this.state;
    return records.findLastIndex(({ kind }) => kind === 'stopped') < records.lastIndexOf(last);
  }

  noteBackground(isRunning: boolean | undefined): void {
    if (isRunning !== undefined && isRunning !== this.hasBackgroundTask) this.add({ kind: 'background', isRunning });
  }

  get isSpent(): boolean {
    return this.notes('spent').length > 0;
  }

  get structuredAnswer(): string | undefined {
    return this.notes('structured answer').at(-1)?.json;
  }

  keepMessage(turnId: string, text: string | undefined): void {
    this.store.replace(MESSAGE, { turnId, text });
  }

  /** The final message, from a client that sends it ahead of the stop. It serves one stop only. */
  takeMessage(turnId: string): string | undefined {
    const [kept] = this.store.read<{ turnId: string; text?: string }>(MESSAGE);
    if (kept) this.store.remove(MESSAGE);
    return kept?.turnId === turnId ? kept.text : undefined;
  }

  /** Of a message that starts with the earlier ones of the turn, the part that is new. */
  newPartOf(answer: string): string {
    const last = this.notes('answer').at(-1);
    this.add({ kind: 'answer', length: answer.length, hash: hashOf(answer) });
    return last && hashOf(answer.slice(0, last.length)) === last.hash ? answer.slice(last.length).trimStart() : answer;
  }

  /** Whether it has come up before in the conversation. */
  wasReported(key: string): boolean {
    this.reported ??= new Set(this.store.read<string[]>('told').flat());
    return this.reported.has(hashOf(key));
  }

  markAllReported(keys: readonly string[]): void {
    const names = keys.map(hashOf);
    if (names.length > 0) this.store.append('told', names);
    for (const name of names) this.reported?.add(name);
  }

  /** True only the first time that it is asked of a key. */
  markReported(key: string): boolean {
    if (this.wasReported(key)) return false;
    this.markAllReported([key]);
    return true;
  }

  /** False if it could not be saved. */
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
