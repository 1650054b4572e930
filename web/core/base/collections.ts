export type Mutable<Fields> = { -readonly [Key in keyof Fields]: Fields[Key] };

export function recordOf<Key extends PropertyKey, Value>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

/** Those fields, in the order given. */
export function pick<From, Key extends keyof From>(from: From, ...keys: Key[]): Pick<From, Key> {
  return recordOf(keys, (key) => from[key]) as Pick<From, Key>;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** These items, and then all that they lead to, the nearest first. */
export function closureOf<Item>(
  first: Iterable<Item>,
  next: (item: Item) => Iterable<Item>,
): Set<Item> {
  const found = new Set(first);
  // A set's loop also visits what is added on the way.
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}
