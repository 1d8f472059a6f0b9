import { createHash, timingSafeEqual } from 'node:crypto';

/** Compares digests, so that the time taken gives away neither the secret nor its length. */
export function sameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}
