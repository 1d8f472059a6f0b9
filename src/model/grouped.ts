/** In the order in which the keys first appear. An item with a null key is left out. */
export function groupedBy<Item, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key | null,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== null && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
