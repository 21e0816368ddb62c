import { groupBy } from './sequence.js';

export type Severity = 'error' | 'warning';

/** `finish` rules are left out at the `write` stage, while the agent is still at work. */
export type Stage = 'write' | 'finish';

export const SHAPE_CODES = [
  'required',
  'nullable',
  'enums',
  'absent',
  'one_of',
  'allowed',
  'types',
  'ranges',
  'lengths',
  'patterns',
  'schema',
] as const;

export const CODES = [
  ...SHAPE_CODES,
  ...(['computed', 'assert', 'unique', 'references', 'acyclic', 'count'] as const),
  ...(['words', 'urls', 'sections', 'forbid', 'mention', 'links'] as const),
  ...(['contains', 'only', 'parse', 'limit', 'unevaluable'] as const),
] as const;

export type Code = (typeof CODES)[number];

export interface Finding {
  /** Relative to the working directory, with forward slashes. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The field, as in `lines[2].amount`; empty when the finding is not about one. */
  readonly path: string;
  readonly code: Code;
  /** The `id` of the nearest block that has one. */
  readonly rule: string | null;
  readonly severity: Severity;
  readonly message: string;
  readonly hint: string | null;
}

export function isError({ severity }: { readonly severity: Severity }): boolean {
  return severity === 'error';
}

/** Those of `after` that `before` lacks. A finding that only moved, or is worded otherwise, is the same one. */
export function newFindings(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const keyOf = ({ file, code, path, rule, severity }: Finding): string =>
    JSON.stringify([file, code, path, rule, severity]);
  const known = groupBy(before, keyOf);
  return after.filter((finding) => known.get(keyOf(finding))?.pop() === undefined);
}

export interface Report {
  readonly version: 1;
  readonly summary: { readonly files: number; readonly errors: number; readonly warnings: number };
  readonly findings: readonly Finding[];
}
