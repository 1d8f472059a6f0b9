import { isDeepStrictEqual } from 'node:util';

/**
 * Applies the change from `understood` to `wanted` to the JSON that is `stored`.
 * Whatever this release did not understand in it, at any depth, stays as it is.
 */
export function keepUnknown(stored: unknown, understood: unknown, wanted: unknown): unknown {
  if (isDeepStrictEqual(understood, wanted)) return stored;
  if (Array.isArray(stored) && Array.isArray(understood) && Array.isArray(wanted))
    return keepUnknownItems(stored, understood, wanted);
  if (!isRecord(stored) || !isRecord(understood) || !isRecord(wanted)) return wanted;
  return Object.fromEntries(
    Object.keys({ ...wanted, ...stored }).map((key) => [key, keepUnknown(stored[key], understood[key], wanted[key])]),
  );
}

function keepUnknownItems(stored: unknown[], understood: unknown[], wanted: unknown[]): unknown[] {
  const byIdentity = (items: unknown[]): Map<string, unknown> => new Map(items.map((item) => [identityOf(item), item]));
  const [before, known, after] = [byIdentity(stored), byIdentity(understood), byIdentity(wanted)];
  const merged = wanted.map((item) => {
    const [old, read] = [before.get(identityOf(item)), known.get(identityOf(item))];
    if (old === undefined) return item;
    // A list within a list is a tuple.
    if (!Array.isArray(item)) return keepUnknown(old, read, item);
    return Object.values(Object(keepUnknown({ ...Object(old) }, { ...Object(read) }, { ...item })));
  });
  return [...merged, ...stored.filter((item) => !known.has(identityOf(item)) && !after.has(identityOf(item)))];
}

/** A finding has a key, a change an address, a tie a kind and a file, and a job starts with its id. */
function identityOf(item: unknown): string {
  if (isRecord(item)) return JSON.stringify(item.key ?? item.url ?? [item.kind, item.file]);
  return JSON.stringify(Array.isArray(item) ? item[0] : item);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return value instanceof Object && !Array.isArray(value);
}
