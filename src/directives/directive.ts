import type { CellType } from '../documents/cells.js';
import type { Expression } from '../expressions/syntax.js';
import type { Data, Key } from '../model/data.js';
import { type Path, pathText } from '../model/path.js';
import type { Declared, JsonSchema, Member } from '../settings/declared.js';
import type { Setting } from '../settings/setting.js';
import type { Glob } from '../util/glob.js';
import type { Clause, Lineage, RuleContext } from './context.js';
import type { FirstPass } from './first-pass.js';
import type { WithNames } from './forms.js';
import type { Mutators } from './mutants/index.js';
import type { CompiledSchema, SchemaText } from './shape/schema/compiled.js';

/** What a directive may know of the surrounding contract. The sets fill up as the entry is read. */
export interface CompileContext extends WithNames {
  readonly block: Setting;
  readonly schemas: { compile(setting: Setting): CompiledSchema };
  /** The keys of the record that this block names. */
  readonly blockKeys: ReadonlySet<string>;
  /** The paths that this block lists as nullable. */
  readonly nullablePaths: Set<string>;
  /** Every key that the entry names, at any depth. */
  readonly entryKeys: ReadonlySet<string>;
  /** The globs of every `contains` in the entry. */
  readonly entryContains: Glob[];
}

/** How the engine weighs the findings of one code against others, so that one fault gives one finding. */
export interface FindingTraits {
  /** The rule judges a field by itself. The message also names the `when` that made the rule apply. */
  readonly isShape?: boolean;
  /** The finding hides the failure of any rule that could not read the same field or section. */
  readonly explainsFailures?: boolean;
  /** The finding is hidden by a shape finding on the same field. */
  readonly yieldsToShape?: boolean;
  /** The codes that hide the finding, if reported on the same place. */
  readonly yieldsTo?: readonly string[];
  readonly isNeverHidden?: boolean;
  /** Of two findings on the same fault, the lower rank is shown. The default is 0. */
  readonly rank?: number;
  /** The file or folder must not exist at all, so any write inside it is to blame. */
  readonly isAboutPresence?: boolean;
  /** A part of the file cannot be read, which is one fault however many rules read that part. */
  readonly isAboutInput?: boolean;
  /** The finding is about a change, which a person may have meant. */
  readonly mayBeMeant?: boolean;
  /** The file may have a row too few or too many, so nothing is fixed from a count or a sum of its rows. */
  readonly putsRowsInDoubt?: boolean;
}

export const SHAPE: FindingTraits = { isShape: true, explainsFailures: true };

export interface Traits {
  readonly key: string;
  /** The code of the findings, if different from `key`. */
  readonly code?: string;
  /** One sentence, which editors show. */
  readonly summary: string;
  /** Other keys of the block that belong to the directive. */
  readonly companions?: Readonly<Record<string, Member<unknown, CompileContext>>>;
  readonly findings?: FindingTraits;
  readonly onlyForFolders?: boolean;
  /** The directive needs records that have an earlier version, so a call or an answer cannot have it. */
  readonly isOnChanges?: boolean;
  /** Globs of the files that the directive reads though no expression names them. See `readsOf`. */
  readonly reads?: readonly string[];
  /** A brief that is too long first drops the lines ranked `types`, and then the long lines ranked `fields`. */
  readonly briefRank?: 'types' | 'fields';
  /** The rule tests whether fields are present, so a field that no file has is no sign of a typo. */
  readonly judgesPresence?: boolean;
  /** The directive reports nothing, but changes what other directives report. */
  readonly onlyPermits?: boolean;
}

/** What a rule says of one path, in the terms of JSON Schema. Null is refused unless `isNullable` is set. */
export interface SchemaPart {
  readonly path: Path;
  readonly keywords?: Readonly<Record<string, Data | undefined>>;
  /** The type that follows from the rule, where no `types` gives one. */
  readonly impliedType?: string;
  /** How many of the last steps of the path must be present. */
  readonly requiredSteps?: number;
  readonly isNullable?: boolean;
  /** The only keys allowed in the object at the path. */
  readonly keys?: readonly string[];
  /** A whole JSON Schema, then the files that it refers to. */
  readonly sources?: readonly SchemaText[];
}

