// How many samples it takes to tell a rule from an accident.

export const MIN_FOR_FORMULA = 3;
export const MIN_FOR_ENUM = 5;
/** For a rule that any few samples might keep, such as the length of a list. */
export const MANY = 10;

/** All, or 90% of ten or more. A rule that most samples keep is proposed, so that its exceptions are reported. */
export function isUsual(count: number, total: number): boolean {
  return count === total || (total >= 10 && count >= total * 0.9);
}

export function usually<Item>(items: readonly Item[], holds: (item: Item) => unknown): boolean {
  return isUsual(items.filter(holds).length, items.length);
}
