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

export type Code =
  | (typeof SHAPE_CODES)[number]
  | ('computed' | 'assert' | 'unique' | 'references' | 'acyclic' | 'count')
  | ('words' | 'urls' | 'sections' | 'forbid' | 'mention' | 'links')
  | ('contains' | 'only')
  | ('parse' | 'limit' | 'unevaluable');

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

export interface Report {
  readonly version: 1;
  readonly summary: { readonly files: number; readonly errors: number; readonly warnings: number };
  readonly findings: readonly Finding[];
}
