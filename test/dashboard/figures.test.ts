import path from 'node:path';
import Libsql from 'libsql';
import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { withoutMarker } from '../../src/markdown/marker.js';
import { HOUR } from '../../src/model/time.js';
import { fetchPage, HOSTILE, knownWeek, PASSWORD } from '../support/known-week.js';
import { RCA, runningStage, scratchDir, startBot } from '../support/stage.js';

async function open(stage, address) {
  const { document } = parseHTML(await (await fetchPage(stage, address)).text());
  const texts = (selector, within = document) =>
    [...within.querySelectorAll(selector)].map((node) => node.textContent.trim());
  return {
    document,
    texts,
    rows: (selector) => [...document.querySelectorAll(`${selector} tbody tr`)].map((row) => texts('td', row)),
  };
}

describe('a week whose figures are worked out in support/known-week.ts', () => {
  it('is told the same by the summary and the dashboard', async () => {
    const { stage, summary, summaryOf, writeUpUrl } = await knownWeek();

    expect(summary.split('\n').slice(0, 5)).toEqual([
      '- **5 incidents** from 2026-12-28 to 2027-01-03, against 1 the week before.',
      '- The branch was **red for 6.5 h**, against 1 h. Flaky tests account for 0.5 h.',
      '- The leading cause was **infrastructure**, with 2, against 1.',
      '',
      '## What to do',
    ]);
    for (const part of [
      `**80% labelled** (4 of 5), against 100%. [Last week's summary](${summaryOf('2026-W52').url}).`,
      '| infrastructure | 2 | 1 |',
      '"state leak" : 1',
      'bar [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 5]',
      '| `disk_full` | 3 | 0 | 3 | 15 |',
      '| `User::falls back to the username` | 1 | 0.5 | 1 | 10 |',
      '| To label | 2.5 h | 10 h |',
      '| To close | 4 h | 10 h |',
      'kept my guess 1 of 2 times at high confidence. The commonest corrections: flaky test to state leak (1).',
      `](${writeUpUrl}): state leak`,
      'Incidents without one: 4.',
      '**Logs, artifacts or caches were missing.** (1) [`#',
    ]) {
      expect(summary).toContain(part);
    }
    expect(summary).not.toContain('Hush');
    expect(summaryOf('2026-W52').closed.by).toBe(stage.bot);

    const overview = await open(stage, '?period=2026-W53');
    expect(overview.texts('.card .value')).toEqual(['5', '6.5 h', '80%', '2.5 h']);
    expect(overview.texts('.card .note').map((note) => note.split(' in the')[0])).toEqual([
      '1',
      '1 h',
      '100%',
      '30 min',
    ]);
    expect(overview.rows('.legend')).toEqual([
      ['infrastructure', '2', '1'],
      ['state leak', '1', '0'],
      ['unknown', '1', '0'],
      ['unlabelled', '1', '0'],
    ]);
    expect(overview.rows('section:last-child')).toEqual([['high', '', '1 of 2']]);
    expect((await open(stage, 'clusters?period=2026-W53&kind=category')).rows('.rows')[0]).toEqual([
      'disk_full',
      '3',
      '0',
      '3',
      '15',
      '',
    ]);
    expect((await open(stage, 'red?period=2026-W53')).rows('.rows').map((row) => row[3])).toEqual([
      '3 h',
      '30 min',
      '2 h',
      '1 h',
    ]);
  });

  it('keeps the sections that GitLab alone can fill when there is no database, and respects a reopened summary', async () => {
    const { stage, summaryOf } = await knownWeek();
    stage.gitlab.tracker.reopen(summaryOf('2026-W52'), stage.oncall);
    await startBot(stage, {
      timezone: 'Asia/Tokyo',
      summary: {},
      reminders: { afterHours: [] },
      history: { enabled: false },
    });
    const summary = withoutMarker(summaryOf('2026-W53').description);

    expect(summary).toMatch(
      /5 incidents.*leading cause.*`disk_full` \| 2 \|.*To label \| 2\.5 h.*kept my guess 1 of 2/s,
    );
    expect(summary).not.toMatch(/red for|Flakiest|CI minutes/);
    expect(summaryOf('2026-W52').closed).toBeNull();
  });

  it('has pages that filter, escape log text and only count what is confidential', async () => {
    const { stage } = await knownWeek();
    const all = await open(stage, 'incidents?period=2026-W53');
    expect(all.texts('.note')).toEqual(['5 incidents, of which 1 confidential and not listed.']);
    expect(all.document.body.textContent).not.toContain('Hush');

    const counts = [
      'period=2026-W53&unlabelled=1',
      'cause=infrastructure',
      'project=acme/app&branch=main',
      'branch=other',
      'period=2026-12-28',
    ];
    expect(
      await Promise.all(counts.map(async (query) => (await open(stage, `incidents?${query}`)).rows('.rows').length)),
    ).toEqual([1, 2, 3, 0, 1]);

    const clusters = await open(stage, 'clusters');
    const link = [...clusters.document.querySelectorAll('.rows a')].find((each) => each.textContent.includes('widget'));
    const cluster = await open(stage, link.getAttribute('href'));
    expect(cluster.rows('#rows')[0][3]).toContain(HOSTILE);
    for (const { document } of [all, clusters, cluster])
      expect(document.querySelectorAll('img, script, style, [style]')).toHaveLength(0);
  });

  it('picks up a label that changes long after, and offers it all as SQL views', async () => {
    const dataDir = scratchDir();
    const { stage } = await knownWeek({ RCA_DATA_DIR: dataDir });
    await stage.advance(30 * 24 * HOUR);
    stage.gitlab.webhooks.dropping = true;
    stage.gitlab.tracker.label(
      stage.tracker.issues.findLast(({ type }) => type === 'incident'),
      stage.oncall,
      `${RCA}caching`,
    );
    await stage.sweep();
    await stage.stopBot();

    const database = new Libsql(path.join(dataDir, 'rca-bot.sqlite'));
    const query = (text) => database.prepare(text).raw().all();
    expect(query('select created_at, root_cause from incidents order by iid desc limit 1')).toEqual([
      ['2027-01-03T15:00:00.000Z', 'caching'],
    ]);
    expect(query('select project, job, category, count(*) from failures group by 1, 2, 3 order by 2')).toEqual([
      ['acme/app', 'build', 'disk_full', 4],
      ['acme/app', 'rspec', 'rspec_failure', 2],
    ]);
    database.close();
  });
});

