import type { RequestHandler } from 'express';
import { sameSecret } from './same-secret.js';

/** HTTP Basic with any user name. */
export function basicAuth(password: string): RequestHandler {
  return (request, response, next) => {
    const encoded = /^Basic +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    const credentials = Buffer.from(encoded, 'base64').toString();
    const colon = credentials.indexOf(':');
    if (colon >= 0 && sameSecret(credentials.slice(colon + 1), password)) return next();
    response
      .status(401)
      .set('www-authenticate', 'Basic realm="rca-bot", charset="UTF-8"')
      .json({ error: 'The password does not match RCA_DASHBOARD_PASSWORD.' });
  };
}