export interface Definition<Spec> extends Traits {
  /** Gives one spec for each single rule. */
  readonly setting: Declared<Spec[], CompileContext>;
  /** A record that passes skips `check`. `mayBeNull` says that the block lists the rule's fields as nullable. */
  firstPass?(spec: Spec, mayBeNull: boolean): FirstPass | undefined;
  check(spec: Spec, context: RuleContext): void;
  /** Runs once for all the records of a list, even if none is left. The place of `context.scope` is the list's. */
  checkLosses?(spec: Spec, lineage: Lineage, context: RuleContext): void;
  /** The expression that tells a record from its siblings. */
  pairsBy?(spec: Spec): Expression;
  /** The rules as instructions for the brief: sentences in Markdown. */
  describe(specs: readonly Spec[]): string[];
  /** What `mutate` must prove of the rule. */
  clauses(spec: Spec, mutators: Mutators): Clause[];
  /** Must never reject what `check` accepts. If unset, `contract schema` gives the rule as a description. */
  jsonSchema?(spec: Spec): SchemaPart[];
  /** The fields that the rule names. Undefined if the rule is on the whole record, prose included. */
  fields?(spec: Spec): readonly Path[] | undefined;
  /** For each rule, the pass over the records in which the rule runs. By default, all run in the first pass. */
  passes?(specs: readonly Spec[]): number[];
  /** The type that the rule gives to the text of cells. */
  cellType?(spec: Spec): CellType | undefined;
}

export interface Rule {
  /** The code of the rule's own findings. */
  readonly code: string;
  readonly fields: readonly Path[];
  /** The path of the rule's setting in the contract. */
  readonly keys: readonly Key[];
  readonly firstPass: FirstPass | undefined;
  check(context: RuleContext): void;
  readonly checkLosses: ((lineage: Lineage, context: RuleContext) => void) | undefined;
  describe(): string[];
  jsonSchema(): SchemaPart[] | undefined;
  clauses(mutators: Mutators): Clause[];
}

export interface CompiledDirective {
  readonly key: string;
  readonly code: string;
  readonly rules: readonly Rule[];
  /** The rules again, grouped by the pass over the records in which they run. */
  readonly passes: readonly (readonly Rule[])[];
  readonly cellTypes: readonly CellType[];
  readonly pairsBy: Expression | undefined;
  /** The directive applies to fields, and has no meaning for prose. */
  readonly isOnFields: boolean;
  readonly reads: readonly string[];
  readonly onlyPermits: boolean;
  readonly isOnChanges: boolean;
  readonly judgesPresence: boolean;
  readonly briefRank: Traits['briefRank'];
  describe(): string[];
}

export interface Directive extends Traits {
  readonly schema: JsonSchema;
  compile(setting: Setting, compileContext: CompileContext): CompiledDirective;
}

export function defineDirective<Spec>({
  setting: declared,
  firstPass,
  check,
  checkLosses,
  pairsBy,
  describe,
  clauses,
  fields,
  passes,
  cellType,
  jsonSchema,
  ...traits
}: Definition<Spec>): Directive {
  const code = traits.code ?? traits.key;
  return {
    ...traits,
    schema: declared.schema,
    compile(setting, compileContext) {
      const specs = declared.read(setting, compileContext);
      const members = setting.memberKeys;
      const { nullablePaths } = compileContext;
      const rules = specs.map((spec, index): Rule => {
        const paths = fields?.(spec) ?? [];
        const mayBeNull = nullablePaths.size > 0 && paths.every((path) => nullablePaths.has(pathText(path)));
        return {
          code,
          fields: paths,
          keys: members.length === specs.length ? [...setting.keys, members[index] as Key] : setting.keys,
          firstPass: firstPass?.(spec, mayBeNull),
          check: (context) => check(spec, context),
          checkLosses: checkLosses && ((lineage, context) => checkLosses(spec, lineage, context)),
          describe: () => describe([spec]),
          jsonSchema: () => jsonSchema?.(spec),
          clauses: (mutators) => clauses(spec, mutators),
        };
      });
      const passNumbers = passes?.(specs) ?? [];
      return {
        rules,
        passes: Array.from({ length: Math.max(0, ...passNumbers) + 1 }, (_, pass) =>
          rules.filter((_, index) => (passNumbers[index] ?? 0) === pass),
        ),
        cellTypes: cellType ? specs.flatMap((spec) => cellType(spec) ?? []) : [],
        pairsBy: pairsBy && specs.map(pairsBy)[0],
        isOnFields: fields !== undefined && specs.every(fields),
        key: traits.key,
        code,
        reads: traits.reads ?? [],
        briefRank: traits.briefRank,
        judgesPresence: traits.judgesPresence === true,
        onlyPermits: traits.onlyPermits === true,
        isOnChanges: traits.isOnChanges === true,
        describe: () => describe(specs),
      };
    },
  };
}
