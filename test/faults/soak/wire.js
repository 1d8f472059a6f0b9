// Requests and answers as plain values. Sockets would cost most of the time, and cannot run on a simulated clock.
import { request } from 'node:http';
import { restApi } from '../../../dist/demo/simulator/rest-api.js';
import { meanwhile } from './virtual-time.js';

/** Returns how to put a call to the simulator's own router. */
export function directLine(gitlab) {
  const router = restApi(gitlab.world, gitlab.routes, { requests: [], faults: [], latencyMs: 0, strippedHeaders: [] });
  return ({ method, path, url, headers, body }) => {
    const answer = { status: 200, headers: {}, body: undefined };
    const response = {
      status: (status) => Object.assign(answer, { status }) && response,
      set: (name, value) => Object.assign(answer.headers, value ? { [name]: value } : name) && response,
      type: () => response,
      send: (bytes) => Object.assign(answer, { body: bytes }),
      json: (data) => Object.assign(answer, { body: data }),
    };
    const incoming = {
      method,
      url: path,
      originalUrl: url.pathname + url.search,
      headers: {},
      query: Object.fromEntries([...url.searchParams.keys()].map((key) => [key, url.searchParams.getAll(key)])),
      body: body && JSON.parse(body),
      get: (name) => headers[name],
    };
    router(incoming, response, () => {});
    if (answer.body === undefined) throw new Error(`The simulator did not answer ${method} ${path}.`);
    return answer;
  };
}

/** Rejects once the caller gives up, as a silent server makes it do. */
export function silence(signal) {
  return new Promise((_, reject) =>
    signal.aborted ? reject(signal.reason) : signal.addEventListener('abort', () => reject(signal.reason)),
  );
}

export const networkError = (code) =>
  new TypeError('fetch failed', { cause: Object.assign(new Error(code), { code }) });

/** As much of a `Response` as the bot uses. With `halfWay`, that is what follows the first half of the body. */
export function responseOf({ status, headers = {}, body = {} }, halfWay) {
  const bytes = Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body));
  const chunks = (async function* () {
    yield halfWay ? bytes.subarray(0, bytes.length >> 1) : bytes;
    await halfWay?.();
  })();
  const cancel = async () => {};
  return {
    status,
    ok: status < 300,
    headers: new Map(Object.entries(headers)),
    body: Object.assign(chunks, { cancel, getReader: () => ({ read: () => chunks.next(), cancel }) }),
  };
}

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