describe('the dashboard', () => {
  const PAGES = ['', 'incidents', 'clusters', 'flaky', 'red'];
  const statuses = (stage, password) =>
    Promise.all([...PAGES, 'style.css'].map(async (page) => (await fetchPage(stage, page, password)).status));

  it('is absent without a password, and refuses a wrong one', async () => {
    expect(new Set(await statuses(await runningStage(), ''))).toEqual(new Set([404]));
    expect(new Set(await statuses(await runningStage({}, { RCA_DASHBOARD_PASSWORD: PASSWORD }), 'guess'))).toEqual(
      new Set([401]),
    );
  });

  it('tells a browser of a wrong password in a page, and a program in JSON', async () => {
    const stage = await runningStage({}, { RCA_DASHBOARD_PASSWORD: PASSWORD });
    const ask = (accept) => fetch(stage.running.server.url, { headers: { accept } });
    const page = await ask('text/html,application/xhtml+xml,*/*;q=0.8');

    expect(page.status).toBe(401);
    expect(await page.text()).toMatch(/^<!doctype html>.*The password does not match/s);
    expect(await (await ask('*/*')).json()).toEqual({ error: expect.stringContaining('The password does not match') });
  });

  it('says what to do when there is no data, and what is wrong with an address', async () => {
    const stage = await runningStage({}, { RCA_DASHBOARD_PASSWORD: PASSWORD });
    for (const page of PAGES)
      expect((await open(stage, page)).texts('.empty code')).toContain('rca-bot backfill --since 90d');

    const wrong = await fetchPage(stage, '?period=soon');
    expect([wrong.status, await wrong.text()]).toEqual([400, expect.stringContaining('The period should be')]);
    expect(wrong.headers.get('content-security-policy')).toContain("default-src 'none'");
    expect((await fetchPage(stage, 'cluster?id=gone')).status).toBe(404);
  });
});
