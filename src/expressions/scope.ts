import type { Document } from '../documents/document.js';
import { folderOf } from '../files/paths.js';
import type { Tree, TreeEntry } from '../files/tree.js';
import type { Format } from '../formats/format.js';
import type { Stage } from '../model/finding.js';
import type { Limits } from '../model/limits.js';
import type { Place, Problem } from '../model/place.js';
import { EARLIER_VERSION, type Reads } from '../model/reads.js';
import { NO_EARLIER, SkipRule } from '../model/skip.js';
import { Value } from '../model/value.js';
import type { MemoryWatch } from '../util/memory.js';
import type { Corrections } from './corrections.js';
import type { Inputs } from './inputs.js';
import type { Binding, Node } from './syntax.js';
import type { Trace } from './trace.js';

/** A cached result of an evaluation. */
export interface CachedResult {
  readonly result: Value | Error;
  readonly trace: Trace;
  /** `Corrections.clock` at the evaluation. */
  readonly time: number;
  /** The values of the node's dependencies at that time. */
  readonly inputs: readonly unknown[];
  readonly reads: Reads;
}

/** As `CachedResult`, for the first pass. `value` is undefined if the first pass could not decide. */
export interface PlainResult extends Pick<CachedResult, 'time' | 'inputs'> {
  value: Value | undefined;
}

/** What all the rules of one run share. */
export interface Environment {
  readonly inputs: Inputs;
  /** Whether findings come with a fix, and traces keep the values that a fix needs. */
  readonly findsFixes: boolean;
  readonly stage: Stage;
  readonly limits: Limits;
  readonly tree: Tree;
  readonly corrections: Corrections;
  readonly memory: MemoryWatch;
  readonly remembered: Map<Node, CachedResult>;
  readonly plainResults: Map<object, PlainResult>;
  /** Whether traces keep every value, and not only what a finding needs. */
  readonly keepsValues: boolean;
  /** The files that the running rule has read. */
  reads: Reads;
  /** The broken tables and embedded data that the running rule has met. */
  readonly problems: Set<readonly Problem[]>;
  /** Reads a file or folder. The run reports a file that does not parse. */
  open(entry: TreeEntry, format?: Format): Document;
  /** As `open`, but a text file, whose record is always empty, is read only if its body is asked for. */
  openLazily(entry: TreeEntry): Document;
  /** False for a file or folder that is ignored, in a fixture, or under another contract. */
  governs(entry: TreeEntry): boolean;
  /** True for what is never checked: the contract itself, the fixtures, `node_modules`. */
  isLeftOut(entry: TreeEntry): boolean;
}

/** The values of one block's `let` on one record. */
export interface LetFrame {
  readonly owner: object;
  readonly values: Map<Binding, CachedResult>;
  readonly scope: () => Scope;
  readonly outer: LetFrame | undefined;
}

/** Where a record stands in the list that `each` walks. */
export interface Walk {
  readonly elements: readonly Value[];
  readonly index: number;
  readonly key: string | undefined;
  /** The number of rows before `elements`, in a file that is read a part at a time. */
  readonly skipped?: number | undefined;
}

/** A record, and what the names in an expression mean there. */
export interface Scope {
  readonly environment: Environment;
  readonly record: Value;
  /** The record's place, or that of the nearest enclosing record that has one. */
  readonly place: Place;
  /** The file or folder that `$file`, `$root`, `$body` and `read` refer to. */
  readonly file: Document;
  readonly parent?: Value;
  readonly walk?: Walk;
  readonly lets?: LetFrame;
  /** Set in an entry that has a `key`, or looks at the earlier version. */
  readonly pairing?: RecordPairing | undefined;
}

/** Pairs the records of one list with their earlier versions. */
export interface RecordPairing {
  /** The file has the same bytes as before, and the records come from that file alone. */
  readonly isUnchanged: boolean;
  /** Undefined for a new record. Throws a SkipRule or an Unevaluable if that cannot be told. */
  earlierOf(scope: Scope): Scope | undefined;
  /** Whether any value differs between the files of the two records. */
  hasFileChanged(earlier: Scope, scope: Scope): boolean;
  /** The values of each `key` that leads to the record within its file. Empty if there is none. */
  keysOf(scope: Scope): string;
}

/** The earlier version of the scope's record, or undefined if the record is new. */
export function earlierScopeOf(scope: Scope): Scope | undefined {
  if (!scope.pairing) throw new SkipRule(NO_EARLIER);
  scope.environment.reads.push(EARLIER_VERSION);
  return scope.pairing.earlierOf(scope);
}

export function scopeOfDocument(environment: Environment, file: Document): Scope {
  return {
    environment,
    file,
    record: file.record,
    place: file.place,
    parent: undefined,
    walk: undefined,
    lets: undefined,
    pairing: undefined,
  };
}

/** The scope of one element of a list that is walked from `outer`. */
export function scopeOfElement(outer: Scope, record: Value, walk?: Walk, file = outer.file): Scope {
  const { environment, lets } = outer;
  environment.memory.step();
  const place = record.place ?? outer.place;
  return { environment, file, record, place, parent: outer.record, walk, lets, pairing: undefined };
}

export function withLets(outer: Scope, owner: object): Scope {
  const { environment, file, record, place, parent, walk, pairing } = outer;
  const lets: LetFrame = { owner, values: new Map(), scope: () => scope, outer: outer.lets };
  const scope: Scope = { environment, file, record, place, parent, walk, lets, pairing };
  return scope;
}

/** Subclasses of `Value` work out their members on demand, which may report a finding or skip the rule. */
export function hasPlainRecord({ record }: Scope): boolean {
  return record.constructor === Value;
}

/** The folder from which the scope's relative paths start. */
export function folderOfScope({ file }: Scope): string {
  return file.isFolder ? file.path : folderOf(file.path);
}

/** One evaluation under way. */
export interface Frame {
  readonly scope: Scope;
  readonly trace: Trace;
  readonly parameters: Value[];
  /** Inside a lambda, where the values read are too many to show in a message. */
  readonly isQuiet: boolean;
}

/** `soft` turns an absent field, section or file into null. */
export type Evaluate = (node: Node, frame: Frame, soft?: boolean) => Value;
