import { createHash } from 'node:crypto';

/** Of any JSON value. These are stored, in the database and in Slack, so the form must not change. */
export function shortDigest(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 16);
}
