import type { Scope } from '../expressions/scope.js';
import type { Data, Key } from '../model/data.js';
import type { Edit } from '../model/finding.js';
import type { Mutant } from '../model/mutant.js';
import type { Path } from '../model/path.js';
import type { Place } from '../model/place.js';
import type { Reads } from '../model/reads.js';
import type { SkipCause } from '../model/skip.js';
import type { Value } from '../model/value.js';
import type { Glob } from '../util/glob.js';

/** The basic ways in which a field can be wrong. Such a field gets one finding, for the first of these that applies. */
export const FAULTS = ['forbidden', 'missing', 'null', 'type'] as const;
export type Fault = (typeof FAULTS)[number];

/** What a directive found. The engine adds the severity, id and hint, and works out the range. */
export interface Violation {
  readonly code: string;
  readonly place: Place;
  readonly message: string;
  /** For the fingerprint: what the rule asks for, such as a phrase or a bound, where the place does not say. */
  readonly target?: string;
  /** For the fingerprint: the offending value. */
  readonly value?: Data | undefined;
  /** A count that is out of bounds. It keeps two findings on one place apart, and is no part of the fingerprint. */
  readonly count?: number;
  readonly fault?: Fault;
  /** It is dropped if the entry lists its place as nullable. */
  readonly unlessNullable?: boolean;
  /** The fields that it is about, where that is not all of `place`. */
  readonly covers?: readonly Place[];
  /** The files that it reports as missing, from the folder at `place`. */
  readonly coversFiles?: Glob;
  /** If this other field has a finding of its own, that is the cause and this one is dropped. */
  readonly causedBy?: Place;
  /** The files that could have caused it, where those are fewer than all that the rule read. */
  readonly reads?: Reads;
  /** Which parts of the rule it breaks, where the rule has several clauses. */
  readonly parts?: readonly unknown[];
  /** It is not certain, and so is a warning whatever the severity of its block. */
  readonly isWarning?: boolean | undefined;
  /** Set where the right value is certain. */
  readonly fix?: Remedy | undefined;
}

export interface Remedy {
  /** The values that the right one was worked out from. Undefined if they are too many to list. */
  readonly inputs: readonly Value[] | undefined;
  /** Undefined if the value cannot be written safely. */
  edit(): Edit | undefined;
}

/** One record, as a directive sees it. */
export interface RuleContext {
  readonly scope: Scope;
  /** Whether the record is one of several: under `each`, or in a format that can hold rows. */
  readonly hasPeers: boolean;
  report(violation: Violation): void;
  /** Says that the rule leaves a part of the record unchecked. To leave all the rest, throw a SkipRule. */
  skip(cause: SkipCause): void;
  /** Runs part of a rule. If that part cannot be evaluated, it is reported, at `place` by default, and the rest goes on. */
  attempt(run: () => void, place?: Place): void;
  /** State that one rule keeps across the elements of the nearest `each`. */
  memory<State>(rule: object, create: () => State): State;
  /** The ids of the places that the entry lists as nullable. Complete only once the whole entry has run. */
  readonly nullable: Set<string>;
  atEndOfEntry(run: () => void): void;
}

/** A single rule, such as one key or one bound, with the changes that should break it. */
export interface Clause<At = RuleContext> {
  readonly code: string;
  /** What it is about: a path, a title, an expression. */
  readonly target: string;
  /** Picks this clause among a violation's `parts`. Without it, every violation of its code counts. */
  readonly part?: string | ((part: unknown, parts: readonly unknown[]) => boolean);
  /** Its path within the rule's own setting. */
  readonly keys?: readonly Key[];
  /** The field that must be there for it to have any effect. */
  readonly needs?: Path;
  /** Why it can never fire, where that is plain from the rule alone. */
  readonly whyImpossible?: string;
  /** For `explain`: a count, or a result with its inputs. */
  working?(at: At): readonly string[];
  /** `explain` shows its working in full, and beside its findings. */
  readonly listsAll?: boolean;
  mutants(at: At): Iterable<Mutant>;
  /** Signs of how far the rule got. A mutant that brings a new sign is mutated further. */
  progress?(at: At): readonly string[];
}
