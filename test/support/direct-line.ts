import { setImmediate as nextTurn } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { routerOf } from '../../src/simulator/router.js';
import { responseOf } from './plain-response.js';

/**
 * Puts this process's calls to the simulator without a socket, which costs a fifth of a scenario's time. While a test
 * has faults, latency or a proxy in the way, they go over loopback.
 */
export function openDirectLine(gitlab) {
  const root = `${gitlab.url}/api/v4`;
  const route = routerOf(gitlab.world, gitlab.routes);
  const overLoopback = globalThis.fetch;
  globalThis.fetch = async (url, init) => {
    const isClear = gitlab.faults.length + gitlab.strippedHeaders.length + gitlab.latencyMs === 0;
    if (!isClear || !String(url).startsWith(root) || !init?.signal) return overLoopback(url, init);
    await nextTurn();
    init.signal.throwIfAborted();
    const { method, headers, body } = init;
    const path = String(url).slice(root.length);
    gitlab.requests.push({ method, path, at: gitlab.world.now() });
    return responseOf(route({ method, path, token: headers['private-token'], body: JSON.parse(body || '{}') }));
  };
  onTestFinished(() => {
    globalThis.fetch = overLoopback;
  });
}
