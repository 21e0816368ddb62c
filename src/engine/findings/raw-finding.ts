import type { Labels } from '../../contract/contract.js';
import type { Fault, Twin, Violation } from '../../directives/context.js';
import { Document } from '../../documents/document.js';
import type { Finding } from '../../model/finding.js';
import { faultTextOf, fingerprintOf } from '../../model/fingerprint.js';
import type { Place } from '../../model/place.js';
import type { Reads } from '../../model/reads.js';
import type { ProposedFix } from '../fix/proposed.js';

/** A finding before merging. Ids stand for places, so that documents can be freed and findings can cross threads. */
export interface RawFinding {
  /** `finding.file` is relative to the root. */
  readonly finding: Finding;
  /** With the fingerprint, the position tells whether two findings are the same. */
  readonly position: string;
  /** With this, the fingerprint can be worked out for a path that the file had earlier. */
  readonly faultText: string;
  /** Under a `key`, a hash that tells the finding's record from the others in its file. */
  readonly record?: string;
  readonly twin?: Twin | undefined;
  /** Why the rule applied, to be added to the message. */
  readonly condition?: string;
  /** The id of the finding's place, then the ids of the places that hold it. */
  readonly placeIds: readonly string[];
  /** Like `placeIds`, for each other field that may be to blame. */
  readonly causes: readonly (readonly string[])[];
  /** The ids of the fields and sections that the finding accounts for. A failure to read them is not reported. */
  readonly covers: readonly string[];
  readonly fault?: Fault;
  /** Whether the finding is about a cell of a Markdown table. */
  readonly isInTable: boolean;
  /** The missing files that the finding accounts for, as a glob from the finding's folder. */
  readonly coversFiles?: string;
  readonly missingFile?: string;
  readonly sourceLine?: string;
  /** The fault keeps every rule off the file, so a baseline accepts the finding only while the file is unchanged. */
  readonly disablesFile?: boolean;
  /** The other files whose change could have caused the finding. */
  readonly reads: Reads;
  /** Safe only if no input of the fix has a finding that stays. See `safeFixes`. */
  readonly fix?: ProposedFix | undefined;
}

export type FindingLabels = Pick<Labels, 'id' | 'hint' | 'severity'>;

export function idsOf(place: Place): string[] {
  return [place.id, ...place.holderIds];
}

/** `shownAt` is where the finding is reported, if that is not the place that it is about. */
export function toRawFinding(
  violation: Violation,
  labels: FindingLabels,
  keepsSource: boolean,
  reads: Reads = [],
  shownAt = violation.place,
): RawFinding {
  const { code, place, message, target = '', value, count, fault, covers, coversFiles, causedBy } = violation;
  const { origin, span, path } = shownAt;
  const [start, end] = [origin.positionAt(span.start), origin.positionAt(span.end)];
  const location = origin.locationOf?.(span);
  const stablePath = (shownAt === place ? '' : place.origin.path) + place.stablePath;
  // Prose can be reached through several sections, so only its span is the same by every route.
  const position = place.field ? place.id : `${place.origin.path} ${place.offset} ${path}`;
  // A finding on the whole record does not account for its fields, unless the record is missing or of the wrong type.
  const covered = covers ?? (place.holder || fault ? [place] : []);
  const faultText = faultTextOf({ code, rule: labels.id, target, path: stablePath, value });
  return {
    finding: {
      file: origin.path,
      line: start.line,
      column: start.column,
      endLine: end.line,
      endColumn: end.column,
      ...(location && { location }),
      path,
      code,
      rule: labels.id,
      severity: violation.isWarning ? 'warning' : labels.severity,
      message,
      hint: labels.hint,
      fingerprint: fingerprintOf(origin.path, faultText),
    },
    faultText,
    twin: shownAt === place ? violation.twin : undefined,
    position: `${position} ${count}`,
    placeIds: idsOf(place),
    causes: causedBy ? [idsOf(causedBy)] : [],
    covers: covered.map(({ id }) => id),
    fault,
    isInTable: place.isCell && !place.field,
    coversFiles: coversFiles?.text,
    reads,
    sourceLine: keepsSource && origin instanceof Document ? origin.fileLines.textOf(start.line) : undefined,
  };
}
