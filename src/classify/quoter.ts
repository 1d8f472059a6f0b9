import type { Redacted } from '../model/redacted.js';
import type { LineStore } from '../trace/line-store.js';
import { redactLines } from '../trace/redact.js';

/** A 4096-bit key is some 50 lines long, a PGP key twice that. */
const KEY_REACH = 120;

/** Redacts the lines at `indexes` in their context: a line in the middle of a private key says nothing about itself. */
export function quoteLines(
  lines: LineStore,
  indexes: readonly number[],
  secrets: readonly string[],
): Map<number, Redacted> {
  const wanted = new Set(indexes);
  let searchedUpTo = 0;
  for (const index of [...wanted].sort((a, b) => a - b)) {
    for (let near = Math.max(searchedUpTo, index - KEY_REACH); near <= index + 1; near++) {
      if (!lines.text(near).includes('PRIVATE KEY')) continue;
      for (let inKey = near; inKey < near + KEY_REACH; inKey++) wanted.add(inKey);
    }
    searchedUpTo = index + 2;
  }
  const ordered = [...wanted].sort((a, b) => a - b);
  const texts = ordered.map((index) =>
    lines
      .text(index)
      .replace(/^##\[error\]/, '')
      .trimEnd(),
  );
  const redacted = redactLines(texts, secrets);
  return new Map(ordered.map((index, position) => [index, redacted[position] as Redacted]));
}
