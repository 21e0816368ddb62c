import { posix } from 'node:path';
import type { Block, Entry } from '../contract/contract.js';
import { closestEntry } from '../contract/contract.js';
import { generalPath } from '../documents/document.js';
import { headingOf } from '../documents/prose/section.js';
import { ifEvaluable } from '../expressions/unevaluable.js';
import { isObject } from '../model/data.js';
import { literalGlob } from '../model/glob.js';
import { EVERY_VALUE, type Path, parsePath } from '../model/path.js';
import { distinctBy, groupBy } from '../model/sequence.js';
import { nameOf } from '../sources/paths.js';
import { adviceFor, adviceForFiles, type Facts } from './advice.js';
import type { Operator } from './blind.js';
import type { MutantResult } from './run.js';

/** A field, section or file that has blind mutants which the contract did not catch. */
export interface Gap {
  /** The file of its first survivor; for whole files, their folder. */
  readonly title: string;
  /** The entry to add directives to. Undefined for a file that has none. */
  readonly entry: Entry | undefined;
  readonly survivors: Mutants;
  /** The directive that would catch each operator's survivors. */
  readonly advice: ReadonlyMap<Operator, string>;
  readonly isNullable: boolean;
  /** Lower is more serious. */
  readonly rank: number;
}

type Mutants = readonly [MutantResult, ...MutantResult[]];

/** The most serious first: whole files, then numbers, then top-level fields, and last the wording of text. */
export function gapsOf(mutants: readonly MutantResult[]): Gap[] {
  const entries = new Map(
    distinctBy(mutants, ({ file }) => file).map((mutant) => [
      mutant.file,
      closestEntry(mutant.original.project.contractRoot.entriesFor({ path: mutant.patch.file, kind: 'file' })),
    ]),
  );
  const keyOf = ({ file, patch }: MutantResult, general: string): string =>
    `${entries.get(file)?.glob.text ?? patch.file}\0${general}`;
  const groups = groupBy(mutants, (mutant) => keyOf(mutant, mutant.general));
  const gaps = [...groups.values()].flatMap((group): Gap[] => {
    const [first, ...others] = group.filter(({ killer }) => !killer);
    if (!first) return [];
    const survivors: Mutants = [first, ...others];
    const entry = entries.get(first.file);
    const facts = factsOf(group, groups.get(keyOf(first, holderOf(first))) ?? []);
    const advice = new Map(
      distinctBy(survivors, ({ operator }) => operator).map((mutant) => [mutant.operator, adviceFor(mutant, facts)]),
    );
    return [
      { title: first.file, entry, survivors, advice, isNullable: facts.isNullable, rank: rankOf(survivors, facts) },
    ];
  });
  const [files, parts] = [true, false].map((isFile) =>
    gaps.filter(({ survivors }) => (survivors[0].operator === 'remove-file') === isFile),
  ) as [Gap[], Gap[]];
  return [
    ...Array.from(
      groupBy(files, ({ title }) => posix.dirname(title)),
      gapOfFolder,
    ),
    ...parts.sort((a, b) => a.rank - b.rank),
  ];
}

/** One `contains` guards all the files of a folder. */
function gapOfFolder([folder, gaps]: [string, [Gap, ...Gap[]]]): Gap {
  const globs = gaps.map(({ entry, title }) => (entry ? nameOf(entry.glob.pattern) : literalGlob(nameOf(title))));
  const survivors = gaps.flatMap((gap) => gap.survivors) as [MutantResult];
  return { ...gaps[0], title: `${folder}/`, survivors, advice: new Map([['remove-file', adviceForFiles(globs)]]) };
}

/** `holders` are the mutants of whatever holds the field. */
function factsOf(group: Mutants, holders: readonly MutantResult[]): Facts {
  const [{ patch, general, original }] = group;
  const values = group.filter(({ operator }) => operator === 'remove').map(({ before }) => before ?? null);
  const holderCount = holders.filter(
    ({ operator, before }) => operator === 'remove-file' || (operator === 'remove' && isObject(before)),
  ).length;
  if (!('keys' in patch)) {
    // `sections` refuses a section that repeats or is empty.
    const isSound = ({ patch: { file }, original: { project } }: MutantResult): boolean => {
      const alike =
        ifEvaluable(() => project.open(file)?.body)?.inner.filter((section) => headingOf(section) === general) ?? [];
      return alike.length === 1 && !alike[0]?.holdsNothing;
    };
    return {
      values,
      isOptional: group.length < holderCount || !group.every(isSound),
      isNullable: false,
      isComputed: false,
    };
  }
  const entries = original.project.contractRoot.entriesFor({ path: patch.file, kind: 'file' });
  const isNamedBy = (key: string): boolean => entries.some(({ block }) => names(block, key, parsePath(general)));
  return {
    values,
    isOptional: values.length < holderCount,
    isNullable: isNamedBy('nullable'),
    isComputed: isNamedBy('computed'),
  };
}

/** The `general` of what holds the field: that of the file, unless it is a row or another field. */
function holderOf({ patch, original }: MutantResult): string {
  const document = original.project.open(patch.file);
  return document && 'keys' in patch && patch.keys.length > 1 ? generalPath(document, patch.keys.slice(0, -1)) : '';
}

/** Whether a directive of that key names the field. */
function names({ directives, blocks }: Block, directive: string, steps: Path): boolean {
  const paths = directives
    .filter(({ key }) => key === directive)
    .flatMap(({ rules }) => rules.flatMap(({ fields }) => fields));
  // Under `each`, a directive's path is only the last part of the full path.
  const isEnd = (path: Path): boolean =>
    path.every((step, index) => step === EVERY_VALUE || step === steps.at(index - path.length));
  return paths.some(isEnd) || blocks.some((nested) => names(nested, directive, steps));
}

function rankOf(survivors: Mutants, { isNullable }: Facts): number {
  const [{ patch, before }] = survivors;
  if (!('keys' in patch)) return 3.5;
  const depth = patch.keys.length;
  const has = (wanted: Operator): boolean => survivors.some(({ operator }) => operator === wanted);
  if (has('nudge') && typeof before !== 'string') return 1 + depth / 4;
  // A list may be shorter, text may be reworded, and a nullable field may be null, with no harm done.
  const isHarmful =
    has('retype') || (has('null') && !isNullable) || (has('remove') && typeof patch.keys.at(-1) === 'string');
  return (isHarmful ? 2 : 100) + depth;
}
