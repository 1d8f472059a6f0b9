import { createRequire } from 'node:module';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ROLES } from '../../src/gitlab/administration.js';
import { HOUR } from '../../src/model/time.js';
import { RED } from '../support/branch.js';
import { CHROMIUM, launchBrowser, underSubPath } from '../support/browser.js';
import { HOSTILE, knownWeek, PASSWORD } from '../support/known-week.js';
import { userWith, withSignIn } from '../support/sign-in.js';
import { emptyStage, startBot } from '../support/stage.js';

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

  it('people sign in with GitLab under a sub-path, see their own projects, and are asked again once that expires', async () => {
    const stage = await emptyStage();
    const shop = stage.gitlab.addProject('acme/shop');
    const { base, close } = await underSubPath(() => stage.running.server.url);
    onTestFinished(close);
    await startBot(stage, {}, { ...withSignIn(stage, base), RCA_WATCH: 'acme/app,acme/shop' });
    for (const project of [stage.project, shop]) stage.gitlab.pipelines.run(project, [RED]);
    await stage.settle();
    userWith(stage, 'ada', [shop, ROLES.reporter]);
    const page = await browser.newPage();
    const signIn = async (username) => {
      await page.getByRole('link', { name: 'Sign in with GitLab' }).click();
      await page.getByLabel('Username').fill(username);
      await page.getByRole('button', { name: 'Authorize' }).click();
      await page.getByText(`Signed in as ${username}`).waitFor();
    };
    const projects = () => page.locator('select[name=project] option').allInnerTexts();

    await page.goto(`${base}breaks?period=7d`);
    await signIn('oncall');
    expect(page.url()).toBe(`${base}breaks?period=7d`);
    expect(await projects()).toEqual(['All', 'acme/app', 'acme/shop']);

    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByText('You are signed out.').waitFor();
    await page.waitForLoadState();
    await page.goBack();
    expect(await page.content()).not.toContain('acme/app');
    await signIn('ada');
    expect(await projects()).toEqual(['All', 'acme/shop']);

    stage.clock.now += 12 * HOUR;
    await page.getByRole('searchbox').fill('username');
    await page.keyboard.press('Enter');
    await signIn('ada');
    expect(new URL(page.url()).searchParams.get('q')).toBe('username');
    expect(await page.locator('#breaks').innerText()).toContain('acme/shop');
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
