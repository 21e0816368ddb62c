import type { Place } from '../../model/place.js';
import type { Value } from '../../model/value.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import type { Section } from '../../prose/section.js';
import type { Occurrence } from './sources.js';

/** Something in the prose that needs a source. */
export interface Claim {
  readonly place: Place;
  /** As it is written. */
  readonly text: string;
}

export type Filter = (occurrence: Occurrence) => boolean;

/** The sources, read once, so that each claim takes one lookup. */
export interface SourceIndex<Kind extends Claim> {
  find(claim: Kind, counts: Filter): Occurrence | undefined;
  /** What comes closest to a claim that is not found, as a message quotes it. */
  nearest(claim: Kind, counts: Filter): NearMiss | undefined;
}

export interface NearMiss {
  readonly text: string;
  readonly occurrence: Occurrence;
  /** Lower is nearer. It picks among the near misses of several indexes. */
  readonly distance: number;
}

/** One key of `grounded`. */
export interface ClaimKind<Kind extends Claim> {
  readonly key: string;
  /** What messages call one claim. */
  readonly noun: string;
  /** Leads from a claim to what comes closest to it. */
  readonly nearestLead: string;
  readonly advice: string;
  /** For the brief. `sources` is their expression. */
  instruction(sources: string): string;
  claimsIn(section: Section, decimal: DecimalMark): Kind[];
  index(leaves: readonly Value[], decimal: DecimalMark): SourceIndex<Kind>;
  /** Sentences with a claim that no source is likely to back. */
  readonly inventions: readonly string[];
}
