import { describe, expect, it } from 'vitest';
import { flakyTestsOf, readFlakyTest, readTestRuns } from '../../src/breaks/gather/test-runs.js';
import { renderPage } from '../../src/dashboard/render-page.js';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { sourceOf } from '../../src/demo/sample-suite.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { rankedIn } from '../../src/history/history-figures.js';
import { FLAKY_FOR, flakinessOf } from '../../src/history/records/flakiness.js';
import { readMarker, withoutMarker } from '../../src/markdown/marker.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { addEntry } from '../../src/quarantine/file.js';
import { UNRESOLVABLE } from '../support/branch.js';
import { busyBranch, incidentsOn, ORDER, paragraphsOf, specs, tell, USER } from '../support/busy-branch.js';
import { summaryOfThisWeek } from '../support/every-view.js';
import { ENTRY } from '../support/junit.js';
import { FILE } from '../support/quarantine.js';
import { guessIn, RCA, runningStage, startBot, threadOf } from '../support/stage.js';

const OPENS = { openIncidents: { enabled: true } };
const FILES = { history: { fileIssues: { enabled: true } } };
const OTHERWISE = { ...USER, message: 'ArgumentError: wrong number of arguments' };
const DOCS = 'docs/guide.md';

/** A branch on which the user's spec has failed for an hour, and passed after a change to the docs, so many times. */
async function flaked(times, settings) {
  const stage = await runningStage(settings);
  stage.project.files.CODEOWNERS = '/spec/ @acme/identity';
  const branch = busyBranch(stage);
  const flake = () => {
    branch.push(DOCS);
    branch.run([specs(USER)]);
    stage.clock.now += HOUR;
    branch.push(DOCS);
    branch.run([specs()]);
  };
  for (let count = 0; count < times; count++) flake();
  await stage.settle();
  return { stage, branch, flake };
}

const issuesOn = (stage) => stage.tracker.issues.filter(({ type }) => type !== 'incident');

describe('a test that fails and passes across a change', () => {
  it.each([
    [DOCS, 'flaky_test', 'passed again] by itself'],
    [sourceOf(USER), 'code_change', 'Fixed by'],
  ])('to %s is a %s', async (file, cause, words) => {
    const { stage, branch } = await flaked(0, OPENS);
    branch.push(sourceOf(ORDER));
    await branch.ran([specs(USER)]);
    branch.push(file);
    await branch.ran([specs()]);

    const [incident] = incidentsOn(stage);
    expect(paragraphsOf(stage, incident)[0]).toContain(words);
    expect(guessIn(threadOf(stage, incident)) === `${RCA}flaky_test`).toBe(cause === 'flaky_test');
  });
});

it.each([
  [DOCS, 'It passed in [a later pipeline]'],
  ['package.json', 'Fixed by'],
])('says of a failed install that passes after a change to %s: "%s"', async (file, words) => {
  const { stage, branch } = await flaked(0, OPENS);
  for (const install of [{ status: 'success' }, { log: UNRESOLVABLE }, { status: 'success' }]) {
    branch.push(install.log ? sourceOf(ORDER) : file);
    await branch.ran([{ name: 'install', ...install }]);
  }

  expect(paragraphsOf(stage, incidentsOn(stage)[0])[0]).toContain(words);
});

it('advises a retry, and no bisection, when a test first fails after changes to the docs', async () => {
  const { stage, branch } = await flaked(0, OPENS);
  branch.push(DOCS);
  branch.push('docs/faq.md');
  await branch.ran([specs(USER)]);

  expect(paragraphsOf(stage, incidentsOn(stage)[0])[0]).toContain('**Next: retry**');
});

it("gives a flake's later rounds one line in the thread", async () => {
  const { stage, branch } = await flaked(0, OPENS);
  for (const failing of [[USER], [], [USER], [], [USER], [], [USER], []]) {
    branch.push(DOCS);
    await branch.ran([specs(...failing)]);
  }

  expect(threadOf(stage, incidentsOn(stage)[0]).match(/^- .* failed, from .*/gm)).toEqual([
    expect.stringContaining('It did so 2 more times.'),
  ]);
});

it('names an incident after the real break, and not after the known flake beside it', async () => {
  const { stage, branch } = await flaked(2, OPENS);
  branch.push(sourceOf(ORDER));
  await branch.ran([specs(USER, ORDER)]);

  expect(incidentsOn(stage).at(-1).title).toContain(ORDER.example);
});

