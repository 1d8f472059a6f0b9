import { describe, expect, it } from 'vitest';
import { renderPage } from '../../src/dashboard/render-page.js';
import { sourceOf } from '../../src/demo/sample-suite.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { DAY, HOUR } from '../../src/model/time.js';
import { busyBranch, incidentsOn, ORDER, paragraphsOf, specs, USER } from '../support/busy-branch.js';
import { summaryOfThisWeek } from '../support/every-view.js';
import { guessIn, RCA, runningStage, threadOf } from '../support/stage.js';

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
    expect((await renderPage(context, 'flaky', {})).html).toMatch(/falls back.*2 in 4 pipelines \(50%\)/);
  });
});
