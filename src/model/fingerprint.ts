import { groupBy } from '../util/collections.js';
import { composeAccents } from '../util/glob.js';
import { hashOf } from '../util/hash.js';
import { type Data, identityOf, isScalar } from './data.js';
import type { Finding } from './finding.js';

interface FingerprintParts {
  /** From the root. */
  readonly file: string;
  readonly code: string;
  readonly rule: string | null;
  /** What the rule asks for: a title, a phrase, a bound, an expression. */
  readonly target: string;
  /** Without the indexes of lists. */
  readonly path: string;
  /** The offending value. A list or an object is ignored, since any edit inside would change the fingerprint. */
  readonly value: Data | undefined;
}

/** Uses neither the line nor the wording, so that a fault is still recognised after the file is edited. */
export function fingerprintOf({ file, code, rule, target, path, value }: FingerprintParts): string {
  const scalar = value === undefined || !isScalar(value) ? '' : identityOf(value);
  return hashOf(JSON.stringify([composeAccents(file), code, rule, target, path, scalar]));
}

/** Numbers the findings that share a file and a fingerprint, from 1, in the order of their positions. */
export function occurrencesOf(findings: readonly Finding[]): Map<Finding, number> {
  const inOrder = findings.toSorted((a, b) => a.line - b.line || a.column - b.column);
  const groups = [...groupBy(inOrder, keyOf).values()];
  return new Map(groups.flatMap((group) => group.map((finding, index) => [finding, index + 1] as const)));
}

/** The findings beyond the known count of each fingerprint. Among equal findings, the last in the file count as new. */
export function findingsBeyond(findings: readonly Finding[], knownCount: (finding: Finding) => number): Finding[] {
  const occurrences = occurrencesOf(findings);
  return findings.filter((finding) => (occurrences.get(finding) as number) > knownCount(finding));
}

export function newFindings(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const known = groupBy(before, keyOf);
  return findingsBeyond(after, (finding) => known.get(keyOf(finding))?.length ?? 0);
}

/** Two roots may each have a file of the same name, and so the same fingerprint. */
function keyOf({ file, fingerprint }: Finding): string {
  return `${fingerprint} ${file}`;
}