describe('a test that a page breaks and mends', () => {
  it.each([
    ['prompts/greeting.md', 'rspec', 'Fixed by'],
    [DOCS, 'check-docs', 'Fixed by'],
    [DOCS, 'rspec', 'by itself'],
    ['packages/mail/README.md', 'rspec', 'by itself'],
  ])('with %s in the job %s reads "%s"', async (file, job, words) => {
    const { stage, branch } = await flaked(0, OPENS);
    await branch.ran([suiteJob(job, [USER], [])]);
    for (const failing of [[USER], []]) {
      branch.push(file);
      await branch.ran([suiteJob(job, [USER], failing)]);
    }

    expect(paragraphsOf(stage, incidentsOn(stage)[0])[0]).toContain(words);
  });
});

describe('a failure that looks like a known flake', () => {
  const CLOCK = 'lib/clock.rb';

  async function undecided(file = CLOCK) {
    const { stage, branch } = await flaked(2, {});
    branch.push(file);
    const pipeline = branch.run([specs(USER)]);
    const incident = stage.openIncident(pipeline);
    await stage.settle();
    const flakes = async () => {
      const { context } = stage.running.app;
      const [{ id }] = await context.store.clusters.top(['test'], { since: 0 }, 'jobs', 1);
      return (await flakyTestsOf(context, id, { since: 0 }))[0].flakes;
    };
    return { stage, branch, pipeline, incident, flakes, thread: () => threadOf(stage, incident) };
  }

  it.each([
    [CLOCK, 'low'],
    [DOCS, 'medium'],
  ])('after a change to %s is only said to be one perhaps, at %s confidence', async (file, confidence) => {
    const { thread, flakes } = await undecided(file);

    expect(thread()).toMatch(/It may be a flake\. \*\*Next: retry.*a real break would look the same/s);
    expect(thread()).toContain(`${confidence} confidence`);
    expect(await flakes()).toBe(2);
  });

  it.each([
    ['an unrelated file', sourceOf(ORDER), 'by itself', 3],
    ['the file that changed before it', CLOCK, 'It passed in [a later pipeline]', 2],
    ['a file that every test loads', 'spec/spec_helper.rb', 'It passed in [a later pipeline]', 2],
    ['what it tests', sourceOf(USER), 'It passed in [a later pipeline]', 2],
  ])('and passes after a change to %s', async (_, file, words, counted) => {
    const { branch, thread, flakes } = await undecided();
    branch.push(file);
    await branch.ran([specs()]);

    expect(thread()).toContain(words);
    expect(thread()).not.toContain('Fixed by');
    expect(await flakes()).toBe(counted);
  });

  it('is a break once two retries have failed, and cannot be quarantined', async () => {
    const { stage, pipeline, incident, thread } = await undecided();
    for (const cause of ['flaky_test', 'code_change']) {
      stage.gitlab.pipelines.retry(pipeline.jobs.at(-1), specs(USER));
      await stage.settle();
      expect(guessIn(thread())).toBe(RCA + cause);
    }

    expect(await tell(stage, incident, 'quarantine')).toContain('it looks broken');
  });

  it.each([
    ['rarely', 24, 1],
    ['often', 4, 0],
  ])(
    'opens an incident at its second failure if it flakes %s: %i passes, %i incidents',
    async (_, passes, incidents) => {
      const { stage, branch } = await flaked(1, OPENS);
      for (let count = 0; count < passes; count++) branch.run([specs()]);
      await stage.settle();
      branch.push(CLOCK);
      const pipeline = await branch.ran([specs(USER)]);
      expect(incidentsOn(stage)).toEqual([]);

      stage.gitlab.pipelines.retry(pipeline.jobs[0], specs(USER));
      await stage.settle();
      expect(incidentsOn(stage)).toHaveLength(incidents);
    },
  );

  it('is not called flaky for the labels that it had before, once it repeats', async () => {
    const { stage, branch } = await flaked(0, {});
    const fail = async () => {
      branch.push(CLOCK);
      const incident = stage.openIncident(branch.run([specs(USER)]));
      await stage.settle();
      return incident;
    };
    for (let count = 0; count < 2; count++) {
      stage.gitlab.tracker.comment(await fail(), stage.oncall, `/label ~"${RCA}flaky_test"\n/close`);
      branch.push(CLOCK);
      await branch.ran([specs()]);
    }
    const incident = await fail();
    expect(guessIn(threadOf(stage, incident))).toBe(`${RCA}flaky_test`);

    branch.push(DOCS);
    await branch.ran([specs(USER)]);
    expect(guessIn(threadOf(stage, incident))).toBe(`${RCA}code_change`);
  });
});

