import { describe, expect, it } from 'vitest';
import { FAILING_SPEC, FULL_DISK, failedTrace } from '../../src/demo/sample-logs.js';
import { withMarker } from '../../src/markdown/marker.js';
import { MINUTE } from '../../src/model/time.js';
import {
  breakMain,
  emptyStage,
  guessIn,
  incidentWithThread,
  markerOf,
  NO_HISTORY,
  RCA,
  runningStage,
  startBot,
  threadOf,
  writesTo,
} from '../support/stage.js';

const downloads = (stage) => stage.gitlab.requests.filter(({ path }) => path.includes('/trace')).length;

describe('a new incident', () => {
  it('gets one thread whose first two lines hold the guess and the evidence', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage, {}, [{ name: 'build', log: FULL_DISK }]);

    const [heading, answer, guess] = threadOf(stage, incident).split('\n').filter(Boolean);
    expect(heading).toBe('## Root Cause Analysis');
    expect(answer).toMatch(/^\*\*`build` fails on `main`\*\*, since 09:00 UTC on 15 Dec: .*No space left on device/);
    expect(guess).toMatch(/^\*\*Best guess: infrastructure\*\* \(high confidence\)\..*`build`/);
    expect(guessIn(threadOf(stage, incident))).toBe(`${RCA}infrastructure`);
    expect(markerOf(incident).guess).toEqual({ cause: 'infrastructure', confidence: 'high' });
    expect(writesTo(stage)).toHaveLength(1);
    expect(incident.labels).toEqual(['master:broken']);
    expect(stage.gitlab.tracker.quickActionsRun).toEqual([]);
  });

  it("gives the rule's advice as the next step, and only there, when it has no change to point at", async () => {
    const stage = await runningStage();
    const log = '$ make\n/bin/sh: 1: protoc: not found\nERROR: Job failed: exit code 1';
    const thread = threadOf(stage, await incidentWithThread(stage, {}, [{ name: 'build', log }]));

    expect(thread.split('\n')[2]).toMatch(/\*\*Next:\*\* .*[Ii]nstall/);
    expect(thread).not.toContain('**Try:**');
  });

  it('is left alone if it is a production incident or an ordinary issue', async () => {
    const stage = await runningStage();
    breakMain(stage, { title: 'Checkout returns 500', labels: [] });
    breakMain(stage, { type: 'issue' });
    await stage.sweep();

    expect(writesTo(stage)).toEqual([]);
  });

  it('can be selected as a plain issue, or as any incident', async () => {
    const stage = await runningStage({ incidents: { types: ['incident', 'issue'], all: true } });
    const anyIncident = breakMain(stage, { title: 'Red again', labels: [] });
    const labelledIssue = breakMain(stage, { type: 'issue' });
    const otherIssue = breakMain(stage, { type: 'issue', title: 'Red again', labels: [] });
    await stage.settle();

    expect([anyIncident, labelledIssue, otherIssue].map((issue) => stage.said(issue).length)).toEqual([1, 1, 0]);
  });

  it('is found on an instance under a sub-path', async () => {
    const stage = await emptyStage({ subPath: '/gitlab' });
    await startBot(stage);

    expect(threadOf(stage, await incidentWithThread(stage))).toContain('`rspec_failure`');
  });

  it('is found by the sweep when its webhook was lost', async () => {
    const stage = await runningStage();
    stage.gitlab.webhooks.dropping = true;
    const incident = await incidentWithThread(stage);
    expect(stage.said(incident)).toEqual([]);

    await stage.sweep();
    expect(stage.said(incident)).toHaveLength(1);
  });

  it("is not fooled by a marker in somebody else's comment", async () => {
    const stage = await emptyStage();
    const incident = breakMain(stage);
    stage.gitlab.tracker.comment(incident, stage.oncall, withMarker('thread', {}, 'Nothing to see'));
    await startBot(stage);

    expect(stage.said(incident)).toHaveLength(1);
  });
});

