import { dirname, join } from 'node:path';
import type { Bounds } from '../directives/bounds.js';
import type { CompiledDirective } from '../directives/directive.js';
import type { AtPath } from '../directives/forms.js';
import type { CellType } from '../documents/cells.js';
import type { Document } from '../documents/document.js';
import type { Binding, Expression } from '../expressions/syntax.js';
import { nameOf } from '../files/paths.js';
import type { Format, Reading } from '../formats/format.js';
import type { Data, Key } from '../model/data.js';
import type { Severity, Stage } from '../model/finding.js';
import type { Limits } from '../model/limits.js';
import type { Path } from '../model/path.js';
import type { Value } from '../model/value.js';
import type { DecimalMark } from '../numbers/grammar.js';
import type { Setting } from '../settings/setting.js';
import type { Glob } from '../util/glob.js';
import { BASELINE_NAME } from './names.js';
import type { TranscriptUse } from './transcript-use.js';

/** What a block puts on its findings. Nested blocks inherit these labels. */
export interface Labels {
  readonly id: string | null;
  readonly hint: string | null;
  readonly severity: Severity;
  readonly stage: Stage;
}

export const NO_LABELS: Labels = { id: null, hint: null, severity: 'error', stage: 'write' };

export type Condition = { readonly expression: Expression } | { readonly fields: readonly AtPath<readonly Data[]>[] };

export interface Block extends Labels {
  /** The contract file that has the block, and the keys that lead to the block in that file. */
  readonly file: string | undefined;
  readonly keys: readonly Key[];
  readonly description: string | undefined;
  readonly when: Condition | undefined;
  readonly each: Expression | undefined;
  readonly where: Expression | undefined;
  readonly count: Bounds | undefined;
  readonly lets: readonly Binding[];
  readonly key: Expression | undefined;
  readonly directives: readonly CompiledDirective[];
  /** The expressions in the block's `let` and directives. */
  readonly expressions: readonly Expression[];
  readonly blocks: readonly Block[];
  /** The cells that the block's `types` declare. */
  readonly cellTypes: readonly CellType[];
  /** Set only at the top of an entry or of `answer`. */
  readonly format: Format | undefined;
  /** A call that breaks the block is put to the person. */
  readonly asks: boolean;
  readonly decimal: DecimalMark | undefined;
  /** Whether the rules might read the record outside the block's `each`, through `$parent` or an outer `let`. */
  readonly seesOuterRecord: boolean;
  /** Whether the block or a nested block has anything to do at the `write` stage. */
  readonly mattersAtWrite: boolean;
  /** Whether the block or a nested block has a `key`, or looks at the earlier version. */
  readonly pairsRecords: boolean;
  /** Whether the block or a nested block has a rule on records that are gone. */
  readonly checksLosses: boolean;
}

export interface Entry extends Reading {
  readonly glob: Glob;
  /** The other files that the entry's rules could read. See `readsOf`. */
  readonly reads: readonly string[];
  readonly block: Block;
}

/** The last glob that matches a path decides. */
export type GlobList = readonly { readonly glob: Glob; readonly isNegated: boolean }[];

export interface HookSettings {
  readonly brief: boolean;
  readonly scope: 'file' | 'folder';
  readonly repairs: number;
  readonly protect: boolean;
  readonly fix: boolean;
}

export interface ToolSettings {
  /** Names, in which `*` stands for any text. Undefined allows all. */
  readonly allow: readonly string[] | undefined;
  readonly write: GlobList | undefined;
  readonly rules: readonly Block[];
  readonly redact: readonly RegExp[];
  /** The paths that are removed from every tool result. */
  readonly drop: readonly Path[];
}

/** What the agent may spend in one turn. */
export interface Budget {
  readonly toolCalls?: number | undefined;
  readonly turns?: number | undefined;
  readonly seconds?: number | undefined;
}

/** Each limit of a budget, and what it counts. */
export const BUDGET_UNITS = [
  ['toolCalls', 'tool call'],
  ['turns', 'model turn'],
  ['seconds', 'second'],
] as const;

export interface Measure {
  readonly glob: Glob;
  readonly name: string;
  readonly expression: Expression;
}

export interface Contract {
  /** Absolute. */
  readonly file: string;
  /** The absolute paths of all the contracts that this contract extends, directly or not. */
  readonly extended: readonly string[];
  readonly files: readonly Entry[];
  readonly folders: readonly Entry[];
  readonly constants: ReadonlyMap<string, Value>;
  /** Absolute. */
  readonly schemaFiles: readonly string[];
  readonly ignore: GlobList;
  /** Whether what `.gitignore` files name is ignored too. */
  readonly gitignore: boolean;
  /** The folder of fixtures, relative to the contract's folder. */
  readonly fixtures: string;
  readonly limits: Limits;
  readonly hooks: HookSettings;
  readonly tools: ToolSettings;
  readonly budget: Budget;
  readonly answer: Block | undefined;
  readonly measures: readonly Measure[];
  /** Set if a rule needs to know what the agent did. */
  readonly transcriptUse: TranscriptUse | undefined;
  /** Compiles a block of an eval suite, which may use the constants and the named blocks. */
  compileBlock(setting: Setting, kind: 'file' | 'answer'): Block;
  /** Where a setting of the block is written. */
  locate(block: Block, keys: readonly Key[]): { readonly file: string; readonly line: number };
}

export function baselineFileOf({ file }: Pick<Contract, 'file'>): string {
  return join(dirname(file), BASELINE_NAME);
}

/** The files that decide what the contract finds. */
export function ruleFilesOf(contract: Contract): string[] {
  return [contract.file, ...contract.extended, ...contract.schemaFiles, baselineFileOf(contract)];
}

/** Undefined if no glob matches the path. */
export function isListed(list: GlobList, path: string): boolean | undefined {
  const decisive = list.findLast(({ glob }) => glob.matches(path));
  return decisive && !decisive.isNegated;
}

/** The most specific of a file's entries: the entry whose glob has the most literal characters in its last part. */
export function closestEntry(entries: readonly Entry[]): Entry | undefined {
  const literalsInName = ({ glob }: Entry): number => nameOf(glob.pattern).replace(/[*?]|\{.*\}/g, '').length;
  return entries.toSorted((a, b) => literalsInName(b) - literalsInName(a))[0];
}

/** The fields that a directive names, in the block and its nested blocks. */
export function pathsNamedBy({ directives, blocks }: Block, directive: string): Path[] {
  return [
    ...directives.filter(({ key }) => key === directive).flatMap(({ rules }) => rules.flatMap(({ fields }) => fields)),
    ...blocks.flatMap((inner) => pathsNamedBy(inner, directive)),
  ];
}

/** The types that an entry gives to a whole file of cells at once, so that `$root` has them too. */
export function rowTypesOf({ each, cellTypes }: Block, { columns }: Document): readonly CellType[] {
  return each || !columns ? [] : cellTypes;
}

/** Whether any rule compares a file with its earlier version. */
export function hasChangeRules({ files, folders }: Contract): boolean {
  return [...files, ...folders].some(({ block }) => block.pairsRecords);
}

/** Whether the model must be shown something other than what a tool gave. */
export function changesResults({ tools }: Contract): boolean {
  return tools.drop.length + tools.redact.length > 0;
}
