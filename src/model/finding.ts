import type * as Api from '../api.js';
import type { Data, Key } from './data.js';
import { compareText } from './data.js';
import type { Splice } from './mutant.js';

export type Severity = 'error' | 'warning';

/** `finish` rules are left out at the `write` stage, while the agent is still at work. */
export type Stage = 'write' | 'finish';

/** A finding as users see it, in JSON and from the library. */
export type PublicFinding = Api.Finding;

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

export type Summary = Api.Report['summary'] & {
  /** Under `--fix`: how many values were changed. */
  readonly fixed?: number;
};

export interface Report extends Api.Report {
  readonly summary: Summary;
  readonly findings: readonly Finding[];
}

export function sortedFindings(findings: readonly Finding[]): Finding[] {
  return findings.toSorted(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.code, b.code),
  );
}

export function isError({ severity }: { readonly severity: Severity }): boolean {
  return severity === 'error';
}

export function toPublicFinding({ fingerprint: _, ...finding }: Finding): PublicFinding {
  return finding;
}

export function toPublicReport(report: Report): Api.Report {
  return { ...report, findings: report.findings.map(toPublicFinding) };
}
