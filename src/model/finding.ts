import type * as Api from '../api.js';
import { compareText, type Data, type Key } from './data.js';
import type { Splice } from './mutant.js';

export type Severity = 'error' | 'warning';

/** `finish` rules are left out at the `write` stage, while the agent is still at work. */
export type Stage = 'write' | 'finish';

/** A change that replaces one value in a file. */
export interface Edit {
  /** The old value and the new, as they are written. */
  readonly was: string;
  readonly text: string;
  /** In the decoded text of the file. */
  readonly splice: Splice;
  /** The field that changes; undefined in the body. `data` is absent if only a part of the field's text changes. */
  readonly field: { readonly keys: readonly Key[]; readonly data?: Data } | undefined;
}

export interface Finding extends Api.Finding {
  /** The identity of the fault. See `fingerprintOf`. */
  readonly fingerprint: string;
  /** Set if the finding came from the earlier version: an id for each change or lost record that it stands for. */
  readonly changeIds?: readonly string[];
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

export function errorsFirst(findings: readonly Finding[]): Finding[] {
  return [...findings.filter(isError), ...findings.filter((finding) => !isError(finding))];
}

export function toPublicFinding({ fingerprint, changeIds, ...finding }: Finding): Api.Finding {
  return finding;
}

export function toPublicReport(report: Report): Api.Report {
  return { ...report, findings: report.findings.map(toPublicFinding) };
}
