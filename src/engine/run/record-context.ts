import type { Block } from '../../contract/contract.js';
import type { Lineage, RuleContext, Violation } from '../../directives/context.js';
import type { Rule } from '../../directives/directive.js';
import { hasPlainRecord, type Scope } from '../../expressions/scope.js';
import { isAboutEarlier, Unevaluable } from '../../expressions/unevaluable.js';
import type { Reads } from '../../model/reads.js';
import { type SkipCause, SkipRule, UNCHANGED } from '../../model/skip.js';
import { cut } from '../../model/wording.js';
import { NeedsWholeFile } from '../../util/errors.js';
import type { RunObserver } from './observer.js';
import type { FindingContext, Recorder } from './recorder.js';
import { rulesOf } from './skip-list.js';

/** What the records of one block share, for one run of the nearest `each`. */
export interface BlockState extends FindingContext {
  readonly labels: Block;
  readonly recorder: Recorder;
  readonly observer: RunObserver | undefined;
  readonly hasPeers: boolean;
  readonly lineage: Lineage | undefined;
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

  get lineage(): Lineage | undefined {
    return this.blockState.lineage;
  }

  get nullable(): Set<string> {
    return this.blockState.recorder.nullable;
  }

  private get findingContext(): FindingContext {
    const { labels, condition, anchor, reads } = this.blockState;
    const { scope } = this;
    return { labels, condition, anchor, reads: [reads, this.reads], recordKeys: scope.pairing?.keysOf(scope) };
  }

  check(rule: Rule): void {
    if (this.hasFirstPass && rule.firstPass?.(this.scope, this)) return;
    this.rule = rule;
    this.blockState.observer?.reached?.(rule, this);
    this.attempt(() => rule.check(this));
  }

  checkLosses(rule: Rule, lineage: Lineage): void {
    this.rule = rule;
    this.attempt(() => rule.checkLosses?.(lineage, this));
  }

  report(violation: Violation): void {
    if (this.rule) this.blockState.observer?.fired(this.rule, violation);
    if (!this.blockState.isMuted) this.blockState.recorder.violation(violation, this.findingContext);
  }

  /** With no rule running, a block's own `when`, `each` or `where` failed, and so none of its rules run. */
  skip(cause: SkipCause): void {
    if (cause === UNCHANGED) return;
    const { labels, recorder, reads } = this.blockState;
    const rules = this.rule ? [{ code: this.rule.code, rule: labels.id, stage: labels.stage }] : rulesOf(labels);
    recorder.skip(rules, cause, this.scope.place, [reads, this.reads]);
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
      const { labels, isMuted, observer, recorder } = this.blockState;
      observer?.failed?.(this.rule, labels, error.message);
      this.skip(error instanceof SkipRule ? error.cause : causeOf(error, this.scope));
      if (error instanceof Unevaluable && !isMuted && !isAboutEarlier(error))
        recorder.unevaluable(error, place, this.findingContext);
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

  /** The result of `run`, or undefined if an expression could not be evaluated. */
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

function causeOf(error: Unevaluable, { file }: Scope): SkipCause {
  const { expression } = error;
  const reason = expression ? `\`${cut(expression, 160)}\` cannot be evaluated` : 'a value has the wrong type';
  return isAboutEarlier(error)
    ? { kind: 'unevaluable', reason: `${reason} in the earlier version` }
    : { kind: 'unevaluable', reason, faultyFile: file.path };
}
