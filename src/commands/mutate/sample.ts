// Cuts a large archive down to what can be mutated in seconds. All is counted, not timed, so every machine picks alike.

import type { Target } from '../../contract/targets.js';
import { firstRowsOf } from '../../documents/first-rows.js';
import { overlay } from '../../files/overlay.js';
import { folderOf } from '../../files/paths.js';
import { groupBy } from '../../util/collections.js';
import type { BlindMutant } from './blind.js';
import type { Original } from './originals.js';

/** Up to this size, all files are mutated. */
const [FEW_FILES, FEW_BYTES] = [100, 500_000];
const FILES_OF_A_KIND = 5;
const CHARACTERS_OF_ROWS = 8000;
/** For all blind mutants together, in the estimated microseconds of `MutantRunner.costOf`. */
const BUDGET = 8_000_000;
const MIN_FIELDS = 3;
/** How many elements of one list, or rows of one file, to mutate: the first that fits the budget. */
const ALIKE = [Number.POSITIVE_INFINITY, 30, 10, 3, 1];

/** Evenly spread, and always with the first. */
export function spread<Item>(items: readonly Item[], most: number): Item[] {
  return items.filter((_, index) => index % Math.ceil(items.length / most) === 0);
}

function kindOf({ entries }: Target): string {
  return entries.map(({ glob }) => glob.text).join('\0');
}

export function fewOfEachKind(targets: readonly Target[]): Target[] {
  return [...groupBy(targets, kindOf).values()].flatMap((alike) => spread(alike, FILES_OF_A_KIND));
}

export function fileSize(
  {
    loaded: {
      contractRoot: { tree },
    },
  }: Original,
  path: string,
): number {
  const bytes = tree.find(path)?.kind === 'file' ? tree.source.read(tree.absolute(path), 0) : 0;
  return typeof bytes === 'number' ? bytes : bytes.length;
}

/** A few files of each kind, with their first rows. A small original is its own sample. */
export function sampleOf(original: Original): Original {
  const { loaded, targets, files } = original;
  if (files.length <= FEW_FILES && files.reduce((sum, path) => sum + fileSize(original, path), 0) <= FEW_BYTES)
    return original;
  const { contractRoot } = loaded;
  const { tree } = contractRoot;
  const chosen = fewOfEachKind(targets);
  const [paths, named] = [chosen, targets].map((each) => new Set(each.map(({ treeEntry }) => treeEntry.path))) as [
    Set<string>,
    Set<string>,
  ];
  const ofFolders = groupBy(
    files.filter((path) => !named.has(path)),
    (path) => paths.has(folderOf(path)),
  );
  const starts = chosen.flatMap(({ treeEntry }) => {
    const text = firstRowsOf(tree, treeEntry, contractRoot.formatFor(treeEntry.path), CHARACTERS_OF_ROWS);
    return text === undefined ? [] : [[tree.absolute(treeEntry.path), Buffer.from(text)] as const];
  });
  return {
    ...original,
    loaded: loaded.with(contractRoot.over(overlay(tree.source, new Map(starts)))),
    targets: chosen,
    files: [
      ...files.filter((path) => paths.has(path)),
      ...spread(ofFolders.get(true) ?? ofFolders.get(false) ?? [], FILES_OF_A_KIND * 4),
    ],
  };
}

/** As many of the mutants as the budget allows: first fewer of those that are alike, and then fewer fields. */
export function affordable<Mutant extends BlindMutant>(
  mutants: readonly Mutant[],
  costOf: (mutant: Mutant) => number,
): Mutant[] {
  const total = (some: readonly Mutant[]): number => some.reduce((sum, mutant) => sum + costOf(mutant), 0);
  const upTo = (most: number): Mutant[] => mutants.filter(({ nth = 1 }) => nth <= most);
  const fewer = upTo(ALIKE.find((most) => total(upTo(most)) <= BUDGET) ?? 1);
  // The mutants of one field stay together, so that no operator is favoured.
  const fields = [...groupBy(fewer, ({ patch, path }) => `${patch.file}\0${path}`).values()];
  return total(fewer) <= BUDGET
    ? fewer
    : spread(fields, Math.max(MIN_FIELDS, (fields.length * BUDGET) / total(fewer))).flat();
}
