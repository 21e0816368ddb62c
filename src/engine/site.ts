import type { Block } from '../contract/contract.js';
import type { Rule, Site, Violation } from '../directives/directive.js';
import type { Scope } from '../expressions/scope.js';
import { Unevaluable } from '../expressions/unevaluable.js';
import { SkipRule } from '../model/errors.js';
import type { Reads } from '../model/reads.js';
import type { Probe } from './probe.js';
import type { Context, Recorder } from './recorder.js';

/** What the sites of one block share, for one run of the nearest `each`. */
export interface Shared extends Context {
  readonly labels: Block;
  readonly recorder: Recorder;
  readonly probe: Probe | undefined;
  readonly hasPeers: boolean;
  /** A `finish` block at the `write` stage runs only for its `nullable` and the blocks inside it. */
  readonly isMuted: boolean;
  readonly atEnd: (() => void)[];
  memories?: Map<object, unknown>;
}

export class RecordSite implements Site {
  /** Of the rule that is running, or that ran last. */
  reads: Reads = [];
  private rule: Rule | undefined;
  private isRunning = false;

  constructor(
    readonly scope: Scope,
    private readonly shared: Shared,
  ) {}

  get hasPeers(): boolean {
    return this.shared.hasPeers;
  }

  get nullable(): Set<string> {
    return this.shared.recorder.nullable;
  }

  private get context(): Context {
    return { ...this.shared, reads: [this.shared.reads, this.reads] };
  }

  check(rule: Rule): void {
    this.rule = rule;
    this.shared.probe?.reached?.(rule, this);
    this.attempt(() => rule.check(this));
  }

  report(violation: Violation): void {
    if (this.rule) this.shared.probe?.fired(this.rule, violation);
    if (!this.shared.isMuted) this.shared.recorder.violation(violation, this.context);
  }

  attempt(run: () => void, place = this.scope.place): void {
    const wasRunning = this.isRunning;
    if (!wasRunning) this.reads = [];
    this.scope.world.reads = this.reads;
    this.isRunning = true;
    try {
      run();
    } catch (error) {
      if (!(error instanceof Unevaluable || error instanceof SkipRule)) throw error;
      this.shared.probe?.failed?.(
        this.rule,
        this.shared.labels,
        error.message || 'it reads a file that does not parse, or is still to be written',
      );
      if (!(error instanceof Unevaluable)) return;
      if (!this.shared.isMuted) this.shared.recorder.unevaluable(error, place, this.context);
    } finally {
      this.isRunning = wasRunning;
    }
  }

  /** What `run` gives, or undefined if it could not be evaluated. */
  result<Result>(run: () => Result): Result | undefined {
    let result: Result | undefined;
    this.attempt(() => {
      result = run();
    });
    return result;
  }

  memory<State>(rule: object, create: () => State): State {
    this.shared.memories ??= new Map();
    if (!this.shared.memories.has(rule)) this.shared.memories.set(rule, create());
    return this.shared.memories.get(rule) as State;
  }

  atEndOfEntry(run: () => void): void {
    const { rule } = this;
    this.shared.atEnd.push(() => {
      this.rule = rule;
      this.attempt(run);
    });
  }
}
