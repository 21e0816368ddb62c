import type { RecordPairing, Scope } from '../expressions/scope.js';
import type { Data, Key } from '../model/data.js';
import type { Edit, Finding } from '../model/finding.js';
import type { Mutant } from '../model/mutant.js';
import type { Path } from '../model/path.js';
import type { Place } from '../model/place.js';
import type { Reads } from '../model/reads.js';
import type { SkipCause } from '../model/skip.js';
import type { Value } from '../model/value.js';
import type { Glob } from '../util/glob.js';
import type { FirstOccurrence } from './logic/first-occurrences.js';

/** The basic ways in which a field can be wrong. A field gets one finding, for the first fault that applies. */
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
  /** A count that is out of bounds. Keeps two findings on one place apart, but is no part of the fingerprint. */
  readonly count?: number;
  readonly fault?: Fault;
  /** The violation is dropped if the entry lists `place` as nullable. */
  readonly unlessNullable?: boolean;
  /** The fields concerned, if narrower than `place`. */
  readonly covers?: readonly Place[];
  /** The files reported as missing, from the folder at `place`. */
  readonly coversFiles?: Glob;
  /** A finding on this other field is taken for the cause, and hides the violation. */
  readonly causedBy?: Place;
  /** The files that could have caused the violation, if fewer than all that the rule read. */
  readonly reads?: Reads;
  /** The broken parts of a rule that has several clauses. */
  readonly parts?: readonly unknown[];
  /** An uncertain violation is a warning, whatever the severity of the block. */
  readonly isWarning?: boolean | undefined;
  /** The other of two values that clash. The finding moves there if that value is the new one. */
  readonly twin?: Twin;
  /** An id for each lost record or line that the violation stands for. */
  readonly lossIds?: readonly string[];
  /** Set where the right value is certain. */
  readonly fix?: Remedy | undefined;
}

export type Twin = Pick<Finding, 'file' | 'line' | 'path' | 'message'>;

/** A record that the earlier version has, and today's lacks. */
export interface GoneRecord {
  readonly earlier: Scope;
  /** The same in every version of the file. */
  readonly id: string;
  /** What messages call the record: `id 7`, `section "Goal"`. */
  readonly name: string;
  /** The record is known only by its whole value, so it may have been edited. */
  readonly isKnownByValue: boolean;
  /** Keeps the rules on the record's own lists from reporting the same loss. */
  markReported(): void;
}

/** The records that one block runs on together, in both versions. Each method may throw a SkipRule. */
export interface Lineage extends RecordPairing {
  /** Today's records, with those that a `when` or a `where` leaves out. */
  readonly today: readonly Scope[];
  /** How many more of today's records cannot be read. */
  readonly unreadable: number;
  /** False while a file that is read in parts has more rows to come. */
  readonly isComplete: boolean;
  /** The same in every version of the file. */
  readonly id: string;
  /** As `id`, for one of the records. */
  idOf(scope: Scope): string;
  /** Whether the records are rows or elements, whose order has a meaning. */
  readonly isSequence: boolean;
  /** The gone records that the block's conditions apply to. `skip` is told of those that cannot be judged. */
  gone(skip: (cause: SkipCause) => void): GoneRecord[];
  /** The earlier records that the block's conditions apply to, read as they are needed. */
  earlierRecords(): Iterable<Value>;
  /** Set under a `key` on whole files. Finds the key in another file that has the first claim to it. */
  readonly ownerOfKey: (() => FirstOccurrence | undefined) | undefined;
}

export interface Remedy {
  /** The values that the fix was worked out from. Undefined if there are too many to list. */
  readonly inputs: readonly Value[] | undefined;
  /** Undefined if the value cannot be written safely. */
  edit(): Edit | undefined;
}

/** One record, as a directive sees it. */
export interface RuleContext {
  readonly scope: Scope;
  /** Whether the record is one of several: under `each`, or in a format that can hold rows. */
  readonly hasPeers: boolean;
  /** Set in an entry that has a `key`, or looks at the earlier version. */
  readonly lineage: Lineage | undefined;
  report(violation: Violation): void;
  /** Records that a part of the record is left unchecked. To skip the rest of the rule, throw a SkipRule. */
  skip(cause: SkipCause): void;
  /** Runs part of a rule. A failure to evaluate is reported, at `place` by default, and the rule goes on. */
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
  /** The subject of the clause: a path, a title, an expression. */
  readonly target: string;
  /** Picks this clause among a violation's `parts`. If unset, every violation with the same `code` counts. */
  readonly part?: string | ((part: unknown, parts: readonly unknown[]) => boolean);
  /** The clause's path within the rule's setting. */
  readonly keys?: readonly Key[];
  /** The clause has no effect unless this field is present. */
  readonly needs?: Path;
  /** Why the clause can never fire, if the rule alone shows that. */
  readonly whyImpossible?: string;
  /** For `explain`: a count, or a result with its inputs. */
  working?(at: At): readonly string[];
  /** `explain` shows all lines of `working`, even beside findings. */
  readonly showsAllWorking?: boolean;
  mutants(at: At): Iterable<Mutant>;
  /** Signs of how far the rule got. A mutant that brings a new sign is mutated further. */
  progress?(at: At): readonly string[];
}
