import { describe, expect, it } from 'vitest';
import { FULL_DISK, failedTrace } from '../../src/demo/sample-logs.js';
import { sourceOf } from '../../src/demo/sample-suite.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { DAY, HOUR } from '../../src/model/time.js';
import {
  busyBranch,
  INVOICE,
  incidentsOn,
  LINT,
  NO_RUNNER,
  OPEN,
  ORDER,
  paragraphsOf,
  specs,
  tell,
  USER,
} from '../support/busy-branch.js';
import { recorded } from '../support/history.js';
import { throughServeAndSweep } from '../support/modes.js';
import {
  emptyStage,
  guessIn,
  markerOf,
  NO_HISTORY,
  RCA,
  repliesOn,
  runningStage,
  startBot,
  threadOf,
  writesTo,
} from '../support/stage.js';

const withoutReport = (job) => ({ ...job, tests: [] });
const LINT_FAILS = {
  name: 'lint',
  log: failedTrace(
    'bundle exec rubocop',
    'app/models/order.rb:4:3: C: Style/GuardClause: Use a guard clause.\n\n9 files inspected, 1 offense detected',
  ),
};

throughServeAndSweep('overlapping breaks', (start) => {
  it.each([
    ['by its report', (job) => job],
    ['by its log alone', withoutReport],
  ])(
    'a second test of a red job, told %s, has its own suspect, and leads once the first is reverted',
    async (_, told) => {
      const stage = await start(OPEN);
      const branch = busyBranch(stage);
      const first = branch.land(USER);
      await branch.ran([told(specs(USER))]);
      branch.land(ORDER);
      await branch.ran([told(specs(USER, ORDER))]);

      const [incident, ...others] = incidentsOn(stage);
      expect(others).toEqual([]);
      expect(paragraphsOf(stage, incident)[0]).toMatch(
        /user.* fails on `main`.*Most likely \[`acme\/app!1`\] "Rework user" \(by oncall\)/i,
      );
      expect(paragraphsOf(stage, incident).join('\n')).toMatch(
        /^- .*order.* \*\*still failing\*\*.*Most likely \[`acme\/app!2`\]/im,
      );

      branch.revert(first);
      await branch.ran([told(specs(ORDER))]);
      const [headline, ...rest] = paragraphsOf(stage, incident);
      expect(headline).toMatch(/order.* fails on `main`.*Most likely \[`acme\/app!2`\]/i);
      expect(headline).not.toMatch(/!1|user/i);
      expect(rest.join('\n')).toMatch(/^- .*user.* failed.*!1.*Fixed by the revert \[`acme\/app!3`\]/im);
      expect(repliesOn(stage, incident)).toEqual([]);

      branch.land(ORDER, 'Mend order');
      await branch.ran([told(specs())]);
      expect(repliesOn(stage, incident)).toEqual([expect.stringContaining('passed again')]);
      expect(threadOf(stage, incident)).toContain('Fixed by [`acme/app!4`]');
    },
  );

  it("another job that breaks on top of a team's own incident has its own suspect, and the guess says what it is for", async () => {
    const stage = await start(NO_HISTORY);
    const branch = busyBranch(stage);
    branch.land(USER);
    const incident = stage.openIncident(branch.run([specs(USER), LINT]));
    await stage.settle();
    branch.push(sourceOf(ORDER));
    await branch.ran([specs(USER), LINT_FAILS]);

    const text = paragraphsOf(stage, incident).join('\n');
    expect(text).toMatch(/Best guess: test selection gap\*\* \(\w+ confidence\), for `user::User falls/);
    expect(text).toMatch(/^- `lint` \*\*still failing\*\*.*Most likely commit .*pipeline skipped before merge/m);
  });

  it('a break that returns after it was fixed and labelled gets a new incident, with the new suspect', async () => {
    const stage = await start(OPEN);
    const branch = busyBranch(stage);
    const culprit = branch.land(USER);
    await branch.ran([specs(USER)]);
    branch.revert(culprit);
    await branch.ran([specs()]);
    stage.gitlab.tracker.label(incidentsOn(stage)[0], stage.oncall, `${RCA}test_selection_gap`);
    branch.land(USER, 'Reapply "Rework user"');
    await branch.ran([specs(USER)]);

    expect(incidentsOn(stage).map((each) => paragraphsOf(stage, each)[0])).toEqual([
      expect.stringMatching(/failed on `main`.*!1.*Fixed by the revert/),
      expect.stringMatching(/fails on `main`.*Most likely \[`acme\/app!3`\]/),
    ]);
  });

  it('one that returns to an unlabelled incident is heard of, and so is its second fix', async () => {
    const stage = await start(OPEN);
    const branch = busyBranch(stage);
    for (const failing of [[USER], [], [USER], []]) {
      branch.land(USER);
      await branch.ran([specs(...failing)]);
    }

    expect(incidentsOn(stage).map((each) => repliesOn(stage, each).join('\n'))).toEqual([
      expect.stringMatching(
        /passed again.*@oncall \[`user::User falls back to the username`\]\(\S+\) fails on `main`\. The branch is red again.*passed again/s,
      ),
    ]);
  });

  it('a nightly break stays apart from a push that breaks something else, and is compared with its own last pass', async () => {
    const stage = await start(OPEN);
    const branch = busyBranch(stage);
    const nightly = (...failing) => [{ ...specs(...failing), name: 'nightly' }];
    stage.clock.now += DAY;
    branch.run(nightly(), { source: 'schedule' });
    branch.land(INVOICE);
    const lost = stage.gitlab.webhooks.dropping;
    stage.gitlab.webhooks.dropping = true;
    for (let count = 0; count < 120; count++) branch.run([specs()]);
    stage.gitlab.webhooks.dropping = lost;
    const night = stage.openIncident(branch.run(nightly(INVOICE), { source: 'schedule' }));
    await stage.settle();
    branch.land(USER);
    await branch.ran([specs(USER)]);

    expect(incidentsOn(stage).map((each) => paragraphsOf(stage, each)[0])).toEqual([
      expect.stringMatching(/invoice.*Most likely \[`acme\/app!1`\]/),
      expect.stringMatching(/user.*Most likely \[`acme\/app!2`\]/),
    ]);
    expect(threadOf(stage, night)).not.toContain('!2');
  });

  it.each([
    ['follow a late result', false, '!1'],
    ['stand once a person has decided', true, '!2'],
  ])('suspects %s', async (_, labelled, suspect) => {
    const stage = await start(OPEN);
    const branch = busyBranch(stage);
    branch.land(USER);
    const slow = branch.run([{ name: 'rspec', status: 'running' }]);
    branch.land(USER, 'Touch user again');
    await branch.ran([specs(USER)]);
    const [incident] = incidentsOn(stage);
    const suspects = () => markerOf(incident).breaks[0].regression.suspects.map(({ iid }) => `!${iid}`);
    expect(suspects()[0]).toBe('!2');
    if (labelled) stage.gitlab.tracker.label(incident, stage.oncall, `${RCA}code_change`);
    await stage.settle();

    stage.gitlab.pipelines.update(slow.jobs[0], specs(USER));
    await stage.settle();
    expect(suspects()[0]).toBe(suspect);
    expect(incidentsOn(stage)).toHaveLength(1);
  });

  it('a skipped job, or one that died before its tests, fixes nothing', async () => {
    const stage = await start(OPEN);
    const branch = busyBranch(stage);
    branch.land(USER);
    await branch.ran([specs(USER)]);
    await branch.ran([{ name: 'rspec', status: 'skipped' }, LINT]);
    await branch.ran([{ name: 'rspec', log: FULL_DISK }]);

    expect(paragraphsOf(stage, incidentsOn(stage)[0])[0]).toMatch(/user.* fails on `main`/);
  });

  it.each([
    ['once', [], 1, 'flaky_test'],
    ['after a change that is tied to it', [USER], 1, 'test_selection_gap'],
    ['twice running', [], 2, 'flaky_test'],
    ['three times running', [], 3, 'unknown'],
  ])('a test that flaked this fortnight, and fails %s', async (_, changes, times, cause) => {
    const stage = await start();
    const branch = busyBranch(stage);
    for (let day = 0; day < 3; day++) {
      stage.gitlab.pipelines.retry(branch.run([specs(USER)]).jobs[0], specs());
      await stage.advance(2 * DAY);
    }
    branch.push();
    for (const subject of changes) branch.land(subject);
    const incident = stage.openIncident(branch.run([specs(USER)]));
    for (let count = 1; count < times; count++) branch.run([specs(USER)]);
    await stage.settle();

    expect(guessIn(threadOf(stage, incident))).toBe(RCA + cause);
  });
});

throughServeAndSweep("a person's incident", (start) => {
  it.each([
    ['main is red', [], () => ''],
    ['CI failing on main', [], ({ request }) => `Since ${request.url}`],
    ['Pipeline broken on main', [], ({ stage }) => `${stage.project.url}/-/commit/${stage.project.head.sha}`],
    ['Help', ['main:broken'], () => 'acme/app!1, I think'],
  ])('"%s" is about the breaks of its commit, or of the branch', async (title, labels, describe) => {
    const stage = await start(NO_HISTORY);
    const branch = busyBranch(stage);
    const request = branch.land(USER);
    branch.run([specs(USER)]);
    const open = (fields) => stage.gitlab.tracker.open(stage.tracker, stage.oncall, { type: 'incident', ...fields });
    const [incident, other] = [
      open({ title, labels, description: describe({ stage, request }) }),
      open({ title: 'Broken main menu' }),
    ];
    await stage.settle();

    expect(paragraphsOf(stage, incident)[0]).toMatch(/user.* fails on `main`.*acme\/app!1/);
    expect(stage.said(other)).toEqual([]);
  });
});

throughServeAndSweep("GitLab's own ways", (start) => {
  it('sibling child pipelines that share a job name are different jobs', async () => {
    const stage = await start(OPEN);
    const branch = busyBranch(stage);
    const { pipelines } = stage.gitlab;
    const runBoth = async (...failing) => {
      const parent = branch.run([]);
      pipelines.trigger(parent, { name: 'web' }, pipelines.run(stage.project, [specs(...failing)]));
      pipelines.trigger(parent, { name: 'api' }, pipelines.run(stage.project, [specs()]));
      await stage.settle();
      return parent;
    };
    await runBoth();
    branch.land(USER);
    const child = (await runBoth(USER)).jobs[0].trigger.downstream;
    const ofChild = stage.openIncident(child);
    await stage.settle();

    for (const incident of [incidentsOn(stage)[0], ofChild]) {
      expect(paragraphsOf(stage, incident)[0]).toMatch(/fails on `main`.*acme\/app!1/);
      expect(guessIn(threadOf(stage, incident))).not.toContain('flaky');
    }
  });

  it.each([
    ['waits at a manual gate', 'manual'],
    ['is still running', 'running'],
  ])('a failed job in a pipeline that %s gets an incident', async (_, status) => {
    const stage = await start(OPEN);
    const branch = busyBranch(stage);
    branch.land(USER);
    await branch.ran([specs(USER), { name: 'ship', status }]);

    expect(incidentsOn(stage)).toHaveLength(1);
  });

  it("a merge request's pipeline that is listed under the branch neither breaks nor fixes it", async () => {
    const stage = await start(OPEN);
    const branch = busyBranch(stage);
    const fromMain = { ref: 'refs/merge-requests/9/head', sourceBranch: 'main' };
    branch.run([specs(ORDER)], fromMain);
    branch.land(USER);
    await branch.ran([specs(USER)]);
    branch.run([specs()], fromMain);
    await branch.ran([LINT]);

    expect(incidentsOn(stage).map((each) => paragraphsOf(stage, each)[0])).toEqual([
      expect.stringMatching(/user.* fails on `main`/),
    ]);
  });

  it('a failure on the branch excuses the same test in a merge request only if it has the same reason', async () => {
    const stage = await start();
    const branch = busyBranch(stage);
    await branch.ran([specs(USER)]);
    const { repositories } = stage.gitlab;
    const otherwise = { ...USER, message: 'ArgumentError: wrong number of arguments' };
    for (const job of [specs(USER), suiteJob('rspec', [otherwise], [otherwise])])
      repositories.test(repositories.open(stage.project, { title: 'A change', author: stage.oncall, files: [] }), [
        job,
      ]);

    const excuses = (await recorded(stage))
      .slice(1)
      .map(({ exonerations }) => exonerations.some(({ reason }) => reason === 'OCCURS_ON_MAINLINE'));
    expect(excuses).toEqual([true, false]);
  });

  it('nobody is asked about a green merge request when a runner failed', async () => {
    const stage = await start(OPEN);
    await busyBranch(stage).ran([NO_RUNNER]);

    expect(threadOf(stage, incidentsOn(stage)[0])).toMatch(/Reply here: what broke, and what would prevent it\?/);
  });
});

describe('with no database', () => {
  it('each run carries on from what GitLab holds, and repeats nothing', async () => {
    const stage = await emptyStage();
    const branch = busyBranch(stage);
    const sweepAfter = async (jobs) => {
      await stage.stopBot();
      branch.run(jobs);
      await startBot(stage, OPEN);
    };
    const culprit = branch.land(USER);
    await sweepAfter([specs(USER)]);
    branch.land(ORDER);
    await sweepAfter([specs(USER, ORDER)]);
    branch.revert(culprit);
    await sweepAfter([specs(ORDER)]);
    const writes = writesTo(stage).length;
    await startBot(stage, OPEN);

    expect(incidentsOn(stage).map((each) => stage.said(each))).toEqual([
      [expect.stringMatching(/order.* fails on `main`.*!2.*Fixed by the revert/s)],
    ]);
    expect(writesTo(stage)).toHaveLength(writes);
  });

  it('an open incident is judged again under new rules', async () => {
    const stage = await runningStage(OPEN);
    await busyBranch(stage).ran([{ name: 'build', log: FULL_DISK }]);
    await startBot(stage, { ...OPEN, rules: { override: { disk_full: { rootCause: 'caching' } } } });

    expect(incidentsOn(stage).map((each) => stage.said(each).map(guessIn))).toEqual([[`${RCA}caching`]]);
  });
});

it.each([
  ['the only break', 1],
  ['the second break', 2],
  ['the last of seven breaks', 7],
])('the fix of %s is named once GitLab answers again', async (_, count) => {
  const stage = await runningStage(OPEN);
  const branch = busyBranch(stage);
  const names = ['ant', 'bee', 'cat', 'dog', 'eel', 'fox', 'gnu'].slice(0, count);
  const failing = names.map((name) => ({ name, log: failedTrace('make', `${name}.c:4:3: error: no ${name} here`) }));
  branch.land(USER);
  await branch.ran(failing.map(({ name }) => ({ name, status: 'success' })));
  branch.land(USER);
  await branch.ran(failing);
  const fixes = () => markerOf(incidentsOn(stage)[0]).breaks.flatMap(({ fixedBy }) => fixedBy ?? []);

  stage.gitlab.faults.push({ path: /repository\/compare/, status: 503 });
  const mend = branch.land(USER, 'Mend one');
  await branch.ran([...failing.slice(0, -1), { name: names.at(-1), status: 'success' }]);
  expect(fixes()).toMatchObject([{ change: null }]);

  stage.gitlab.faults.length = 0;
  await stage.advance(HOUR);
  expect(fixes()).toMatchObject([{ change: { iid: mend.iid } }]);
});

it('keeps the id and the stated culprit of a break while its job is retried, which takes its report away', async () => {
  const stage = await runningStage({ openIncidents: { enabled: true } });
  const branch = busyBranch(stage);
  const culprit = branch.land(ORDER);
  branch.land(INVOICE);
  const [job] = (await branch.ran([specs(USER)])).jobs;
  const [incident] = incidentsOn(stage);
  await tell(stage, incident, `blame !${culprit.iid}`);
  const shown = () => ({ id: markerOf(incident).breaks[0].id, headline: paragraphsOf(stage, incident)[0] });
  const before = shown();

  stage.gitlab.pipelines.retry(job, { name: 'rspec', status: 'running', tests: [] });
  await stage.settle();

  expect(before.headline).toContain('the culprit is [`acme/app!1`]');
  expect(shown()).toEqual(before);
});
