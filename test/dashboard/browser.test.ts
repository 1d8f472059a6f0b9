import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { listen } from '../../src/server/listen.js';
import { HOSTILE, knownWeek, PASSWORD } from '../support/known-week.js';

const candidates = (process.env.PATH ?? '')
  .split(path.delimiter)
  .flatMap((dir) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(dir, name)));
const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
if (!executablePath) console.warn('Skipped the browser tests: no Chromium is on PATH or named in CHROMIUM.');

/** As a reverse proxy that serves the bot under /rca/ would. */
async function underSubPath(target) {
  const proxy = await listen(
    (incoming, outgoing) => {
      if (!incoming.url.startsWith('/rca/')) return outgoing.writeHead(404).end();
      request(target + incoming.url.slice('/rca'.length), { headers: incoming.headers }, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      ).end();
    },
    '127.0.0.1',
    0,
  );
  onTestFinished(() => proxy.close());
  return `${proxy.url}/rca/`;
}

describe.skipIf(!executablePath)('in a browser', { timeout: 180_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  }, 180_000);
  afterAll(() => browser?.close());

  it('a bar leads to its cluster, by mouse and by keyboard, under a sub-path and at phone width', async () => {
    const base = await underSubPath((await knownWeek()).stage.running.server.url);
    const page = await browser.newPage({ httpCredentials: { username: 'anyone', password: PASSWORD } });
    const complaints = [];
    page.on('console', (message) => complaints.push(message.text()));
    const bar = () => page.locator('svg[aria-label="Clusters by impact"]:visible a', { hasText: 'widget' });

    await page.goto(base);
    await bar().click();
    await page.waitForURL(`${base}cluster?id=*`);
    expect(await page.locator('.rows').innerText()).toContain(HOSTILE);
    expect(await page.locator('.rows a').first().getAttribute('href')).toMatch(/\/acme\/app\/-\/jobs\/\d+$/);

    await page.setViewportSize({ width: 360, height: 700 });
    for (const address of ['incidents', 'flaky', 'red', '', 'clusters']) {
      await page.goto(base + address);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
    await bar().focus();
    await page.keyboard.press('Enter');
    await page.waitForURL(`${base}cluster?id=*`);
    expect(complaints.filter((text) => /Content Security Policy/.test(text))).toEqual([]);
  });

  it("the summary's diagrams parse with Mermaid, and stay within GitLab's limit", async () => {
    const diagrams = [...(await knownWeek()).summary.matchAll(/```mermaid\n(.*?)```/gs)].map(([, source]) => source);
    const page = await browser.newPage();
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('@mermaid-js/tiny/dist/mermaid.tiny.js') });
    const typeOf = (source) =>
      page.evaluate(
        (text) =>
          mermaid.parse(text).then(
            ({ diagramType }) => diagramType,
            () => 'refused',
          ),
        source,
      );

    expect([await typeOf(diagrams[0]), await typeOf(diagrams[1]), await typeOf('pie\n"a" : many')]).toEqual([
      'pie',
      'xychart',
      'refused',
    ]);
    expect(diagrams.join('').length).toBeLessThan(2000);
  });
});
