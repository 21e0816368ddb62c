import { partitionPoint } from '../../util/lines.js';

interface Link<Item> {
  readonly item: Item;
  readonly before: Link<Item> | undefined;
}

/** The fewest items that must move for the ranks to rise: all outside a longest non-decreasing subsequence. */
export function outOfOrder<Item extends { readonly rank: number }>(items: readonly Item[]): Item[] {
  // For each length, the run of that length which ends on the lowest rank.
  const runs: Link<Item>[] = [];
  for (const item of items) {
    const length = partitionPoint(runs, (run) => run.item.rank <= item.rank);
    runs[length] = { item, before: runs[length - 1] };
  }
  const staying = new Set<Item>();
  for (let link = runs.at(-1); link; link = link.before) staying.add(link.item);
  return items.filter((item) => !staying.has(item));
}
