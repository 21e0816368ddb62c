// Samples a large project, to mutate it in seconds. Costs are counted, not timed, so every machine picks the same.

import type { Target } from '../../contract/targets.js';
import { firstRowsOf } from '../../documents/first-rows.js';
import { overlay } from '../../files/overlay.js';
import { folderOf } from '../../files/paths.js';
import { sizeOf } from '../../files/source.js';
import { groupBy } from '../../util/collections.js';
import type { BlindMutant } from './blind.js';
import type { Original } from './originals.js';

/** Up to this size, all files are mutated. */
const [FEW_FILES, FEW_BYTES] = [100, 500_000];
const FILES_PER_KIND = 5;
const MAX_ROW_CHARACTERS = 8000;
/** For all blind mutants together, in the estimated microseconds of `MutantRunner.costOf`. */
const BUDGET = 8_000_000;
const MIN_FIELDS = 3;
/** Caps on the elements of a list, or rows of a file, to mutate. The first cap that fits the budget is used. */
const ELEMENT_CAPS = [Number.POSITIVE_INFINITY, 30, 10, 3, 1];

/** Always includes the first item. */
function evenlySpaced<Item>(items: readonly Item[], max: number): Item[] {
  return items.filter((_, index) => index % Math.ceil(items.length / max) === 0);
}

function kindOf({ entries }: Target): string {
  return entries.map(({ glob }) => glob.text).join('\0');
}

export function fewOfEachKind(targets: readonly Target[]): Target[] {
  return [...groupBy(targets, kindOf).values()].flatMap((alike) => evenlySpaced(alike, FILES_PER_KIND));
}

export function fileSize({ loaded }: Original, path: string): number {
  const { tree } = loaded.contractRoot;
  return tree.find(path)?.kind === 'file' ? sizeOf(tree.source, tree.absolute(path)) : 0;
}

/** A few files of each kind, with their first rows. A small original is its own sample. */
export function sampleOf(original: Original): Original {
  const { loaded, targets, files } = original;
  if (files.length <= FEW_FILES && files.reduce((sum, path) => sum + fileSize(original, path), 0) <= FEW_BYTES)
    return original;
  const { contractRoot } = loaded;
  const { tree } = contractRoot;
  const chosen = fewOfEachKind(targets);
  const chosenPaths = new Set(chosen.map(({ treeEntry }) => treeEntry.path));
  const targetPaths = new Set(targets.map(({ treeEntry }) => treeEntry.path));
  const folderFiles = groupBy(
    files.filter((path) => !targetPaths.has(path)),
    (path) => chosenPaths.has(folderOf(path)),
  );
  const firstRows = chosen.flatMap(({ treeEntry }) => {
    const text = firstRowsOf(tree, treeEntry, contractRoot.formatFor(treeEntry.path), MAX_ROW_CHARACTERS);
    return text === undefined ? [] : [[tree.absolute(treeEntry.path), Buffer.from(text)] as const];
  });
  return {
    ...original,
    loaded: loaded.with(contractRoot.withSource(overlay(tree.source, new Map(firstRows)))),
    targets: chosen,
    files: [
      ...files.filter((path) => chosenPaths.has(path)),
      ...evenlySpaced(folderFiles.get(true) ?? folderFiles.get(false) ?? [], FILES_PER_KIND * 4),
    ],
  };
}

/** As many mutants as the budget allows. Drops list elements and rows first, and then whole fields. */
export function withinBudget<Mutant extends BlindMutant>(
  mutants: readonly Mutant[],
  costOf: (mutant: Mutant) => number,
): Mutant[] {
  const total = (some: readonly Mutant[]): number => some.reduce((sum, mutant) => sum + costOf(mutant), 0);
  const upTo = (max: number): Mutant[] => mutants.filter(({ nth = 1 }) => nth <= max);
  const fewer = upTo(ELEMENT_CAPS.find((max) => total(upTo(max)) <= BUDGET) ?? 1);
  // The mutants of one field stay together, so that no operator is favoured.
  const fields = [...groupBy(fewer, ({ patch, path }) => `${patch.file}\0${path}`).values()];
  return total(fewer) <= BUDGET
    ? fewer
    : evenlySpaced(fields, Math.max(MIN_FIELDS, (fields.length * BUDGET) / total(fewer))).flat();
}
