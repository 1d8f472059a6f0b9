import { expect, it } from 'vitest';
import { jobKey } from '../../src/breaks/timeline/branch-pipeline.js';
import { failureId } from '../../src/breaks/timeline/breaks.js';
import { clusterReports, rankClusters } from '../../src/history/cluster-reports.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { onEachDatabase } from '../support/databases.js';
import { GITLAB, NOW, viewerOf, writtenHistory } from '../support/written-history.js';

const TEAMS = { teams: { payments: { paths: 'src/tax/' }, shop: { projects: 'acme/shop' } } };
const WORDS = [...'abcdefghijklmnopqrstuvwxyz', 'aa', 'bb', 'cc', 'dd'].map((letters) => `${letters}ork`);
const titles = (page) => page.rows().map(([title]) => title);

onEachDatabase('the dashboard', (newDatabase) => {
  const history = async (settings = TEAMS) => writtenHistory(await newDatabase(), settings);

  it('ranks the whole list by merge requests, however often each was pushed to', async () => {
    const { pipeline, open, store } = await history();
    const many = WORDS.map((word) => ({ reason: `the ${word} service is down` }));
    for (const days of [0, 1, 2, 3, 4]) await pipeline(many, { iid: 1, at: NOW - HOUR - days * DAY });
    for (const iid of [2, 3, 4, 5]) await pipeline([{ reason: 'the worst has happened' }], { iid });

    for (const address of ['clusters', 'clusters?sort=blocked'])
      expect((await open(address)).rows()[0].slice(0, 3)).toEqual(['the worst has happened', '0', '4']);
    expect(titles(await open('clusters?sort=blocked&order=asc&page=2')).at(-1)).toBe('the worst has happened');
    expect((await open('')).text('[aria-label="Clusters by impact"] li:first-child')).toBe('the worst has happened4');
    expect(await rankClusters(store, NOW, 1)).toMatchObject([{ title: 'the worst has happened' }]);
  });

  it('gives each page of a ranking its part of the whole, in either direction', async () => {
    const { pipeline, store } = await history();
    // Each word is blocked in its own pattern of pushes, so that its pipelines say little of its merge requests.
    const pushes = [1, 1, 1, 2, 2, 3, 4, null];
    for (const [push, iid] of pushes.entries()) {
      const failing = WORDS.filter((_, index) => ((index * 37 + 11) >> push) % 2 === 1);
      await pipeline(
        failing.map((word) => ({ reason: `the ${word} service is down` })),
        { iid },
      );
    }

    for (const ascending of [false, true]) {
      const ranked = async (slice) =>
        (await store.clusters.ranked({ since: 0 }, { kinds: ['reason'], order: 'impact', ascending, ...slice }))
          .clusters;
      const paged = [];
      for (let page = 1; page <= 8; page++) paged.push(...(await ranked({ page, limit: 4 })));
      expect(paged).toEqual(await ranked({ limit: 100 }));
    }
  });

  it('does not deny the failures of outages, which are under their teams', async () => {
    const { pipeline, broke, open } = await history();
    await pipeline([{ reason: 'No space left on device' }]);
    for (const project of ['acme/app', 'acme/shop']) await broke({ project, transientCause: 'runner', minutes: 9 });

    for (const page of ['', 'clusters', 'flaky'])
      expect((await open(`${page}?team=(outages)`)).text()).toContain('Failures are counted under their own teams');
  });

  it("leads from each of a team's figures to its rows, with the outages apart", async () => {
    const { broke, incident, open } = await history();
    await incident([await broke({ project: 'acme/shop', since: NOW - 2 * DAY, minutes: 30 })]);
    await broke({ project: 'acme/shop', since: NOW - DAY, minutes: 30, fixedBy: 'revert' });
    await incident([await broke({ since: NOW - 3 * DAY, minutes: 30 })]);
    for (const project of ['acme/shop', 'acme/app'])
      await incident([await broke({ project, minutes: 20, transientCause: 'runner' })]);
    const teams = await open('teams');
    const rowsBehind = async (words) => (await open(teams.href(words))).rows();

    expect(teams.rows().map((row) => row.slice(0, 4))).toEqual([
      ['shop', '1', '1', '2'],
      ['No team', '1', '1', '1'],
      ['Outages', '1', '1', '1'],
    ]);
    expect(await rowsBehind('shop')).toHaveLength(1);
    expect(await rowsBehind('No team')).toHaveLength(1);
    expect(await rowsBehind('Outages')).toEqual([
      expect.arrayContaining([expect.stringContaining('The same outage: #')]),
    ]);
    expect(await rowsBehind('Fixed forward')).toHaveLength(2);
    expect(await rowsBehind('Reverted')).toHaveLength(1);
  });

  it('says how much of a cluster an issue covers, and names the issue by its project', async () => {
    const { pipeline, link, open, store } = await history();
    const failure = (job, reason) => ({ job, reason });
    await pipeline(WORDS.slice(0, 8).map((job) => failure(job, 'the kettle is cold')));
    for (let push = 0; push < 20; push++) {
      const tracked = push > 5 && push < 9 ? 'oven ruby' : 'oven';
      await pipeline([tracked, 'grill', 'stove'].map((job) => ({ ...failure(job, 'the gas ran out'), test: job })));
    }
    await link('variant.job = "aork"', `${GITLAB}/acme/app/-/issues/11#note_4711`);
    await link('test = "oven ruby"', `${GITLAB}/acme/shop/-/issues/11`);
    await link('variant.job = "oven ruby"', `${GITLAB}/acme/shop/-/issues/11`);

    const list = await open('clusters');
    expect(list.rows().map((row) => row.at(-1))).toEqual([
      'acme/shop#11 covers 3 of 60 failures',
      'acme/app#11 covers 1 of 8 failures',
    ]);
    expect((await open(list.href('kettle'))).text('dd:first-of-type')).toBe('acme/app#11 covers 1 of 8 failures');
    const [worst] = await clusterReports(store, await store.clusters.top(['reason'], { since: 0 }, 'impact', 1), NOW);
    expect(worst).toMatchObject({ failures: 60, issues: [{ url: `${GITLAB}/acme/shop/-/issues/11`, failures: 3 }] });

    await link(worst.rule, `${GITLAB}/acme/app/-/issues/12`);
    expect((await open('clusters')).rows()[0].at(-1)).toMatch(/^acme\/app#12\s*acme\/shop#11 covers 3/);
  });

  it('gives each job of a pipeline its own row, outcome and minutes', async () => {
    const { pipeline, open } = await history();
    const reason = 'the kettle is cold';
    await pipeline([
      { job: 'quick', reason, minutes: 2, passedOnRetry: true },
      { job: 'slow', reason, minutes: 50, test: 'boils', jobId: 7, passedOnRetry: true },
      { job: 'slow', reason, minutes: 50, test: 'pours', jobId: 7 },
    ]);
    const page = await open((await open('clusters')).href('kettle'));

    expect(page.rows().map(([job, , , failure, minutes]) => [job, failure, minutes])).toEqual([
      ['slow stayed red', `pours${reason}`, '50'],
      ['quick passed on retry', reason, '2'],
    ]);
    expect(page.text('head title')).toBe('the kettle is cold · Reason · rca-bot');
  });

  it('links a category, its reasons, their tests, merge requests and breaks to each other', async () => {
    const { pipeline, broke, open } = await history();
    const failure = { reason: 'the kettle is cold', test: 'Kettle::boils', category: 'rspec_failure' };
    const { id } = await pipeline([failure], { at: NOW - 3 * HOUR });
    await broke({ pipelineId: id, test: failure.test });
    await pipeline([failure], { iid: 12 });

    let page = await open('clusters?kind=category');
    for (const next of ['rspec_failure', 'the kettle is cold', 'Kettle::boils', 'rspec_failure']) {
      page = await open(page.href(next));
      expect(page.text('.title')).toBe(next);
    }
    expect(page.href('acme/app!12')).toBe(`${GITLAB}/acme/app/-/merge_requests/12`);
    expect(titles(await open(page.href('its failures')))).toContain('Kettle::boils test');
    const broken = await open(page.all('#breaks .lead a')[0].getAttribute('href'));
    expect(broken.text('#blocked li a:first-child')).toBe('acme/app!12');
  });

  it('does not call failures without a reason, or in jobs that passed, unrecorded', async () => {
    const { pipeline, open } = await history();
    await pipeline([{ reason: 'exit code 1', category: 'unknown' }]);
    await pipeline([{ reason: 'failed', test: 'Kettle::boils', jobPassed: true }], { at: NOW - DAY });

    const reasons = await open('clusters?period=2026-12-16');
    expect(reasons.text('.empty')).toBe(
      'The failures of this period give no reason that tells them from others. List them by category.',
    );
    expect((await open(reasons.href('List them'))).rows()[0].slice(0, 2)).toEqual(['unknown', '1']);
    const overview = await open('?period=2026-12-16');
    expect(overview.text('[aria-label="Clusters by impact"]')).toBe('unknown1');
    for (const address of ['', 'flaky', 'breaks', 'incidents', 'clusters?kind=test'])
      expect((await open(`${address}${address.includes('?') ? '&' : '?'}period=2026-12-16`)).text()).not.toContain(
        'backfill',
      );

    const test = await open((await open('flaky')).href('Kettle'));
    expect(test.text()).toContain('It failed 1 time in this period, each time in a job that passed.');
    expect(test.text('.card')).toBe('Pipelines in which the test both failed and passed 1');
    expect(test.text('h2')).toContain('Flakes over time');
  });

  it('keeps an outage from every team, also within one project', async () => {
    const { broke, incident, open } = await history();
    const outage = [];
    for (const project of ['acme/app', 'acme/shop', 'acme/docs'])
      outage.push(await broke({ project, minutes: 30, transientCause: 'runner' }));
    await incident(outage);

    const rows = (await open('teams?project=acme/shop')).rows();
    expect(rows.map(([team, incidents, , breaks]) => ({ team, incidents, breaks }))).toEqual([
      { team: 'Outages', incidents: '1', breaks: '1' },
    ]);
    expect((await open('breaks?project=acme/shop&team=(outages)')).rows()).toHaveLength(1);
  });

  it('names the team of a lasting cause without a follow-up', async () => {
    const { broke, incident, open } = await history();
    await incident([await broke({ minutes: 5 })], { cause: 'test_selection_gap', owners: '@acme/identity' });

    expect((await open('follow-ups?kind=missing')).text('[data-name="Team"]')).toBe('acme/identity');
  });

  it('keeps the diagnosis of an old break while the pipeline of its fix is missing', async () => {
    const { broke, store } = await history();
    const reverted = { minutes: 60, fixedBy: 'revert', suspect: 'acme/app!1' };
    const first = await broke({ ...reverted, since: NOW - 100 * DAY, pipelineId: 1, fixPipelineId: 2 });
    await broke({ ...reverted, since: NOW - 99 * DAY, pipelineId: 3, fixPipelineId: 4 });
    const runTogether = { ...first, fixPipelineId: 4, fixedBy: 'change', suspect: null };
    const fixesAfter = async (pipelineIds) => {
      await store.breaks.replace(1, 'main', pipelineIds, [runTogether], new Set([first.breakId]), NOW - 7 * DAY);
      return (await store.breaks.during({ since: 0 })).map(
        ({ fixPipelineId, fixedBy }) => `${fixedBy} in ${fixPipelineId}`,
      );
    };

    expect(await fixesAfter([1, 3, 4])).toEqual(['revert in 2', 'revert in 4']);
    expect(await fixesAfter([1, 2, 3, 4])).toEqual(['change in 4']);
  });

  it('names the filter that lets nothing through, and gives no all-clear for a mistyped one', async () => {
    const { pipeline, broke, incident, open } = await history();
    await pipeline([], { project: 'acme/shop' });
    await incident([await broke({})], { cause: 'flaky_test' });

    expect((await open('?project=acme/shop')).text('#red-now')).toBe(
      'No break is known to be failing now in acme/shop.',
    );
    for (const page of ['', 'breaks', 'red', 'incidents', 'follow-ups', 'teams', 'clusters', 'flaky']) {
      const [branch, team] = [await open(`${page}?branch=mian`), await open(`${page}?team=shpo`)];
      expect(branch.text()).toMatch(/^Nothing is recorded of a branch named mian\..* on the branch mian\./);
      expect(team.text()).toMatch(/^No team named shpo is known\..* for the team shpo\./);
      expect(branch.text('.green-now') + team.text('.green-now')).toBe('');
    }
    expect((await open('incidents?cause=flaky_tset')).text('.empty')).toContain('with the root cause flaky_tset');
  });

  it('filters every page by team, and keeps the team in its links', async () => {
    const { pipeline, broke, incident, open } = await history();
    const own = { file: 'src/tax/vat.py', test: 'test_vat' };
    const other = { file: 'src/cart.py', test: 'test_cart' };
    for (const [index, { file, test }] of [own, other].entries()) {
      await pipeline([{ file, test, reason: 'the kettle is cold', passedOnRetry: true, owners: '@acme/core' }]);
      const broken = await broke({ file, test, since: NOW - (3 + index) * HOUR, minutes: 30 + 15 * index });
      await incident([broken], { title: test, followUps: [{ title: `Mend ${test}` }], owners: '@acme/core' });
    }

    for (const page of ['breaks?', 'incidents?', 'follow-ups?', 'clusters?kind=test&', 'flaky?']) {
      expect(titles(await open(`${page}team=Payments`))).toEqual([expect.stringContaining('test_vat')]);
      expect(titles(await open(`${page}team=@acme/core`))).toEqual([expect.stringContaining('test_cart')]);
    }
    expect((await open('clusters?team=payments')).rows()[0].slice(0, 4)).toEqual(['the kettle is cold', '0', '0', '1']);
    const overview = await open('?team=payments');
    expect(overview.text('.card .value')).toMatch(/^1 \| 0.5 h/);
    const links = (await open('follow-ups?team=payments')).all('nav a').map((each) => each.getAttribute('href'));
    expect(links.filter((href) => !href.includes('team=payments'))).toEqual([]);
  });

  it('marks a break that repeats an earlier one, with or without an incident', async () => {
    const { broke, incident, open } = await history();
    const same = { test: 'test_vat', minutes: 30 };
    await broke({ ...same, since: NOW - 9 * DAY, line: 'no rate for item 12' });
    await broke({ ...same, since: NOW - 8 * DAY, line: 'the ledger is locked' });
    await broke({ ...same, since: NOW - 7 * DAY, line: 'no rate for item 7', project: 'acme/shop' });
    await broke({ ...same, since: NOW - 6 * DAY, line: 'no rate for item 99' });
    for (const days of [5, 4])
      await incident([await broke({ test: `test_${days}`, since: NOW - days * DAY, minutes: 5 })], {
        checkGap: 'test_selection_gap',
      });

    const marked = (await open('breaks')).all('#rows .warning').map((each) => each.getAttribute('title'));
    expect(marked).toEqual([expect.stringMatching(/^It repeats #\d+$/), 'It repeats the break of 2026-12-07 12:00']);
  });

  it('lists a finished follow-up in the period of its end, and reads a flag by its value', async () => {
    const { broke, incident, open } = await history();
    const followUps = [{ title: 'Done lately', state: 'closed', closedAt: NOW - DAY }];
    await incident([await broke({ since: NOW - 20 * DAY, minutes: 5 })], { followUps, cause: 'caching' });

    expect(titles(await open('follow-ups?kind=done&period=7d'))).toEqual([expect.stringContaining('Done lately')]);
    expect(titles(await open('follow-ups?kind=done&period=2026-11-26'))).toEqual([]);
    expect((await open('incidents?unlabelled=0')).rows()).toHaveLength(1);
    expect((await open('incidents?unlabelled=true')).rows()).toHaveLength(0);
    expect((await open('incidents?unlabelled=perhaps')).status).toBe(400);
  });

  it('does not say that a change fixed a failure of the environment', async () => {
    const { broke, open } = await history();
    await broke({ job: 'build', minutes: 20, transientCause: 'runner' });
    await broke({ job: 'lint', minutes: 10, since: NOW - DAY });

    const durations = (await open('breaks')).rows().map((cells) => cells[3]);
    expect(durations).toEqual(['20 minuntil a later run', '10 minuntil a change']);
  });

  it('says that it leaves a test with very many failures to its own page', async () => {
    const { pipeline, open } = await history();
    await pipeline(Array.from({ length: 201 }, () => ({ test: 'Cart::sums', job: 'rspec', reason: 'failed' })));

    const page = await open('flaky');
    expect(page.text()).toContain('For a test with over 200 failures, only its own page');
    expect(page.text()).not.toContain('No test is known');
  });

  it.each([1, 40])("finds a break's last pass behind %i pipelines without its job", async (between) => {
    const { store, sources, broke, open } = await history();
    Object.assign(sources, { logs: { recall: async () => null } });
    const [key, failedId] = [jobKey(1, [], 'rspec'), 502 + between];
    const failure = { signature: 'script', test: null, error: 'script', line: null, file: null, leading: true };
    const job = { id: 9, pipelineId: failedId, name: 'rspec', finishedAt: NOW - HOUR };
    const attempt = { job, projectId: 1, retry: null, verdict: { family: 'script' }, failures: [failure] };
    for (let id = 501; id <= failedId; id++) {
      const createdAt = NOW - DAY + id * MINUTE;
      const passed = id === 501 ? { [key]: createdAt } : {};
      const failed = id === failedId ? { [key]: { attempts: [attempt], finished: true, tests: null } } : {};
      const facts = { id, sha: `commit${id}`, source: 'push', createdAt, updatedAt: createdAt, triggered: {} };
      await store.branches.save({ projectId: 1, ref: 'main' }, { ...facts, passed, failed, running: false }, 0);
    }
    const breakId = failureId({ pipeline: { id: failedId }, attempt, failure });
    await broke({ pipelineId: failedId, breakId });

    expect((await open(`break?id=${breakId}`)).text('[data-state="last pass"]')).toContain('Pipeline 501');
  });

  it('draws the unfinished week paler, and counts one job in the singular', async () => {
    const { pipeline, open } = await history();
    for (const at of [NOW - 7 * DAY, NOW - MINUTE]) await pipeline([{ reason: 'the kettle is cold' }], { at });
    const bars = (await open((await open('clusters')).href('kettle'))).all('.chart.wide a rect');

    expect(bars.map((bar) => [bar.textContent, bar.getAttribute('fill-opacity')])).toEqual([
      ['2026-W50: 1 job lost', '1'],
      ['2026-W51, so far: 1 job lost', '0.45'],
    ]);
  });

  it('shows nothing of a project that the viewer may not see', async () => {
    const { pipeline, broke, incident, open } = await history({});
    await pipeline([{ reason: 'the kettle is cold' }]);
    const secret = { reason: 'the hush tool broke', test: 'hush_test', file: 'a.py', owners: '@acme/hush' };
    const { url } = await pipeline([{ ...secret, passedOnRetry: true }], { project: 'acme/shop' });
    const broken = await broke({ project: 'acme/shop', test: secret.test });
    await incident([broken], {
      title: 'hush',
      cause: 'caching',
      owners: secret.owners,
      followUps: [{ title: 'hush' }],
    });
    const pages = ['', 'breaks', 'breaks?kind=began', 'red', 'incidents', 'follow-ups', 'teams', 'clusters', 'flaky'];
    const hidden = [
      (await open('clusters')).href('hush'),
      `break?id=${broken.breakId}`,
      'clusters?q=tool',
      `clusters?q=${url}`,
    ];

    for (const address of [...pages, ...hidden]) {
      expect((await open(address)).html).toMatch(/hush/);
      expect((await open(address, viewerOf(['acme/app']))).html.replaceAll(url, '')).not.toMatch(/hush|acme\/shop/);
    }
  });
});
