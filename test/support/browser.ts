import { existsSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { listen } from '../../src/server/listen.js';

const candidates = (process.env.PATH ?? '')
  .split(path.delimiter)
  .flatMap((dir) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(dir, name)));
export const CHROMIUM = process.env.CHROMIUM ?? candidates.find(existsSync);
if (!CHROMIUM) console.warn('Skipped the browser tests: no Chromium is on PATH or named in CHROMIUM.');

/** With the cache for Back that people's browsers have. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-gpu', '--disable-quic'],
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
  });

/** As a reverse proxy that serves the bot under /rca/ would. `target` is its address, or a function that gives one. */
export async function underSubPath(target) {
  const targetOf = typeof target === 'function' ? target : () => target;
  const proxy = await listen(
    (incoming, outgoing) => {
      if (!incoming.url.startsWith('/rca/')) return outgoing.writeHead(404).end();
      request(
        targetOf() + incoming.url.slice('/rca'.length),
        { method: incoming.method, headers: incoming.headers },
        (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      ).end();
    },
    '127.0.0.1',
    0,
  );
  return { base: `${proxy.url}/rca/`, close: () => proxy.close() };
}
