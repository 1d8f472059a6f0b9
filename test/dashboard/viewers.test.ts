import { describe, expect, it } from 'vitest';
import { PAGE_NAMES, pathOf } from '../../src/dashboard/page-names.js';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { ROLES } from '../../src/gitlab/administration.js';
import { saveQuarantinedTests } from '../../src/history/quarantined-tests.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { branchOf, LINT } from '../support/branch.js';
import { onEachDatabase } from '../support/databases.js';
import { signedIn, userWith, withSignIn } from '../support/sign-in.js';
import { emptyStage, startBot } from '../support/stage.js';
import { GITLAB, NOW, viewerOf, writtenHistory } from '../support/written-history.js';

const SHARED = { reason: 'the widget jammed in the chute', test: 'Widget::turns', category: 'rspec_failure' };
const TABS = {
  breaks: ['failing', 'began'],
  'follow-ups': ['missing', 'repeats', 'done'],
  teams: ['project'],
  clusters: ['test', 'category', 'rule'],
};
const LISTS = [
  ...PAGE_NAMES.map(pathOf),
  ...Object.entries(TABS).flatMap(([page, kinds]) => kinds.map((kind) => `${page}?kind=${kind}`)),
];

/** Every list, and the page of every break and cluster in them. */
async function addressesIn(open) {
  const found = new Set(LISTS);
  for (const list of LISTS)
    for (const [, address] of (await open(list)).html.matchAll(/href="\.\/((?:break|cluster)\?id=[^"&#]+)/g))
      found.add(address);
  return [...found];
}

async function pagesAt(addresses, open) {
  const pages = {};
  for (const address of addresses) pages[address] = (await open(address)).html;
  return pages;
}

const showing = (pages, pattern) => Object.keys(pages).filter((address) => pattern.test(pages[address]));

onEachDatabase('somebody who has signed in', (newDatabase) => {
  it('is not told that there is nothing where they may not read it', async () => {
    const { pipeline, broke, incident, open } = await writtenHistory(await newDatabase());
    await pipeline([], { project: 'acme/shop' });
    await incident([await broke({ suspect: 'acme/app!7', suspectUrl: `${GITLAB}/acme/app/-/merge_requests/7` })]);
    const [ofShop, guest] = [viewerOf(['acme/shop']), viewerOf(['acme/app'], { code: false, tracker: null })];

    expect((await open('', ofShop)).text('#red-now')).toBe(
      'No branch is known to be red now in the projects that you may read.',
    );
    expect((await open('?project=acme/app', ofShop)).text()).toContain('is recorded that you may read.');
    expect((await open('', guest)).text('[data-name=Suspect], [data-name=Incident]')).toBe('not shown | not shown');
    expect((await open('incidents', guest)).text('#rows')).toBe(
      '1 incident, of which 1 confidential or closed to you, and not listed.',
    );
  });

  it('gets every page just as it was before anything of another project was recorded', async () => {
    const teams = { web: { projects: 'acme/app' }, 'hush-team': { projects: 'acme/shop' } };
    const { pipeline, broke, incident, link, open } = await writtenHistory(await newDatabase(), { teams });
    const asAda = (address) => open(address, viewerOf(['acme/app']));
    await pipeline([SHARED]);
    await pipeline([{ ...SHARED, passedOnRetry: true }], { iid: 7 });
    const outage = { since: NOW - DAY, minutes: 30, transientCause: 'infrastructure' };
    await incident([await broke(outage)], { cause: 'infrastructure' });
    await incident([await broke({ test: SHARED.test })], { cause: 'caching', followUps: [{ title: 'Oil it' }] });
    await link(`test = "${SHARED.test}" OR test = "hush"`, `${GITLAB}/acme/shop/-/issues/5`);

    // Ids are given out in order, so these are those of the other project's first pipeline and break.
    const theirs = [`clusters?q=${GITLAB}/acme/shop/-/pipelines/107`, 'break?id=110-abcdef'];
    const searches = ['widget jammed', 'Widget::turns', 'gasket', '!9', 'rspec'].map((q) => `clusters?q=${q}`);
    const filtered = ['?project=acme/shop', 'breaks?branch=stable', 'clusters?team=hush-team', '?period=7d'];
    const addresses = [...(await addressesIn(asAda)), ...theirs, ...searches, ...filtered];
    const before = await pagesAt(addresses, asAda);

    const project = 'acme/shop';
    const own = { reason: 'the hush gasket leaks', test: 'Hush::seals', category: 'hush', owners: '@hush/owners' };
    await pipeline([SHARED, { ...own, job: 'hush', minutes: 50, passedOnRetry: true }], { project });
    await pipeline([{ ...SHARED, job: 'hush' }, own], { project, iid: 9 });
    await pipeline([own], { project, at: NOW - 200 * DAY });
    const broken = await broke({ project, test: SHARED.test, line: own.reason, branch: 'stable' });
    const followUps = [{ title: 'hush' }, { title: 'hush', state: 'closed', closedAt: NOW - HOUR }];
    await incident([broken], { title: 'hush', cause: 'ci_config', owners: own.owners, followUps });
    await incident([await broke({ ...outage, project, since: outage.since - MINUTE })], { cause: 'infrastructure' });
    await incident([await broke({ project, minutes: 5 })], { confidential: true, title: '', cause: 'caching' });
    await incident([], { title: 'hush, with no link', createdAt: NOW - HOUR, cause: 'state_leak' });

    expect(await pagesAt(addresses, asAda)).toEqual(before);
    const withPassword = await pagesAt([...theirs, 'clusters?kind=rule'], open);
    expect(showing(withPassword, /gasket|&#34;hush/)).toEqual(Object.keys(withPassword));
    expect(showing(before, /hush(?!-team)|shop#5/i)).toEqual([]);
    expect(showing(before, /hush-team/)).toEqual(['clusters?team=hush-team']);
    const hidden = (await open('clusters')).href('gasket');
    expect(await asAda(hidden)).toMatchObject({ status: 404, html: expect.not.stringMatching(/gasket/) });
    expect((await asAda('clusters?q=hush')).rows()).toEqual([]);
  });

  it("gets their own part of an incident about two projects, without the other's follow-up", async () => {
    const { broke, incident, open } = await writtenHistory(await newDatabase());
    const breaks = [await broke({ project: 'acme/shop', job: 'hush' }), await broke({ job: 'lint' })];
    const elsewhere = { title: 'hush', projectPath: 'acme/shop', url: `${GITLAB}/acme/shop/-/issues/1` };
    const fields = { title: 'hush', category: 'hush', cause: 'caching', followUps: [elsewhere, { title: 'Oil it' }] };
    const { iid } = await incident(breaks, fields);
    const asAda = (address) => open(address, viewerOf(['acme/app']));

    expect(showing(await pagesAt(await addressesIn(open), asAda), /hush|shop/)).toEqual([]);
    expect((await asAda('incidents')).rows().map(([name]) => name)).toEqual([`#${iid} open`]);
    expect((await asAda('follow-ups')).text()).toMatch(/Not listed: 1 confidential.*Oil it/);
  });

  it('gets incidents only counted, and no suspect or code owner, without the right to issues and code', async () => {
    const { pipeline, broke, incident, open } = await writtenHistory(await newDatabase());
    await pipeline([{ ...SHARED, file: 'a.rb', owners: '@hush/owners' }]);
    const suspect = { suspect: 'acme/app!77', suspectUrl: `${GITLAB}/acme/app/-/merge_requests/77` };
    const broken = await broke({ ...suspect, suspectAuthor: 'hush', remedy: 'run_job', remedySubject: 'hush.rb' });
    const told = { title: 'hush', assignees: ['hush'], owners: '@hush/owners', cause: 'test_selection_gap' };
    await incident([broken], { ...told, followUps: [{ title: 'hush' }] });
    const asGuest = (address) => open(address, viewerOf(['acme/app'], { code: false, tracker: null }));

    expect(showing(await pagesAt(await addressesIn(open), asGuest), /hush|!77|acme\/incidents/)).toEqual([]);
    expect((await asGuest('incidents')).text()).toContain('1 incident, of which 1 confidential');
    expect((await open('clusters?team=hush/owners')).rows()).not.toEqual([]);
    expect((await asGuest('clusters?team=hush/owners')).rows()).toEqual([]);
    expect((await asGuest('clusters?q=acme/app!77')).rows('#breaks')).toEqual([]);
    expect((await open('clusters?q=acme/app!77')).rows('#breaks')).toHaveLength(1);
  });

  it('gets the quarantined tests of the projects whose code they may read', async () => {
    const { store, open } = await writtenHistory(await newDatabase());
    const entry = {
      id: 'a',
      owner: '@ada',
      issue: `${GITLAB}/acme/shop/-/issues/5`,
      expires: '2027-01-01',
      since: NOW,
    };
    const runs = { passes: 0, failures: 0, needed: null, settled: [] };
    for (const project of [
      { id: 1, path: 'acme/app' },
      { id: 2, path: 'acme/shop' },
    ])
      await saveQuarantinedTests(store.checkpoints, project.id, [{ ...entry, ...runs, project, test: 'flips' }]);
    const page = await open('quarantine', viewerOf(['acme/app']));

    expect(page.rows().map(([name]) => name)).toEqual(['flips acme/app']);
    expect(page.html).not.toContain('acme/shop');
    expect((await open('quarantine', viewerOf(['acme/app'], { code: false }))).rows()).toEqual([]);
  });

  it('gets a text of unknown source only if they may read everything', async () => {
    const { pipeline, broke, incident, link, open } = await writtenHistory(await newDatabase());
    await pipeline([SHARED]);
    await link(`test = "${SHARED.test}" OR test = "hush"`, 'https://tracker.example.com/hush-1');
    await broke({ test: 'hush', failedIn: null });
    await incident([], { title: 'hush', createdAt: NOW - HOUR });
    const lists = ['clusters?kind=rule', 'breaks', 'incidents'];
    const as = (readsAll) => pagesAt(lists, (address) => open(address, viewerOf(['acme/app'], { readsAll })));

    expect(showing(await as(true), /hush/)).toEqual(lists);
    expect(showing(await as(false), /hush/)).toEqual([]);
  });
});

describe('a break in a triggered pipeline of another project', () => {
  it("shows each project's reader only their own side", async () => {
    const stage = await emptyStage();
    const { pipelines } = stage.gitlab;
    const engine = stage.gitlab.addProject('acme/engine');
    await startBot(stage, {}, { ...withSignIn(stage), RCA_WATCH: 'acme/app,acme/engine' });
    const branch = branchOf(stage);
    const runBoth = (job) => {
      const below = pipelines.run(engine, [{ name: 'hush-job', ...job }]);
      const top = branch.run([LINT]);
      pipelines.update(pipelines.trigger(top, { name: 'trigger' }, below), {});
      return top;
    };
    runBoth({ status: 'success' });
    branch.push(['README.md']);
    stage.openIncident(runBoth({ log: failedTrace('make', 'lib/gasket.rb:3: error: the hush gasket leaks') }));
    await stage.settle();
    await stage.sweep();
    userWith(stage, 'above', [stage.project, ROLES.reporter], [stage.tracker, ROLES.reporter]);
    userWith(stage, 'below', [engine, ROLES.reporter], [stage.tracker, ROLES.reporter]);
    const addresses = [...(await addressesIn((await signedIn(stage, 'oncall')).open)), 'clusters?q=gasket+leaks'];
    const pagesOf = async (name) => pagesAt(addresses, (await signedIn(stage, name)).open);
    const [both, above, below] = [await pagesOf('oncall'), await pagesOf('above'), await pagesOf('below')];

    expect(both.breaks).toMatch(/hush-job.*acme\/app/s);
    expect(both.incidents).toContain('acme/app broken');
    expect(showing(above, /hush|acme\/engine/)).toEqual([]);
    expect(above.breaks).toContain('An unnamed failure');
    expect(above.breaks).toMatch(/data-name="Incident"><span class="muted">not shown/);
    expect(above['clusters?q=gasket+leaks']).toContain('No recorded failure or break matches');
    expect(showing(below, /acme\/app/)).toEqual([]);
    expect(below.clusters).toContain('hush gasket');
  });
});
