import type { Redacted } from '../../model/redacted.js';
import type { LineStore } from '../read/line-store.js';
import { redactLines } from '../redact.js';

/** A 4096-bit key is some 50 lines long, a PGP key twice that. */
const KEY_REACH = 120;

/**
 * Redacts the lines at `indexes` in their context, since a line in the middle of a private key says nothing about
 * itself. `keyMarkers` are the lines on which a key begins or ends.
 */
export function quoteLines(
  lines: LineStore,
  indexes: readonly number[],
  keyMarkers: readonly number[],
  secrets: readonly string[],
  finish = (_written: string, redacted: Redacted): Redacted => redacted,
): Map<number, Redacted> {
  const wanted = new Set(indexes);
  for (const marker of keyMarkers) {
    if (!indexes.some((index) => index >= marker - 1 && index < marker + KEY_REACH)) continue;
    for (let index = marker; index < marker + KEY_REACH; index++) wanted.add(index);
  }
  const ordered = [...wanted].sort((a, b) => a - b);
  const texts = ordered.map((index) => lines.text(index).replace(/^##\[error\]/, ''));
  const redacted = redactLines(texts, secrets);
  return new Map(
    ordered.map((index, position) => [index, finish(texts[position] ?? '', redacted[position] as Redacted)]),
  );
}
