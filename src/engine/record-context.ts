import type { Block } from '../contract/contract.js';
import type { RuleContext, Violation } from '../directives/context.js';
import type { Rule } from '../directives/directive.js';
import type { Scope } from '../expressions/scope.js';
import { hasPlainRecord } from '../expressions/scope.js';
import { Unevaluable } from '../expressions/unevaluable.js';
import { NeedsWholeFile, SkipRule } from '../model/errors.js';
import type { Reads } from '../model/reads.js';
import { NoTranscript } from '../model/transcript.js';
import type { RunObserver } from './observer.js';
import type { FindingContext, Recorder } from './recorder.js';

/** What the records of one block share, for one run of the nearest `each`. */
export interface BlockState extends FindingContext {
  readonly labels: Block;
  readonly recorder: Recorder;
  readonly observer: RunObserver | undefined;
  readonly skipped: Set<string>;
  readonly hasPeers: boolean;
  /** A `finish` block at the `write` stage runs only for its `nullable` and the blocks inside it. */
  readonly isMuted: boolean;
  readonly atEnd: (() => void)[];
  memories: Map<object, unknown> | undefined;
}

export class RecordContext implements RuleContext {
  /** The files read by the rule that is running, or that ran last. */
  reads: Reads = [];
  private rule: Rule | undefined;
  private isRunning = false;
  private readonly hasFirstPass: boolean;

  constructor(
    readonly scope: Scope,
    private readonly blockState: BlockState,
  ) {
    // An observer must see each rule run.
    this.hasFirstPass = !blockState.observer && hasPlainRecord(scope);
  }

  get hasPeers(): boolean {
    return this.blockState.hasPeers;
  }

  get nullable(): Set<string> {
    return this.blockState.recorder.nullable;
  }

  private get findingContext(): FindingContext {
    const { labels, condition, anchor, reads } = this.blockState;
    return { labels, condition, anchor, reads: [reads, this.reads] };
  }

  check(rule: Rule): void {
    if (this.hasFirstPass && rule.firstPass?.(this.scope)) return;
    this.rule = rule;
    this.blockState.observer?.reached?.(rule, this);
    this.attempt(() => rule.check(this));
  }

  report(violation: Violation): void {
    if (this.rule) this.blockState.observer?.fired(this.rule, violation);
    if (!this.blockState.isMuted) this.blockState.recorder.violation(violation, this.findingContext);
  }

  attempt(run: () => void, place = this.scope.place): void {
    const wasRunning = this.isRunning;
    if (!wasRunning) this.reads = [];
    this.scope.environment.reads = this.reads;
    this.isRunning = true;
    try {
      run();
    } catch (error) {
      const { id } = this.blockState.labels;
      if (error instanceof NeedsWholeFile && id !== null && !wasRunning)
        throw new NeedsWholeFile(`${error.message} (rule ${id})`);
      if (!(error instanceof Unevaluable || error instanceof SkipRule)) throw error;
      this.blockState.observer?.failed?.(
        this.rule,
        this.blockState.labels,
        error.message || 'it reads a file that does not parse, or is still to be written',
      );
      const { labels, skipped, isMuted } = this.blockState;
      if (error instanceof NoTranscript && !isMuted)
        skipped.add(JSON.stringify([labels.file, (this.rule ?? labels).keys]));
      if (!(error instanceof Unevaluable)) return;
      if (!isMuted) this.blockState.recorder.unevaluable(error, place, this.findingContext);
    } finally {
      this.reportProblems();
      this.isRunning = wasRunning;
    }
  }

  private reportProblems(): void {
    const { problems } = this.scope.environment;
    if (problems.size === 0) return;
    const { recorder, observer, labels, isMuted } = this.blockState;
    for (const found of problems) {
      if (isMuted || !recorder.isFirstReport(found, labels.severity)) continue;
      for (const problem of found) {
        observer?.failed?.(this.rule, labels, problem.message);
        recorder.violation(problem, this.findingContext);
      }
    }
    problems.clear();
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
    this.blockState.memories ??= new Map();
    const { memories } = this.blockState;
    return (memories.get(rule) ?? memories.set(rule, create()).get(rule)) as State;
  }

  atEndOfEntry(run: () => void): void {
    const { rule } = this;
    this.blockState.atEnd.push(() => {
      this.rule = rule;
      this.attempt(run);
    });
  }
}
