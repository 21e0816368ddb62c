import { posix } from 'node:path';
import { closestEntry, type Entry, pathsNamedBy } from '../../contract/contract.js';
import { folderOf, nameOf } from '../../files/paths.js';
import { BLANK, yamlPairs } from '../../model/flow-yaml.js';
import { EVERY_VALUE, type Path, parsePath } from '../../model/path.js';
import { distinctBy, groupBy } from '../../util/collections.js';
import { literalGlob } from '../../util/glob.js';
import { adviceFor, type Facts, type Suggestion } from './advice.js';
import type { Operator } from './blind.js';
import type { MutantResult, MutationResult } from './run.js';
import { type AdviceTrial, failingTrials } from './try-advice.js';

/** A field, section or file with blind mutants that the contract did not catch. */
export interface Gap {
  /** The first survivor's file. For removed files, their folder. */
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

/** A gap whose advice has not yet been tried on the good samples. */
interface UntriedGap extends Omit<Gap, 'advice'> {
  readonly advice: ReadonlyMap<Operator, (Suggestion & AdviceTrial) | string>;
}

/** The most serious first: whole files, then numbers, then top-level fields, and last the wording of text. */
export function gapsOf({ mutants, goodSamples }: MutationResult): Gap[] {
  const entries = new Map(
    distinctBy(mutants, ({ file }) => file).map((mutant) => [
      mutant.file,
      closestEntry(mutant.original.loaded.contractRoot.entriesFor({ path: mutant.patch.file, kind: 'file' })),
    ]),
  );
  const groups = groupBy(
    mutants,
    ({ file, patch, pathPattern }) => `${entries.get(file)?.glob.text ?? patch.file}\0${pathPattern}`,
  );
  const untried = [...groups.values()].flatMap((group) => untriedGapOf(group, entries.get(group[0].file)) ?? []);
  const failing = failingTrials(
    untried.flatMap(({ advice }) => [...advice.values()].filter((each) => typeof each !== 'string')),
    goodSamples,
  );
  const adviceText = (advice: (Suggestion & AdviceTrial) | string): string => {
    if (typeof advice === 'string') return advice;
    return yamlPairs(failing.has(advice) ? { conditional: [{ when: BLANK, ...advice.block }] } : advice.block).join(
      ', ',
    );
  };
  const isFileGap = ({ survivors }: UntriedGap): boolean => survivors[0].operator === 'remove-file';
  // One `contains` guards all the files of a folder.
  const folderGaps = Array.from(
    groupBy(untried.filter(isFileGap), ({ title }) => posix.dirname(title)),
    ([folder, gaps]) => {
      const suggestions = gaps.map(({ advice }) => advice.get('remove-file') as Suggestion & AdviceTrial);
      const contains = [
        ...new Set(suggestions.filter((each) => !failing.has(each)).flatMap(({ block }) => block.contains as string[])),
      ];
      const advice = contains.length > 0 ? yamlPairs({ contains }).join() : 'none: a good sample lacks it too';
      const survivors = gaps.flatMap((gap) => gap.survivors) as [MutantResult];
      return { ...gaps[0], title: `${folder}/`, survivors, advice: new Map([['remove-file', advice] as const]) };
    },
  );
  const fieldGaps = untried
    .filter((gap) => !isFileGap(gap))
    .map((gap) => ({
      ...gap,
      advice: new Map(Array.from(gap.advice, ([operator, advice]) => [operator, adviceText(advice)])),
    }));
  return [...folderGaps, ...fieldGaps.sort((a, b) => a.rank - b.rank)];
}

function untriedGapOf(group: Mutants, entry: Entry | undefined): UntriedGap | undefined {
  const [first, ...others] = group.filter(({ killer }) => !killer);
  if (!first) return undefined;
  const survivors: Mutants = [first, ...others];
  const facts = factsOf(group);
  const adviceOn = (mutant: MutantResult): (Suggestion & AdviceTrial) | string => {
    if (mutant.operator === 'remove-file') return adviceForFile(mutant.patch.file, entry);
    const advice = adviceFor(mutant, facts);
    // A file that only a folder's rules name has no entry to try the advice in.
    return typeof advice === 'string'
      ? advice
      : entry
        ? { ...advice, where: entry }
        : yamlPairs(advice.block).join(', ');
  };
  const advice = new Map(
    distinctBy(survivors, ({ operator }) => operator).map((mutant) => [mutant.operator, adviceOn(mutant)]),
  );
  return { title: first.file, entry, survivors, advice, isNullable: facts.isNullable, rank: rankOf(survivors, facts) };
}

function adviceForFile(file: string, entry: Entry | undefined): Suggestion & AdviceTrial {
  const pattern = entry?.glob.pattern ?? literalGlob(nameOf(file));
  const block = { contains: [nameOf(pattern)] };
  const folder =
    /^[^{(]*\//.test(pattern) && !pattern.includes('**')
      ? folderOf(pattern)
      : folderOf(file).split('/').map(literalGlob).join('/');
  return { block, premise: block, where: folder === '' ? '.' : `/${folder}` };
}

function factsOf(group: Mutants): Facts {
  const [{ patch, pathPattern, original }] = group;
  const entries = 'keys' in patch ? original.loaded.contractRoot.entriesFor({ path: patch.file, kind: 'file' }) : [];
  // Under `each`, a directive's path is only the last part of the full path.
  const isSuffix = (path: Path): boolean =>
    path.every((step, index) => step === EVERY_VALUE || step === parsePath(pathPattern).at(index - path.length));
  const matchesToolPattern = (key: string): boolean =>
    entries.some(({ block }) => pathsNamedBy(block, key).some(isSuffix));
  return {
    values: group.filter(({ operator }) => operator === 'remove').map(({ before }) => before ?? null),
    isNullable: matchesToolPattern('nullable'),
    isComputed: matchesToolPattern('computed'),
  };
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
