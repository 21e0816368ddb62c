import type { Data, Key } from './data.js';
import type { Splice } from './mutant.js';
import type { PublicSkip } from './skip.js';

export type Severity = 'error' | 'warning';

/** `finish` rules are left out at the `write` stage, while the agent is still at work. */
export type Stage = 'write' | 'finish';

/** A finding as users see it, in JSON and from the library. */
export interface PublicFinding {
  /** Relative to the working directory, with forward slashes. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** The column after the last character. */
  readonly endColumn: number;
  /** The field, as in `lines[2].amount`; empty when the finding is not about one. */
  readonly path: string;
  readonly code: string;
  /** The `id` of the nearest block that has one. */
  readonly rule: string | null;
  readonly severity: Severity;
  readonly message: string;
  readonly hint: string | null;
  /** Set if `check --fix` can write the right value. `text` is that value, as it would be written. */
  readonly fix?: { readonly text: string };
}

/** A change that gives one value of a file another. */
export interface Edit {
  /** The old value and the new, as they are written. */
  readonly was: string;
  readonly text: string;
  /** In the decoded text of the file. */
  readonly splice: Splice;
  /** The field that changes, and its new data unless only a part of its text changes. Undefined for a change in the body. */
  readonly field: { readonly keys: readonly Key[]; readonly data?: Data } | undefined;
}

export interface Finding extends PublicFinding {
  /** The identity of the fault. See `fingerprintOf`. */
  readonly fingerprint: string;
}

export interface Summary {
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
  /** With a baseline: how many findings were left out since it has them. */
  readonly known?: number;
  /** With a baseline, in a check of the whole root: how many of its findings no longer occur. */
  readonly stale?: number;
  /** The length of the report's `skipped`. Left out if none. */
  readonly skipped?: number;
  /** How many of the errors and warnings are not listed, since they did not fit in memory. Left out if none. */
  readonly unlisted?: number;
  /** How many folders were passed over, since they cannot be read. Left out if none. */
  readonly unreadable?: number;
  /** How many findings have a `fix`. Left out if none. */
  readonly fixable?: number;
  /** Under `--fix`: how many values were changed. */
  readonly fixed?: number;
}

export interface Report<Item = Finding> {
  readonly version: 1;
  readonly summary: Summary;
  readonly findings: readonly Item[];
  /** Left out if none. */
  readonly skipped?: readonly PublicSkip[];
}

export function isError({ severity }: { readonly severity: Severity }): boolean {
  return severity === 'error';
}

export function toPublicFinding({ fingerprint: _, ...finding }: Finding): PublicFinding {
  return finding;
}

export function toPublicReport(report: Report): Report<PublicFinding> {
  return { ...report, findings: report.findings.map(toPublicFinding) };
}
