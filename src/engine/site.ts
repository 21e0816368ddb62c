import type { Site, Violation } from '../directives/directive.js';
import type { Scope } from '../expressions/scope.js';
import { Unevaluable } from '../expressions/unevaluable.js';
import { SkipRule } from '../model/errors.js';
import type { Context, Recorder } from './recorder.js';

/** What the sites of one block share, for one run of the nearest `each`. */
export interface Shared extends Context {
  readonly recorder: Recorder;
  readonly hasPeers: boolean;
  /** A `finish` block at the `write` stage runs only for its `nullable` and the blocks inside it. */
  readonly isMuted: boolean;
  readonly atEnd: (() => void)[];
  memories?: Map<object, unknown>;
}

export class RecordSite implements Site {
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

  report(violation: Violation): void {
    if (!this.shared.isMuted) this.shared.recorder.violation(violation, this.shared);
  }

  attempt(run: () => void, place = this.scope.place): void {
    try {
      run();
    } catch (error) {
      if (error instanceof SkipRule) return;
      if (!(error instanceof Unevaluable)) throw error;
      if (!this.shared.isMuted) this.shared.recorder.unevaluable(error, place, this.shared);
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
    this.shared.atEnd.push(() => this.attempt(run));
  }
}
