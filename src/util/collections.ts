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

/** The groups are in the order in which their keys first appear. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** The first item for each key. */
export function distinctBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return Array.from(groupBy(items, keyOf).values(), ([first]) => first);
}
