/** The first item of each sequence, then the second of each, and so on. */
export function* interleave<Item>(sequences: Iterable<Iterable<Item>>): Generator<Item> {
  const queue = Array.from(sequences, (sequence) => sequence[Symbol.iterator]());
  for (const iterator of queue) {
    const next = iterator.next();
    if (next.done) continue;
    yield next.value;
    queue.push(iterator);
  }
}

/** In the order that the keys first come. */
export function groupBy<Item, Label>(
  items: Iterable<Item>,
  labelOf: (item: Item) => Label,
): Map<Label, [Item, ...Item[]]> {
  const groups = new Map<Label, [Item, ...Item[]]>();
  for (const item of items) addTo(groups, labelOf(item), item);
  return groups;
}

export function addTo<Label, Item>(groups: Map<Label, Item[]>, label: Label, item: Item): void {
  const group = groups.get(label);
  if (group) group.push(item);
  else groups.set(label, [item]);
}

/** The first item for each label. */
export function distinctBy<Item>(items: Iterable<Item>, labelOf: (item: Item) => unknown): Item[] {
  return Array.from(groupBy(items, labelOf).values(), ([first]) => first);
}
