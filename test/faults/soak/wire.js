// Requests and answers as plain values. Sockets would cost most of the time, and cannot run on a simulated clock.
import { request } from 'node:http';
import { routerOf } from '../../../dist/simulator/router.js';
import { meanwhile } from './virtual-time.js';

/** Returns how to put a call to the simulator's own router. */
export function directLine(gitlab) {
  const route = routerOf(gitlab.world, gitlab.routes);
  return ({ method, path, headers, body }) =>
    route({ method, path, token: headers['private-token'], body: JSON.parse(body || '{}') });
}

/** Rejects once the caller gives up, as a silent server makes it do. */
export function silence(signal) {
  return new Promise((_, reject) =>
    signal.aborted ? reject(signal.reason) : signal.addEventListener('abort', () => reject(signal.reason)),
  );
}

export const networkError = (code) =>
  new TypeError('fetch failed', { cause: Object.assign(new Error(code), { code }) });

/** Webhooks do go over loopback, to the real routes. Time goes on if the answer waits for a silent database. */
export function post(url, { headers, body }) {
  return meanwhile(
    new Promise((resolve, reject) => {
      request(url, { method: 'POST', headers, timeout: 100 }, (response) =>
        response.resume().on('end', () => resolve(response.statusCode)),
      )
        .on('timeout', resolve)
        .on('error', reject)
        .end(body);
    }),
  );
}
