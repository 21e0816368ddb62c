import { groupBy } from '../util/collections.js';
import { composeAccents } from '../util/glob.js';
import { hashOf } from '../util/hash.js';
import { type Data, identityOf, isScalar } from './data.js';
import type { Finding } from './finding.js';

interface FaultParts {
  readonly code: string;
  readonly rule: string | null;
  /** What the rule asks for: a title, a phrase, a bound, an expression. */
  readonly target: string;
  /** Without the indexes of lists. */
  readonly path: string;
  /** The offending value. A list or an object is ignored, since any edit inside would change the fingerprint. */
  readonly value: Data | undefined;
}

/** What a fingerprint holds besides the file. Neither the line nor the wording, so that it outlasts edits to the file. */
export function faultTextOf({ code, rule, target, path, value }: FaultParts): string {
  const scalar = value === undefined || !isScalar(value) ? '' : identityOf(value);
  return JSON.stringify([code, rule, target, path, scalar]);
}

/** `file` is from the root. */
export function fingerprintOf(file: string, faultText: string): string {
  return hashOf(`[${JSON.stringify(composeAccents(file))},${faultText.slice(1)}`);
}

/** Numbers the findings that share a file and a fingerprint, from 1, in the order of their positions. */
export function occurrencesOf(findings: readonly Finding[]): Map<Finding, number> {
  const inOrder = findings.toSorted((a, b) => a.line - b.line || a.column - b.column);
  const groups = [...groupBy(inOrder, keyOf).values()];
  return new Map(groups.flatMap((group) => group.map((finding, index) => [finding, index + 1] as const)));
}

/** The findings that `before` lacks. Among equal findings, the last in the file count as new. */
export function newFindings(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const [known, occurrences] = [groupBy(before, keyOf), occurrencesOf(after)];
  return after.filter((finding) => (occurrences.get(finding) as number) > (known.get(keyOf(finding))?.length ?? 0));
}

/** Two roots may each have a file of the same name, and so the same fingerprint. */
function keyOf({ file, fingerprint }: Finding): string {
  return `${fingerprint} ${file}`;
}
