// Sorting things into groups. `Map.groupBy` would do it, but Safari has had that only since 17.4.

/**
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Key} keyOf
 * @returns {Map<Key, Item[]>} In the order in which each key is first met.
 */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** @type {<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown) => Item[][]} The groups without their keys. */
export const groupsOf = (items, keyOf) => [...groupBy(items, keyOf).values()];
