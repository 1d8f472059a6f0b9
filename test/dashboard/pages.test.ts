import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { awkwardHistory, LONG_PATH, TRACKED_IN } from '../support/awkward-history.js';
import { CHROMIUM, launchBrowser, underSubPath } from '../support/browser.js';
import { PASSWORD } from '../support/known-week.js';
import { newPostgresDatabase, POSTGRES } from '../support/postgres.js';

const DATABASES = {
  SQLite: async () => ({}),
  ...(POSTGRES && { PostgreSQL: async () => ({ DATABASE_URL: await newPostgresDatabase() }) }),
};
const PAGES = [
  '',
  'breaks',
  'red',
  'incidents',
  'follow-ups',
  'follow-ups?kind=repeats',
  'teams?kind=project',
  'clusters?kind=test',
  'flaky',
  'clusters?q=kettle',
  'breaks?kind=began',
];

describe.skipIf(!CHROMIUM).each(Object.keys(DATABASES))(
  'the dashboard on %s, in a browser and under a sub-path',
  (database) => {
    let history: Awaited<ReturnType<typeof awkwardHistory>>;
    let browser: Browser;
    let proxy: Awaited<ReturnType<typeof underSubPath>>;
    let page: Page;
    beforeAll(async () => {
      [history, browser] = await Promise.all([awkwardHistory(await DATABASES[database]()), launchBrowser()]);
      proxy = await underSubPath(history.stage.running.server.url);
      page = await browser.newPage({ httpCredentials: { username: 'anyone', password: PASSWORD } });
    }, 300_000);
    afterAll(async () => {
      await browser?.close();
      await proxy?.close();
      await history?.stage.close();
    });

    const open = (address) => page.goto(proxy.base + address);
    const follow = async (locator) => Promise.all([page.waitForEvent('load'), locator.click()]);
    const click = (name) => follow(page.getByRole('link', { name }).first());
    const text = (selector = '#content') => page.locator(selector).first().innerText();
    const rows = (table = '.rows') =>
      page.$$eval(`${table} tbody tr`, (all) =>
        all.map((row) =>
          [...row.cells].map((cell) =>
            cell.innerHTML
              .replace(/<\/?div.*?>/g, ' ')
              .replace(/<.*?>/g, '')
              .trim()
              .replace(/\s+/g, ' '),
          ),
        ),
      );
    const minutesIn = (duration) =>
      60 * (/(\d+) h/.exec(duration)?.[1] ?? 0) + Number(/(\d+) min/.exec(duration)?.[1] ?? 0);

    it('opens with what is red now, whatever the period', async () => {
      await open('?period=2026-12-05');
      expect(await text('#content > :first-child h2')).toBe('Red now');
      expect(await rows('#red-now')).toEqual([
        [
          expect.stringContaining('falls back to the username'),
          `${LONG_PATH} main`,
          expect.any(String),
          expect.stringMatching(/^2\d\.\d h Still red$/),
          expect.stringContaining(`!${history.culprit.iid} oncall`),
          `#${history.current.iid}`,
        ],
      ]);
      await open('?project=acme/app');
      expect(await text('#red-now')).toBe('No break is known to be failing now in acme/app.');
    });

    it("draws each branch's breaks", async () => {
      await open('breaks?period=28d');
      const states = await page.$$eval('.timeline', (all) =>
        all.map((each) => [...each.querySelectorAll('rect')].map((bar) => bar.className.baseVal)),
      );
      expect(states).toEqual([['lasting', 'lasting', 'failing'], ['transient']]);
      await click('Red for');
      expect((await rows())[0][3]).toMatch(/^2\.1 d/);
    });

    it('finds the costliest cluster by CI time, and pages through the rest', async () => {
      await open('clusters');
      const first = (await rows()).map(([title]) => title);
      expect(first).not.toContain('the soak ran out of water');
      await click('Next');
      const all = [...first, ...(await rows()).map(([title]) => title)];
      expect(all.filter((title) => /out of order|soak/.test(title))).toHaveLength(27);
      expect(new Set(all).size).toBe(all.length);

      await click('CI minutes');
      expect(page.url()).toBe(`${proxy.base}clusters?sort=minutes&order=desc#rows`);
      expect((await rows())[0]).toEqual(['the soak ran out of water', '0', '0', '12', '720', '']);
      await click('CI minutes');
      expect((await rows())[0][4]).toBe('1');
    });

    it('lists a failure that is linked twice once, with the issue that its page has, and all its variants', async () => {
      await open('clusters');
      expect((await rows()).filter(([title]) => title.includes('kettle')).map((row) => row[5])).toEqual([
        'acme/app#88 covers 1 of 15 failures',
      ]);
      await click('the kettle is cold today');
      expect(await page.locator('dd a').first().getAttribute('href')).toBe(TRACKED_IN);
      await page.getByText('And 3 more').click();
      expect(await page.locator('dd:has(details) code:visible').count()).toBe(15);

      await open('clusters?kind=category');
      await click('rspec_failure');
      expect(await text('dd')).toMatch(/^acme\/app#88 covers 1 of \d\d failures$/);
    });

    it('shows the last page for one beyond it', async () => {
      await open('incidents?page=99');
      expect(await text('.pager')).toMatch(/51–58 of 58\s+Previous/);
      await open('clusters?page=99');
      expect(await text('.pager')).toMatch(/^26–/);
      await open('clusters');
      await click('the kettle is cold today');
      await page.goto(`${page.url()}&page=2`);
      expect(await rows()).toHaveLength(15);
      await open('red?period=28d&page=2');
      expect(await rows()).toHaveLength(4);
    });

    it('says that a branch is still red, in durations that add up', async () => {
      await open('red');
      const all = await rows();
      expect(all.map((row) => row[2] === 'Still red')).toEqual([true, false, false, false]);
      expect(all.map((row) => row[3])).toContain('50 h 12 min');
      expect(all.reduce((sum, row) => sum + minutesIn(row[3]), 0)).toBe(minutesIn(await text('.note')));
    });

    it('has an incident under each of its projects, and says how many have none', async () => {
      for (const project of ['acme/app', LONG_PATH]) {
        await open(`incidents?project=${project}`);
        expect(await text('.rows')).toContain('main is broken twice');
        expect(await text('.aside')).toContain('Left out: 55 incidents');
      }
      await open('teams?kind=project');
      expect((await rows()).map((row) => row.slice(0, 2))).toEqual([
        ['No project', '55'],
        [LONG_PATH, '3'],
        ['acme/app', '1'],
      ]);
      await click('By team');
      await click('shop');
      expect(await rows()).toHaveLength(3);
    });

    it('leads from the share that is labelled to the labelled incidents', async () => {
      await open('');
      await click(/^Labelled/);
      expect(await text('.note')).toBe('51 incidents.');
      expect(await text('.rows')).not.toContain('unlabelled');
    });

    it('keeps a cause that has gone, and gives each cause a colour of its own', async () => {
      await open('?period=7d');
      expect(await rows('.legend')).toContainEqual(['caching', '0', '1']);
      const colors = await page.$$eval('.swatch rect', (all) => all.map((each) => getComputedStyle(each).fill));
      expect([colors.length, new Set(colors).size]).toEqual([12, 12]);
    });

    it("makes links of a chart's labels, and keeps their ends", async () => {
      await open('clusters?kind=test');
      await follow(page.locator('.bars').getByText(/goes on.*ends in a kettle$/));
      expect(await text('.title')).toContain('ends in a kettle');
      await follow(page.locator('.chart:visible a text').last());
      expect(page.url()).toContain('period=2026-W51');
    });

    it('helps with a mistyped address, and keeps the other filters', async () => {
      await open('incidents/?period=7d');
      expect(page.url()).toBe(`${proxy.base}incidents?period=7d`);

      expect((await open('no/such/page?period=7d')).status()).toBe(404);
      expect(await page.evaluate(() => getComputedStyle(document.body).margin)).toBe('0px');
      await click('Go to the overview.');
      expect(page.url()).toBe(`${proxy.base}?period=7d`);

      await open('incidents?project=+Acme/App&branch=main+');
      expect(await rows()).toHaveLength(1);

      expect((await open('incidents?project=acme/nope&period=7d&unlabelled=1&branch=main')).status()).toBe(400);
      expect(await page.getByLabel('Branch').inputValue()).toBe('main');
      await click('Go on without it.');
      expect(page.url()).toBe(`${proxy.base}incidents?period=7d&branch=main&unlabelled=1`);
    });

    it('lists the follow-ups, the lasting causes without one, and the repeats', async () => {
      const { earlier, current, followUp } = history;
      await open('follow-ups?period=7d');
      expect(await rows()).toEqual([
        [`${LONG_PATH}#${followUp.iid} Run the specs`, 'oncall', 'open', '9 d', `#${earlier.iid}`],
      ]);
      await click('Lasting causes without one');
      expect(await rows()).toHaveLength(35);
      await click('Repeats');
      expect((await rows()).find(([title]) => title.startsWith(`#${current.iid} `)).slice(4)).toEqual([
        `#${earlier.iid}`,
        `${LONG_PATH}#${followUp.iid} open`,
      ]);
    });

    it('tells the story of a break, which a pasted address finds', async () => {
      const { culprit, current, earlier } = history;
      await open('breaks?kind=failing');
      const began = await page.locator('.rows .time a').getAttribute('href');
      await page.getByRole('searchbox').fill(began);
      await follow(page.getByRole('button', { name: 'Search' }));
      await follow(page.locator('#breaks .lead a').first());

      expect(await page.title()).toMatch(/falls back to the username · Break · rca-bot$/);
      expect(await text('dl')).toMatch(new RegExp(`Still red.*It repeats the break of.*#${current.iid} `, 's'));
      expect(await text('#suspects')).toMatch(new RegExp(`!${culprit.iid} .*It changed app/models/user.rb`, 's'));
      expect(await text('#evidence')).toContain('falls back to the username');
      const states = await page.$$eval('.steps li', (all) => all.map((each) => each.dataset.state));
      expect(states).toEqual(['last pass', 'failed', 'failed']);

      await click(/^the break of/);
      expect(await text('dl')).toMatch(new RegExp(`by a change: .*#${earlier.iid} .*Run the specs`, 's'));
    });

    it('shows the filters of its address after Back, and stays at the table when sorting', async () => {
      await open('incidents');
      await page.getByLabel('Period').selectOption('7d');
      await page.getByLabel('Branch').fill('main');
      await follow(page.getByRole('button', { name: 'Apply' }));
      await page.goBack();
      expect(await page.getByLabel('Period').inputValue()).toBe('12w');
      expect(await page.getByLabel('Branch').inputValue()).toBe('');

      await open('clusters');
      await click('Jobs lost');
      expect(await page.evaluate(() => document.querySelector('#rows').getBoundingClientRect().top)).toBeLessThan(20);
    });

    it("has bars that a finger can hit on a phone, and keeps them out of the keyboard's way", async () => {
      await page.setViewportSize({ width: 360, height: 700 });
      await open('breaks');
      const bars = await page.locator('.timelines rect:visible').all();
      const widths = await Promise.all(bars.map(async (bar) => (await bar.boundingBox()).width));
      expect(widths).toHaveLength(4);
      expect(Math.min(...widths)).toBeGreaterThan(12);
      expect(await page.locator('.timelines svg a:not([tabindex="-1"])').count()).toBe(0);
    });

    it('never scrolls sideways', async () => {
      for (const address of PAGES) {
        await open(address);
        for (const width of [360, 1000]) {
          await page.setViewportSize({ width, height: 700 });
          expect([address, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([address, width]);
        }
      }
    });
  },
);
