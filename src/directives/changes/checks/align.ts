import { type Data, identityOf, isEqual, isObject, memberOf } from '../../../model/data.js';
import { toText } from '../../../model/json.js';
import { groupBy } from '../../../util/collections.js';

/** The index of an element in the earlier list and in today's. One is undefined if the element is gone or new. */
type Alignment = readonly [number | undefined, number | undefined];

/** With more pairs of changed elements than this to compare, they go by their order alone. */
const MAX_COMPARISONS = 40_000;

/** Pairs equal elements first, then those with the most fields in common, and then the rest in their order. */
export function alignLists(before: readonly Data[], after: readonly Data[]): Alignment[] {
  const [left, right] = [new Set(before.keys()), new Set(after.keys())];
  const pairs: Alignment[] = [];
  const pair = (from: number | undefined, to: number | undefined): void => {
    pairs.push([from, to]);
    left.delete(from ?? -1);
    right.delete(to ?? -1);
  };
  const waiting = groupBy([...left].reverse(), (index) => identityOf(before[index] ?? null));
  for (const [to, element] of after.entries()) {
    const from = waiting.get(identityOf(element))?.pop();
    if (from !== undefined) pair(from, to);
  }
  const candidates = [...(left.size * right.size <= MAX_COMPARISONS ? left : [])].flatMap((from) =>
    Array.from(right, (to) => ({ from, to, shared: sharedText(before[from] ?? null, after[to] ?? null) })),
  );
  for (const { from, to, shared } of candidates.sort((a, b) => b.shared - a.shared))
    if (shared > 0 && left.has(from) && right.has(to)) pair(from, to);
  const [gone, added] = [[...left], [...right]];
  for (let index = 0; index < Math.max(gone.length, added.length); index++) pair(gone[index], added[index]);
  return pairs;
}

/** The length of the equal fields, so that a title counts for more than a flag. */
function sharedText(one: Data, other: Data): number {
  return Object.entries(isObject(one) ? one : {})
    .filter(([key, member]) => isEqual(member, memberOf(other, key)))
    .reduce((sum, [, member]) => sum + (typeof member === 'boolean' ? 1 : 2 + toText(member).length), 0);
}
