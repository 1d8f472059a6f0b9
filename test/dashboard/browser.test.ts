import { createRequire } from 'node:module';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { CHROMIUM, launchBrowser, underSubPath } from '../support/browser.js';
import { HOSTILE, knownWeek, PASSWORD } from '../support/known-week.js';

describe.skipIf(!CHROMIUM)('in a browser', { timeout: 180_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  }, 180_000);
  afterAll(() => browser?.close());

  it('a bar leads to its cluster, by mouse and by keyboard, under a sub-path and at phone width', async () => {
    const { base, close } = await underSubPath((await knownWeek()).stage.running.server.url);
    onTestFinished(close);
    const page = await browser.newPage({ httpCredentials: { username: 'anyone', password: PASSWORD } });
    const complaints = [];
    page.on('console', (message) => complaints.push(message.text()));
    const bar = () => page.locator('[aria-label="Clusters by impact"] a', { hasText: 'widget' });

    await page.goto(base);
    await bar().click();
    await page.waitForURL(`${base}cluster?id=*`);
    expect(await page.locator('#rows').innerText()).toContain(HOSTILE);
    expect(await page.locator('.rows td a').first().getAttribute('href')).toMatch(/\/acme\/app\/-\/jobs\/\d+$/);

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