describe('the failed jobs', () => {
  it('share a row when they failed the same way, and a lasting failure leads', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage, {}, [
      { name: 'docs', log: FULL_DISK },
      { name: 'rspec 3/12', log: FAILING_SPEC },
      { name: 'rspec 7/12', log: FAILING_SPEC },
      { name: 'optional', log: FULL_DISK, allowFailure: true },
      { name: 'lint', status: 'success' },
    ]);

    const thread = threadOf(stage, incident).replace(/\(http[^)]+\)/g, '');
    expect(thread).toContain('| `rspec` [3/12], [7/12] | `rspec_failure` |\n| [`docs`] | `disk_full` |\n\n');
    expect(thread).not.toMatch(/optional|`lint`/);
    expect(guessIn(thread)).toBe(`${RCA}code_change`);
  });

  it('are followed through trigger jobs into child and downstream pipelines', async () => {
    const stage = await emptyStage();
    const { gitlab, project } = stage;
    const library = gitlab.addProject('acme/libs/parser');
    await startBot(stage, {}, { RCA_WATCH: 'acme/app,acme/libs' });
    const [parent, child] = [gitlab.pipelines.run(project, []), gitlab.pipelines.run(project, [])];
    gitlab.pipelines.trigger(
      child,
      { name: 'parser' },
      gitlab.pipelines.run(library, [{ name: 'deep', log: FAILING_SPEC }]),
    );
    gitlab.pipelines.trigger(parent, { name: 'child' }, child);
    const optional = gitlab.pipelines.run(project, [{ name: 'optional', log: FULL_DISK }]);
    gitlab.pipelines.trigger(parent, { name: 'extra', allowFailure: true }, optional);
    gitlab.pipelines.trigger(parent, { name: 'never started' }, null);

    const incident = stage.openIncident(parent, { description: parent.url });
    await stage.settle();

    expect(threadOf(stage, incident)).toContain('[`deep`]');
    expect(threadOf(stage, incident)).toContain('[`never started`]');
    expect(threadOf(stage, incident)).not.toMatch(/optional|`child`/);
  });

  it('include attempts that were retried before the bot looked, and a test that then passed is flaky', async () => {
    const stage = await runningStage();
    const pipeline = stage.gitlab.pipelines.run(stage.project, [{ name: 'rspec', log: FAILING_SPEC }]);
    stage.gitlab.pipelines.retry(pipeline.jobs[0], { status: 'success' });
    const incident = stage.openIncident(pipeline, { description: pipeline.url });
    await stage.settle();

    expect(threadOf(stage, incident).match(/passed on retry/gi)).toHaveLength(1);
    expect(guessIn(threadOf(stage, incident))).toBe(`${RCA}flaky_test`);
  });

  it('can be linked singly', async () => {
    const stage = await runningStage();
    const pipeline = stage.gitlab.pipelines.run(stage.project, [
      { name: 'linked', log: FULL_DISK },
      { name: 'other', log: FAILING_SPEC },
    ]);
    const incident = stage.openIncident(pipeline, { description: `See ${pipeline.jobs[0].url}.` });
    await stage.settle();

    expect(threadOf(stage, incident)).toContain('[`linked`]');
    expect(threadOf(stage, incident)).not.toContain('[`other`]');
  });

  it.each([
    ['one failure', () => FAILING_SPEC],
    [
      '300 different failures',
      (index) =>
        FAILING_SPEC.replaceAll(
          'display_name',
          `name_${'abcdefghij'[index % 10]}`.repeat(1 + (index % 3)) + 'xyz'[index % 3].repeat(Math.floor(index / 10)),
        ),
    ],
  ])('give a short note even when there are 300, with %s', async (_, logOf) => {
    const stage = await runningStage();
    const jobs = Array.from({ length: 300 }, (_, index) => ({ name: `rspec ${index + 1}/300`, log: logOf(index) }));
    const incident = await incidentWithThread(stage, {}, jobs);

    const unfolded = threadOf(stage, incident).replace(/<details>.*?<\/details>|\(http[^)]+\)/gs, '');
    expect(unfolded.split(/\s+/).length).toBeLessThan(300);
    expect(markerOf(incident).breaks.flatMap(({ symptoms }) => symptoms.flatMap(({ jobs }) => jobs))).toHaveLength(300);
  });
});

describe('missing evidence', () => {
  it.each([
    ['no link', { description: 'It is red.' }, [], 'I found no link to a pipeline or job'],
    ['no failed job', {}, [{ name: 'lint', status: 'success' }], 'I found no failed job'],
    ['an erased log', {}, [{ name: 'rspec', log: FAILING_SPEC, erased: true }], 'The log was erased: [`rspec`]'],
    ['an empty log', {}, [{ name: 'rspec', log: '\n' }], 'The log is empty: [`rspec`]'],
    [
      'a binary log',
      {},
      [{ name: 'rspec', log: Buffer.from(Array.from({ length: 9000 }, (_, i) => (i * i) % 251)) }],
      'binary or too large',
    ],
  ])('is named in the thread: %s', async (_, fields, jobs, expected) => {
    const stage = await runningStage();
    const thread = threadOf(stage, await incidentWithThread(stage, fields, jobs));

    expect(thread).toContain(expected);
    expect(guessIn(thread)).toBe(`${RCA}unknown`);
  });

  it("leaves GitLab's failure reason to go by", async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage, {}, [{ name: 'build', failureReason: 'runner_system_failure' }]);

    expect(guessIn(threadOf(stage, incident))).toBe(`${RCA}infrastructure`);
  });

  it('is no mystery when GitLab rejected the CI configuration', async () => {
    const stage = await runningStage();
    const pipeline = stage.gitlab.pipelines.run(stage.project, [], {
      yamlErrors: 'jobs:build config contains unknown keys: scrpt',
    });
    const incident = stage.openIncident(pipeline);
    await stage.settle();

    expect(threadOf(stage, incident)).toContain('`jobs:build config contains unknown keys: scrpt`');
    expect(guessIn(threadOf(stage, incident))).toBe(`${RCA}ci_config`);
  });

  it.each([
    [/\/trace/, 'no permission to read the log'],
    [/\/jobs\?/, 'my token has no permission'],
  ])('is named when %s is forbidden', async (path, expected) => {
    const stage = await runningStage();
    stage.gitlab.faults.push({ path, status: 403 });

    expect(threadOf(stage, await incidentWithThread(stage))).toContain(expected);
  });

  it('is fetched again by itself once GitLab has recovered', async () => {
    const stage = await runningStage();
    stage.gitlab.faults.push({ path: /\/trace/, status: 503 });
    const incident = await incidentWithThread(stage);
    expect(threadOf(stage, incident)).toContain('GitLab failed to send the log');
    stage.gitlab.faults.length = 0;

    await stage.advance(MINUTE);
    expect(stage.said(incident)).toEqual([expect.stringContaining('`rspec_failure`')]);
    expect(threadOf(stage, incident)).not.toContain('GitLab failed');
  });
});

