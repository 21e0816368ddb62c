import type { Labels } from '../contract/contract.js';
import type { Fault, Violation } from '../directives/directive.js';
import { Document } from '../documents/document.js';
import type { Finding } from '../model/finding.js';
import type { Place } from '../model/place.js';
import type { Reads } from '../model/reads.js';

/** A finding before it is weighed against the others. It holds ids and no places, so that its file can be let go and it can pass between threads. */
export interface Observation {
  /** Its `file` is from the root. */
  readonly finding: Finding;
  /** Why the rule applied, to be added to the message. */
  readonly condition?: string;
  /** The id of what it is about, then the ids of everything holding that. */
  readonly subject: readonly string[];
  /** The same for the other fields that may be to blame. */
  readonly causes: readonly (readonly string[])[];
  /** The ids of the fields and sections that it speaks for, if a rule fails to read them. */
  readonly covers: readonly string[];
  readonly fault?: Fault;
  /** A glob, from the finding's folder. */
  readonly coversFiles?: string;
  readonly missingFile?: string;
  readonly sourceLine?: string;
  /** The other files whose change could have caused it. */
  readonly reads: Reads;
}

export type FindingLabels = Pick<Labels, 'id' | 'hint' | 'severity'>;

export function idsOf(place: Place): string[] {
  return [place.id, ...place.holderIds];
}

/** `shownAt` is where it lands, if not at the place that it is about. */
export function observe(
  violation: Violation,
  labels: FindingLabels,
  keepsSource: boolean,
  shownAt = violation.place,
): Observation {
  const { code, place, message, fault, covers, coversFiles, causedBy } = violation;
  const { origin, position, path } = shownAt;
  // A complaint about the record as a whole explains nothing about its fields, unless it is no record at all.
  const covered = covers ?? (place.holder || fault ? [place] : []);
  return {
    finding: {
      file: origin.path,
      ...position,
      path,
      code,
      rule: labels.id,
      severity: labels.severity,
      message,
      hint: labels.hint,
    },
    subject: idsOf(place),
    causes: causedBy ? [idsOf(causedBy)] : [],
    covers: covered.map(({ id }) => id),
    fault,
    coversFiles: coversFiles?.text,
    reads: violation.reads ?? [],
    sourceLine: keepsSource && origin instanceof Document ? origin.lines.textOf(position.line) : undefined,
  };
}
