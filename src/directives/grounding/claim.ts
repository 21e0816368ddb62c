import type { Place } from '../../model/place.js';
import type { Value } from '../../model/value.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import type { Section } from '../../prose/section.js';
import type { Occurrence } from './sources.js';

/** Something in the prose that needs a source. */
export interface Claim {
  readonly place: Place;
  /** As written in the prose. */
  readonly text: string;
}

export type OccurrenceFilter = (occurrence: Occurrence) => boolean;

/** The sources, read once, so that each claim takes one lookup. */
export interface SourceIndex<Kind extends Claim> {
  find(claim: Kind, isEligible: OccurrenceFilter): Occurrence | undefined;
  /** The closest match for a claim that `find` misses. */
  nearest(claim: Kind, isEligible: OccurrenceFilter): NearMiss | undefined;
}

export interface NearMiss {
  readonly text: string;
  readonly occurrence: Occurrence;
  /** Lower is nearer. Used to pick among the near misses of several indexes. */
  readonly distance: number;
}

/** One key of `grounded`. */
export interface ClaimKind<Kind extends Claim> {
  readonly key: string;
  /** What messages call one claim. */
  readonly noun: string;
  /** The words before a near miss in a message. */
  readonly nearMissPrefix: string;
  readonly advice: string;
  /** The sentence for the brief. `sources` names the sources. */
  instruction(sources: string): string;
  claimsIn(section: Section, decimal: DecimalMark): Kind[];
  index(leaves: readonly Value[], decimal: DecimalMark): SourceIndex<Kind>;
  /** Sentences with a claim that no source is likely to back. */
  readonly inventedClaims: readonly string[];
}
