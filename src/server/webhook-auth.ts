import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { type Instant, MINUTE, SECOND } from '../model/time.js';
import { sameSecret } from './same-secret.js';

const SIGNATURE_LIFETIME = 5 * MINUTE;

export function hasSecretToken(headers: IncomingHttpHeaders, secret: string): boolean {
  const token = headers['x-gitlab-token'];
  return typeof token === 'string' && sameSecret(token, secret);
}

export function hasValidSignature(headers: IncomingHttpHeaders, body: Buffer, key: Buffer, now: Instant): boolean {
  const { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signatures } = headers;
  if (typeof id !== 'string' || typeof timestamp !== 'string' || typeof signatures !== 'string') return false;
  if (!(Math.abs(now - Number(timestamp) * SECOND) <= SIGNATURE_LIFETIME)) return false;
  const expected = createHmac('sha256', key).update(`${id}.${timestamp}.`).update(body).digest('base64');
  return signatures.split(' ').some((signature) => sameSecret(signature, `v1,${expected}`));
}