describe('a known flake', () => {
  it.each([
    [
      'no incident',
      0,
      [
        [DOCS, specs(USER)],
        [sourceOf(ORDER), specs(USER)],
      ],
    ],
    ['one at its third failure', 1, Array(3).fill([DOCS, specs(USER)])],
    ['one with another error', 1, [[DOCS, suiteJob('rspec', [OTHERWISE], [OTHERWISE])]]],
    ['one beside another test', 1, [[DOCS, specs(USER, ORDER)]]],
    ['one after a change to its source', 1, [[sourceOf(USER), specs(USER)]]],
    [
      'one if that change lands on top of a flake',
      1,
      [
        [DOCS, specs(USER)],
        [sourceOf(USER), specs(USER)],
      ],
    ],
  ])('opens %s', async (_, incidents, steps) => {
    const { stage, branch } = await flaked(1, OPENS);
    for (const [file, job] of steps) {
      branch.push(file);
      await branch.ran([job]);
    }

    expect(incidentsOn(stage)).toHaveLength(incidents);
  });

  it.each([
    ['opens an incident when it has kept the branch red for four hours', [], 1],
    ['opens none if it passes before that', [specs()], 0],
  ])('%s', async (_, later, incidents) => {
    const { stage, branch } = await flaked(1, OPENS);
    branch.push(DOCS);
    await branch.ran([specs(USER)]);
    await stage.advance(3 * HOUR);
    expect(incidentsOn(stage)).toEqual([]);

    for (const job of later) await branch.ran([job]);
    await stage.advance(2 * HOUR);
    expect(incidentsOn(stage)).toHaveLength(incidents);
  });

  it('is retried without an incident, until its third failure', async () => {
    const { stage, branch } = await flaked(1, { ...OPENS, automation: { retry: true } });
    const pipeline = await branch.ran([specs(USER)]);
    for (const attempts of [2, 3]) {
      expect(pipeline.jobs).toHaveLength(attempts);
      expect(incidentsOn(stage)).toEqual([]);
      stage.gitlab.pipelines.update(pipeline.jobs.at(-1), specs(USER));
      await stage.settle();
    }

    expect(pipeline.jobs).toHaveLength(3);
    expect(incidentsOn(stage)).toHaveLength(1);
  });

  it.each([
    ['in quiet mode', { quiet: true }, specs(USER)],
    ['in a job that deploys', {}, { ...specs(USER), stage: 'deploy' }],
  ])('is not retried %s', async (_, settings, job) => {
    const { branch } = await flaked(1, { ...OPENS, automation: { retry: true }, ...settings });
    expect((await branch.ran([job])).jobs).toHaveLength(1);
  });

  it("on somebody's incident links its issue, and is retried, labelled and closed", async () => {
    const { stage, branch } = await flaked(3, { ...FILES, automation: { retry: true, label: true, close: true } });
    await stage.sweep();
    const pipeline = branch.run([specs(USER)]);
    const incident = stage.openIncident(pipeline);
    await stage.settle();
    expect(threadOf(stage, incident)).toContain(`Tracked in [\`#${issuesOn(stage)[0].iid}\`]`);

    stage.gitlab.pipelines.update(pipeline.jobs[1], specs());
    await stage.advance(HOUR / 6);
    expect(incident.labels).toContain(`${RCA}flaky_test`);
    expect(incident.closed?.by).toBe(stage.bot);
  });

  it("has one issue, which is kept current beside a person's words, and closed when it is quiet", async () => {
    const { stage, branch, flake } = await flaked(3, FILES);
    await stage.sweep();
    const [issue] = issuesOn(stage);
    expect(withoutMarker(issue.description)).toMatch(
      /flaked in 3 of 6 pipelines \(50%\).*began on 2026-12-15.*Owner: @acme\/identity.*3 jobs.*red for 3\.1 h/s,
    );

    issue.description += '\n\nIt may be the clock.';
    flake();
    await stage.settle();
    await stage.sweep();
    expect(issue.description).toMatch(/flaked in 4 of 8 pipelines.*It may be the clock\.$/s);

    stage.clock.now += 15 * DAY;
    branch.run([specs()]);
    await stage.sweep();
    expect(issuesOn(stage).map(({ closed }) => closed?.by)).toEqual([stage.bot]);
  });

  it.each([
    ['an hour later', HOUR, 1],
    ['at once, as GitLab does by itself', 0, 0],
  ])('that is retried %s has the same "Main broken" in the summary and the history', async (_, wait, broken) => {
    const { stage } = await flaked(0, {});
    const pipeline = stage.gitlab.pipelines.run(stage.project, [specs(USER)]);
    stage.clock.now += wait;
    stage.gitlab.pipelines.retry(pipeline.jobs[0], specs());
    await stage.settle();

    const [{ title, impact }] = await rankedIn(stage.running.app.context.store, ['category'], { since: 0 }, 'jobs', 1);
    expect(impact.pipelinesBroken).toBe(broken);
    expect(await summaryOfThisWeek(stage)).toContain(`| \`${title}\` | ${broken} |`);
  });

  it('is no longer offered for quarantine while it is listed', async () => {
    const { stage, branch } = await flaked(3, FILES);
    await stage.sweep();
    const [issue] = issuesOn(stage);
    const { test } = readMarker(issue.description).data;
    const listUntil = async (expires) => {
      stage.project.files[FILE] = addEntry('', { ...ENTRY, test, expires });
      branch.push(FILE);
      await branch.ran([specs()]);
      await stage.sweep();
    };
    await listUntil('2026-12-01');
    expect(issue.description).toContain('To quarantine it');

    await listUntil('2027-01-30');
    expect(issue.description).toContain('It is in quarantine, and still needs a fix. I keep');
    expect((await renderPage(stage.running.app.context, 'overview', {})).html).toContain('Fix the quarantined test');
    expect(await summaryOfThisWeek(stage)).toContain('1. Fix the quarantined test');
  });

  it('has one action and one row in the summary, with its hours, and its figures on the dashboard', async () => {
    const { stage } = await flaked(2, {});
    const summary = await summaryOfThisWeek(stage);
    expect(summary.split('\n').filter((line) => /falls back|guest/.test(line))).toEqual([
      expect.stringMatching(/^1\. Fix or quarantine the flaky test .*2 breaks, 2\.1 h/),
      expect.stringMatching(/\| 2 \| 2\.1 \| 0 \|/),
    ]);

    const { context } = stage.running.app;
    const [{ id }] = await context.store.clusters.top(['test'], { since: 0 }, 'jobs', 1);
    const { html } = await renderPage(context, 'cluster', { id });
    expect(html).toMatch(/2 in 4 pipelines \(50%\).*Flaky since.*New/s);
    expect((await renderPage(context, 'flaky', {})).html).toMatch(
      /falls back.*flaky in 2 pipelines.*2 in 4 pipelines \(50%\)/,
    );
  });
});

