import type { Place } from '../../model/place.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import type { Section } from '../../prose/section.js';
import type { Occurrence, Sources } from './sources.js';

/** Something in the prose that needs a source. */
export interface Claim {
  readonly place: Place;
  /** As written in the prose. */
  readonly text: string;
  /** What messages call the claim, if not the `noun` of its kind. */
  readonly noun?: string;
  /** Set if the claim's own sentence settles the matter. */
  readonly verdict?: OwnVerdict | undefined;
}

/** What follows from other claims of the same sentence, as long as those are in the sources. */
export interface OwnVerdict {
  readonly premises: readonly Claim[];
  readonly holds: boolean;
  /** The whole message if the claim does not hold, and otherwise the working. */
  readonly text: string;
}

/** What in the sources bears a claim out. */
export interface Support extends Occurrence {
  /** Set for a figure that is calculated. */
  readonly working?: string;
  /** The sources would bear out almost any such claim. */
  readonly isByChance?: boolean | undefined;
}

export type OccurrenceFilter = (occurrence: Occurrence) => boolean;

/** The sources, read once, so that each claim takes one lookup. */
export interface SourceIndex<Kind extends Claim> {
  find(claim: Kind, isEligible: OccurrenceFilter): Support | undefined;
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
  index(sources: Pick<Sources, 'leaves' | 'values' | 'keys'>, decimal: DecimalMark): SourceIndex<Kind>;
  /** Sentences with a claim that no source is likely to back. */
  readonly inventedClaims: readonly string[];
}
