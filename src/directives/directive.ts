import type { Scope } from '../expressions/scope.js';
import type { Names } from '../expressions/syntax.js';
import type { Key } from '../model/data.js';
import type { Code } from '../model/finding.js';
import type { Glob } from '../model/glob.js';
import type { Mutant } from '../model/mutant.js';
import type { Path } from '../model/path.js';
import type { Place } from '../model/place.js';
import type { Reads } from '../model/reads.js';
import type { Setting } from './setting.js';
import type { SchemaCompiler } from './shape/schema/compile.js';

/** What is basically wrong with a field. Such a field gets one finding, for the first of these that applies. */
export const FAULTS = ['forbidden', 'missing', 'null', 'type'] as const;
export type Fault = (typeof FAULTS)[number];

/** What a directive found. The engine adds the severity, id and hint, and works out the line. */
export interface Violation {
  readonly code: Code;
  readonly place: Place;
  readonly message: string;
  readonly fault?: Fault;
  /** The fields that it is about, where that is not all of `place`. */
  readonly covers?: readonly Place[];
  /** The files that it reports as missing, from the folder at `place`. */
  readonly coversFiles?: Glob;
  /** A field whose own fault would explain this one away. */
  readonly causedBy?: Place;
  /** The files that bear on it, where those are fewer than all that the rule read. */
  readonly reads?: Reads;
  /** Which parts of the rule it breaks, where the rule has several clauses. */
  readonly parts?: readonly unknown[];
}

/** One record, as a directive sees it. */
export interface Site {
  readonly scope: Scope;
  /** Whether the record is one of several: under `each`, or in a format that can hold rows. */
  readonly hasPeers: boolean;
  report(violation: Violation): void;
  /** Runs part of a rule, so that the rest goes on if it cannot be evaluated. `place` takes the blame if no field does. */
  attempt(run: () => void, place?: Place): void;
  /** State that one rule keeps across the elements of the nearest `each`. */
  memory<State>(rule: object, create: () => State): State;
  /** The ids of the places that the entry lists as nullable. Complete only at its end. */
  readonly nullable: Set<string>;
  atEndOfEntry(run: () => void): void;
}

/** What a directive may know of its surroundings in the contract. The sets fill up as the entry is read. */
export interface Surroundings {
  readonly block: Setting;
  readonly names: Names;
  readonly schemas: SchemaCompiler;
  /** The keys of the record that this block names. */
  readonly blockKeys: ReadonlySet<string>;
  /** Every key that the entry names, at any depth. */
  readonly entryKeys: ReadonlySet<string>;
  /** The globs of every `contains` in the entry. */
  readonly entryContains: Glob[];
}

/** A single rule, such as one key or one bound, with the changes that should break it where it applies. */
export interface Clause<At = Site> {
  readonly code: Code;
  /** What it is about: a path, a title, an expression. */
  readonly target: string;
  /** Of the violation's `parts`, the one that is this clause. Without it, any violation of its code is. */
  readonly part?: string | ((part: unknown, parts: readonly unknown[]) => boolean);
  /** The way to it from the rule's own setting. */
  readonly keys?: readonly Key[];
  /** The field that must be there for it to have any effect. */
  readonly needs?: Path;
  /** Why it can never fire, where that is plain from the rule alone. */
  readonly excuse?: string;
  /** What it finds there, for `explain`: a count, or a result with its inputs. */
  working?(at: At): readonly string[];
  mutants(at: At): Iterable<Mutant>;
  /** How far the rule got. A mutant that shows something new here is worth mutating again. */
  progress?(at: At): readonly string[];
}

interface Traits {
  readonly key: string;
  /** Other keys of the block that belong to it. */
  readonly companions?: readonly string[];
  readonly onlyForFolders?: boolean;
  /** It looks at files that no expression names. */
  readonly readsAnywhere?: boolean;
  /** It finds nothing, but changes what other directives find. */
  readonly onlyPermits?: boolean;
}

interface Definition<Spec> extends Traits {
  /** One spec for each single rule in the setting. */
  parse(setting: Setting, surroundings: Surroundings): Spec[];
  check(spec: Spec, site: Site): void;
  /** Its rules as instructions for whoever writes the file: sentences in Markdown. */
  describe(specs: readonly Spec[]): string[];
  /** What `mutate` must prove of the rule. */
  clauses(spec: Spec): Clause[];
  /** The fields that the rule names. */
  fields?(spec: Spec): readonly Path[];
}

export interface Rule {
  readonly fields: readonly Path[];
  /** The way to its setting from the top of the contract. */
  readonly keys: readonly Key[];
  check(site: Site): void;
  clauses(): Clause[];
}

export interface CompiledDirective {
  readonly key: string;
  readonly rules: readonly Rule[];
  readonly onlyPermits: boolean;
  describe(): string[];
}

export interface Directive extends Traits {
  compile(setting: Setting, surroundings: Surroundings): CompiledDirective;
}

export function defineDirective<Spec>({
  parse,
  check,
  describe,
  clauses,
  fields,
  ...traits
}: Definition<Spec>): Directive {
  return {
    ...traits,
    compile(setting, surroundings) {
      const specs = parse(setting, surroundings);
      const members = setting.memberKeys;
      return {
        rules: specs.map((spec, index) => ({
          fields: fields?.(spec) ?? [],
          keys: members.length === specs.length ? [...setting.keys, members[index] as Key] : setting.keys,
          check: (site) => check(spec, site),
          clauses: () => clauses(spec),
        })),
        key: traits.key,
        onlyPermits: traits.onlyPermits === true,
        describe: () => describe(specs),
      };
    },
  };
}