describe('the figures on the dashboard', () => {
  it('are those of the whole timeline, from the pipelines around its flakes', async () => {
    const { stage, branch } = await flaked(1, {});
    const changed = (file, ...jobs) => {
      branch.push(file);
      return branch.ran(jobs);
    };
    const retried = async () => {
      const { jobs } = await changed(DOCS, specs(USER));
      stage.gitlab.pipelines.retry(jobs[0], specs());
    };
    await retried();
    for (let count = 0; count < 4; count++) await changed(DOCS, specs());
    // It passes in a second pipeline of its commit, which starts after a later commit's.
    const { sha } = await changed(DOCS, specs(USER));
    await changed(DOCS, specs(ORDER));
    await branch.ran([specs()], { sha, source: 'web' });
    await changed(DOCS, specs());
    // The third failure in a row is no flake, although it passes on retry.
    for (let count = 0; count < 2; count++) await changed(sourceOf(USER), specs(USER));
    await retried();
    await changed(DOCS, specs());

    const { context } = stage.running.app;
    const [{ id }] = await context.store.clusters.top(['test'], { since: 0 }, 'jobs', 1);
    const [{ projectId, testId }] = await flakyTestsOf(context, id, { since: 0 });
    const now = context.now();
    const whole = flakinessOf(await readTestRuns(context, { projectId, testId }, now - FLAKY_FOR), now);
    expect(whole.flakes).toBe(3);
    expect(await readFlakyTest(context, { projectId, testId })).toMatchObject(whole);
  });

  it('are given for each project in which it flakes, and the summary adds them up', async () => {
    const stage = await runningStage();
    const shop = stage.gitlab.addProject('acme/shop');
    await startBot(stage, {}, { RCA_WATCH: 'acme/app,acme/shop' });
    for (const project of [stage.project, shop]) {
      const branch = busyBranch(stage, project);
      branch.push(DOCS);
      branch.run([specs(USER)]);
      stage.clock.now += HOUR - 2 * MINUTE;
      branch.push(DOCS);
      await branch.ran([specs()]);
    }

    expect(await summaryOfThisWeek(stage)).toMatch(/falls back.*\| 2 \| 2 \| 0 \|/);
    const { html } = await renderPage(stage.running.app.context, 'flaky', {});
    expect(html).toContain('flaky in 2 pipelines');
    for (const path of ['acme/app', 'acme/shop'])
      expect(html).toContain(`1 in 2 pipelines (50%) over 1 day in ${path}`);
  });

  it("put a compiler's error under the team of its file", async () => {
    const { stage, branch } = await flaked(0, { teams: { web: { paths: 'web/' } } });
    const error = "web/cart.ts(12,5): error TS2322: Type 'string' is not assignable to type 'number'.";
    await branch.ran([{ name: 'tsc', log: failedTrace('npx tsc', error) }]);

    expect((await renderPage(stage.running.app.context, 'clusters', { team: 'web' })).html).toContain('TS2322');
  });
});
