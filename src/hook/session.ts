import { hashOf } from '../model/hash.js';
import type { CtimeSnapshot } from './ctime-snapshot.js';
import type { Snapshot } from './snapshot.js';
import { Store } from './store.js';

/** What an agent changed under one root. A deleted file has an empty signature. */
interface Touch {
  readonly kind: 'touch';
  readonly agent: string;
  readonly root: string;
  readonly signatures: Snapshot;
}

type TurnRecord =
  | Touch
  | { readonly kind: 'start'; readonly time: number }
  | { readonly kind: 'held'; readonly agent: string; readonly count: number }
  | { readonly kind: 'call'; readonly id: string }
  | { readonly kind: 'spent' }
  | { readonly kind: 'structured answer'; readonly json: string }
  | { readonly kind: 'answer'; readonly length: number; readonly hash: string };

const LOG = 'log';

/** What is remembered of one conversation, and of its current turn. */
export class Session {
  private readonly store: Store;
  private readonly turn: Store;
  private knownRecords: TurnRecord[] | undefined;
  private knownTold: Set<string> | undefined;

  constructor(store: Store, id: string | undefined) {
    this.store = id === undefined ? Store.none() : store.within('sessions', hashOf(id));
    this.turn = this.store.within('turn');
  }

  private get records(): TurnRecord[] {
    this.knownRecords ??= this.turn.read<TurnRecord>(LOG);
    return this.knownRecords;
  }

  get startedAt(): number | undefined {
    return this.records.find((record) => record.kind === 'start')?.time;
  }

  /** Forgets the last turn. False if nothing can be remembered. */
  beginTurn(): boolean {
    this.store.remove('turn');
    this.knownRecords = [];
    return this.add({ kind: 'start', time: Date.now() });
  }

  /** For a client that has not told us when the turn began. */
  ensureTurn(): void {
    if (this.startedAt === undefined) this.add({ kind: 'start', time: Date.now() });
  }

  /** What the files were like before the agent came to them. */
  baseline(root: string): Snapshot | undefined {
    return this.turn.read<Snapshot>(hashOf(root))[0];
  }

  setBaseline(root: string, snapshot: Snapshot): void {
    this.turn.replace(hashOf(root), snapshot);
    this.touch('', root, {});
  }

  ctimes(root: string): CtimeSnapshot | undefined {
    return this.turn.read<CtimeSnapshot | null>(`still-${hashOf(root)}`)[0] ?? undefined;
  }

  /** Call it once all that the look found is noted. */
  setCtimes(root: string, ctimes: CtimeSnapshot | undefined): void {
    this.turn.replace(`still-${hashOf(root)}`, ctimes ?? null);
  }

  touch(agent: string, root: string, signatures: Snapshot): void {
    this.add({ kind: 'touch', agent, root, signatures });
  }

  /** Oldest first. Those of all agents, unless one is named. */
  touches(agent?: string): Touch[] {
    return this.records.filter(
      (record): record is Touch => record.kind === 'touch' && (agent ?? record.agent) === record.agent,
    );
  }

  get roots(): string[] {
    return [...new Set(this.touches().map(({ root }) => root))];
  }

  timesHeld(agent: string): number {
    const last = this.records.findLast((record) => record.kind === 'held' && record.agent === agent);
    return last?.kind === 'held' ? last.count : 0;
  }

  /** False if the count could not be saved. */
  setTimesHeld(agent: string, count: number): boolean {
    return this.add({ kind: 'held', agent, count });
  }

  /**
   * Counts a call, and gives its number in the turn; undefined if it could not be saved.
   * Appending is atomic, so calls side by side each find their own place in the log.
   */
  countCall(): number | undefined {
    const id = `${process.pid} ${Math.random()}`;
    if (!this.add({ kind: 'call', id })) return undefined;
    const calls = this.turn.read<TurnRecord>(LOG).filter((record) => record.kind === 'call');
    return calls.findIndex((call) => call.id === id) + 1 || undefined;
  }

  get isSpent(): boolean {
    return this.records.some(({ kind }) => kind === 'spent');
  }

  noteSpent(): void {
    if (!this.isSpent) this.add({ kind: 'spent' });
  }

  get structuredAnswer(): string | undefined {
    return this.records.findLast((record) => record.kind === 'structured answer')?.json;
  }

  noteStructuredAnswer(json: string): void {
    this.add({ kind: 'structured answer', json });
  }

  /** Of a message that starts with the earlier ones of the turn, the part that is new. */
  newPartOf(answer: string): string {
    const last = this.records.findLast((record) => record.kind === 'answer');
    this.add({ kind: 'answer', length: answer.length, hash: hashOf(answer) });
    return last && hashOf(answer.slice(0, last.length)) === last.hash ? answer.slice(last.length).trimStart() : answer;
  }

  /** Whether it has come up before in the conversation. */
  isTold(key: string): boolean {
    this.knownTold ??= new Set(this.store.read<string[]>('told').flat());
    return this.knownTold.has(hashOf(key));
  }

  noteTold(keys: readonly string[]): void {
    const names = keys.map(hashOf);
    if (names.length > 0) this.store.append('told', names);
    for (const name of names) this.knownTold?.add(name);
  }

  private add(record: TurnRecord): boolean {
    this.knownRecords?.push(record);
    return this.turn.append(LOG, record);
  }
}
