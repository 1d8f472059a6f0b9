import { closest, distance } from 'fastest-levenshtein';

/** The name that takes the fewest edits to reach, if it takes no more than `limit`. */
export function nearest(text: string, names: readonly string[], limit = Number.POSITIVE_INFINITY): string | null {
  const name = names.length > 0 ? closest(text.toLowerCase(), names) : null;
  return name !== null && distance(text.toLowerCase(), name) <= limit ? name : null;
}
