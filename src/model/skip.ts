import { groupBy } from '../util/collections.js';
import { StacklessError } from '../util/errors.js';
import { compareText } from './data.js';
import { listed } from './wording.js';

/**
 * Why a rule did not run.
 * - `unreadable`: a file, a row or a table is broken.
 * - `unevaluable`: a value is missing, or of the wrong type.
 * - `limit`: checking the file exceeded a limit.
 * - `deadline`: the run ended before it came to the file.
 * - `calls`: the agent's calls are not on record.
 * - `stage`: the rule waits for the `finish` stage.
 */
export type SkipKind = 'unreadable' | 'unevaluable' | 'limit' | 'deadline' | 'calls' | 'stage';

export interface SkipCause {
  readonly kind: SkipKind;
  /** It names no row and no value, so that a million rows share one. */
  readonly reason: string;
  /** The file whose fault it is, from the root. That fault has a finding of its own. */
  readonly faultyFile?: string | undefined;
}

/** A rule that gave no verdict on a file, or on a part of it, as users see it. */
export interface PublicSkip {
  readonly file: string;
  readonly code: string;
  readonly rule: string | null;
  readonly reason: string;
}

export interface Skip extends PublicSkip {
  readonly kind: SkipKind;
  /** A finding that the report shows in the same file is the cause. */
  readonly isExplained: boolean;
}

/** Ends a rule without a verdict. The engine lists the rule as skipped. */
export class SkipRule extends StacklessError {
  constructor(override readonly cause: SkipCause) {
    super(cause.reason);
  }
}

export const WAITS_FOR_FINISH: SkipCause = { kind: 'stage', reason: 'it waits for the finish stage' };
export const NO_CALLS: SkipCause = { kind: 'calls', reason: "the agent's calls are not on record" };

/** One for each rule in each file, sorted. */
export function toPublicSkips(skips: readonly Skip[]): PublicSkip[] {
  return Array.from(groupBy(skips, ({ file, code, rule }) => `${file}\0${code}\0${rule ?? ''}`))
    .sort(([a], [b]) => compareText(a, b))
    .map(([, alike]) => {
      const [{ file, code, rule }] = alike;
      const reasons = [...new Set(alike.map(({ reason }) => reason))].sort(compareText);
      return { file, code, rule, reason: listed(reasons, 'and', 3) };
    });
}
