import { isIP } from 'node:net';
import type { Request, RequestHandler } from 'express';
import type { Client, GuessLimit } from './guess-limit.js';
import { refuse } from './refuse.js';
import { sameSecret } from './same-secret.js';

const RETRY_AFTER_SECONDS = 5;
const AGAIN = { name: 'Sign in again', href: '' };

/** HTTP Basic with any user name. */
export function basicAuth(password: string, limit: GuessLimit): RequestHandler {
  return async (request, response, next) => {
    const encoded = /^Basic +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    const credentials = Buffer.from(encoded, 'base64').toString();
    const colon = credentials.indexOf(':');
    const isRight = (): boolean => sameSecret(credentials.slice(colon + 1), password);
    // A browser first asks without a password, which is no guess.
    const verdict = colon < 0 ? 'wrong' : await limit.check(clientOf(request, credentials.slice(0, colon)), isRight);
    if (verdict === 'right') return next();
    if (verdict === 'unchecked') {
      response.status(429).set('retry-after', String(RETRY_AFTER_SECONDS));
      return refuse(
        request,
        response,
        'Too many sign-ins are waiting, so this password was not checked. Try again.',
        AGAIN,
      );
    }
    response.status(401).set('www-authenticate', 'Basic realm="rca-bot", charset="UTF-8"');
    return refuse(
      request,
      response,
      'The password does not match RCA_DASHBOARD_PASSWORD. Any user name will do.',
      AGAIN,
    );
  };
}

function clientOf(request: Request, userName: string): Client {
  // A proxy appends the address that it saw. The entries before it are the client's own words.
  const lastHop = request.get('x-forwarded-for')?.split(',').at(-1)?.trim() ?? '';
  return {
    address: request.socket.remoteAddress ?? '',
    forwardedFor: isIP(lastHop) ? lastHop.slice(0, 45) : undefined,
    userName,
    userAgent: request.get('user-agent') ?? '',
  };
}