describe('the same note is edited', () => {
  it("when a person's comment brings the link, but not an internal note's or a bot's", async () => {
    const stage = await runningStage();
    const { tracker, pipelines } = stage.gitlab;
    const { url } = pipelines.run(stage.project, [{ name: 'build', log: FULL_DISK }], { ref: 'stable' });
    const incident = await incidentWithThread(stage, { description: 'It is red.' }, []);

    tracker.comment(incident, stage.oncall, url, { internal: true });
    tracker.comment(incident, stage.automation, url);
    await stage.settle();
    expect(threadOf(stage, incident)).toContain('I found no link');

    tracker.comment(incident, stage.oncall, `Here: [pipeline](${url})`);
    await stage.settle();
    expect(stage.said(incident)).toEqual([expect.stringContaining('`disk_full`')]);
  });

  it('when another job fails in a pipeline that is still running', async () => {
    const stage = await runningStage();
    const pipeline = stage.gitlab.pipelines.run(stage.project, [
      { name: 'build', log: FULL_DISK },
      { name: 'rspec', status: 'running' },
      { name: 'slow', status: 'running' },
    ]);
    const incident = stage.openIncident(pipeline);
    await stage.settle();
    expect(threadOf(stage, incident)).toContain('still running');

    stage.gitlab.pipelines.update(pipeline.jobs[1], { status: 'failed', log: FAILING_SPEC });
    await stage.advance(MINUTE);
    expect(stage.said(incident)).toEqual([expect.stringMatching(/`rspec_failure`.*`disk_full`/s)]);
    expect(downloads(stage)).toBe(2);
  });

  it.each([
    ['its webhook', false],
    ['the sweep', true],
  ])('when a retry fails too, as told by %s', async (_, dropping) => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    await stage.advance(60 * MINUTE);
    await stage.sweep();
    await stage.advance(10 * MINUTE);

    stage.gitlab.webhooks.dropping = dropping;
    stage.gitlab.pipelines.retry(stage.gitlab.world.pipelines[0].jobs[0], { log: FAILING_SPEC });
    await (dropping ? stage.sweep() : stage.settle());

    expect(stage.said(incident)).toEqual([expect.stringContaining('It failed again on retry.')]);
  });

  it('without losing evidence whose log, link and database have all gone', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    await stage.stopBot();

    stage.gitlab.world.pipelines[0].jobs[0].erased = true;
    const later = stage.gitlab.pipelines.run(stage.project, [{ name: 'build', log: FULL_DISK }]);
    stage.gitlab.tracker.edit(incident, stage.oncall, { description: later.url });
    await startBot(stage);

    expect(stage.said(incident)).toEqual([expect.stringMatching(/expected: "guest".*No space left/s)]);
  });

  it('to quote a failure that has moved up among the leading ones', async () => {
    const stage = await runningStage();
    const specs = ['alpha', 'beta', 'gamma', 'delta', 'omega'].map((name) => ({
      name,
      log: FAILING_SPEC.replaceAll('display_name', name),
    }));
    const incident = await incidentWithThread(stage, {}, [...specs, { name: 'docs', log: FULL_DISK }]);
    expect(threadOf(stage, incident)).not.toContain('No space left');

    stage.gitlab.pipelines.retry(stage.gitlab.world.pipelines[0].jobs[0], { status: 'success' });
    await stage.settle();
    expect(threadOf(stage, incident)).toMatch(/No space left.*user\.alpha/s);
  });

  it('but never when nothing has changed, even with an empty database', async () => {
    const stage = await runningStage();
    const log = failedTrace('make', 'trailing space \t \n\ud83d\ude00 error: it broke  ');
    const incident = await incidentWithThread(stage, {}, [
      { name: 'rspec', log: FAILING_SPEC },
      { name: 'make', log },
    ]);

    stage.gitlab.tracker.comment(incident, stage.oncall, 'Looking.');
    await stage.sweep();
    await startBot(stage, NO_HISTORY);

    expect(writesTo(stage)).toHaveLength(1);
    expect(downloads(stage)).toBe(2);
  });
});
