import { groupBy } from '../util/collections.js';
import { StacklessError } from '../util/errors.js';
import { compareText } from './data.js';
import { listed } from './wording.js';

/**
 * Why a rule did not run.
 * - `unreadable`: a file, a row or a table is broken.
 * - `unevaluable`: a value is missing, or of the wrong type.
 * - `limit`: checking the file exceeded a limit.
 * - `deadline`: the run ended before reaching the file.
 * - `calls`: the agent's calls are not on record.
 * - `stage`: the rule waits for the `finish` stage.
 * - `changes`: there is no earlier version, or changes are allowed.
 */
type SkipKind = 'unreadable' | 'unevaluable' | 'limit' | 'deadline' | 'calls' | 'stage' | 'changes';

export interface SkipCause {
  readonly kind: SkipKind;
  /** Names no row and no value, so that a million rows share one reason. */
  readonly reason: string;
  /** The file at fault, from the root. The fault has a finding of its own. */
  readonly faultyFile?: string | undefined;
}

/** A skip as users see it: a rule that gave no verdict on a file, or on a part of the file. */
export interface PublicSkip {
  readonly file: string;
  readonly code: string;
  readonly rule: string | null;
  readonly reason: string;
}

export interface Skip extends PublicSkip {
  readonly kind: SkipKind;
  /** Whether the cause is a reported finding in the same file. */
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

export const NO_EARLIER: SkipCause = { kind: 'changes', reason: 'there is no earlier version to compare with' };

export const CHANGES_ALLOWED: SkipCause = { kind: 'changes', reason: 'changes are allowed' };

/** Never listed, since a rule on changes has nothing to judge in such a file. */
export const UNCHANGED: SkipCause = { kind: 'changes', reason: 'the file has not changed' };

export const EARLIER_IN_PART: SkipCause = {
  kind: 'unreadable',
  reason: 'a part of the earlier version cannot be read',
};

/** One skip for each rule in each file, sorted. */
export function toPublicSkips(skips: readonly Skip[]): PublicSkip[] {
  return Array.from(groupBy(skips, ({ file, code, rule }) => `${file}\0${code}\0${rule ?? ''}`))
    .sort(([a], [b]) => compareText(a, b))
    .map(([, alike]) => {
      const [{ file, code, rule }] = alike;
      const reasons = [...new Set(alike.map(({ reason }) => reason))].sort(compareText);
      return { file, code, rule, reason: listed(reasons, 'and', 3) };
    });
}
