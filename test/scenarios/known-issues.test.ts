import { describe, expect, it } from 'vitest';
import { FULL_DISK } from '../../src/demo/sample-logs.js';
import { knownIssueId } from '../../src/history/clusters/clusterer.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { DAY, HOUR } from '../../src/model/time.js';
import { failing, passing, specJob } from '../support/history.js';
import { emptyStage, incidentWithThread, RCA, runningStage, startBot, threadOf } from '../support/stage.js';

const NO_ROOM = [{ name: 'build', log: FULL_DISK }];
const historyIn = (stage, incident) =>
  /^\| \[.*\| `\w+` \|(.*)\|$/m
    .exec(threadOf(stage, incident))?.[1]
    .trim()
    .replace(/\(http[^)]+\)/g, '');

async function runAndWait(stage, jobs, wait = HOUR) {
  const pipeline = stage.gitlab.pipelines.run(stage.project, jobs);
  await stage.advance(wait);
  return pipeline;
}

describe("the thread's history", () => {
  it('says nothing without one, then new, then how often and since when', async () => {
    const stage = await runningStage();
    const first = await incidentWithThread(stage);
    await stage.advance(DAY);
    const second = await incidentWithThread(stage, {}, NO_ROOM);
    stage.gitlab.tracker.close(second, stage.automation);
    await stage.advance(DAY);
    await runAndWait(stage, NO_ROOM);
    const third = await incidentWithThread(stage, {}, NO_ROOM);

    expect([first, second, third].map((incident) => historyIn(stage, incident))).toEqual([
      undefined,
      'New.',
      'Seen 2 times since 2026-12-16.',
    ]);
  });

  it("gives a flaky test's counts", async () => {
    const stage = await runningStage();
    const name = 'falls back to the username';
    stage.gitlab.pipelines.retry(
      (await runAndWait(stage, [specJob([failing(name)])])).jobs[0],
      specJob([passing(name)]),
    );
    await runAndWait(stage, [specJob([passing(name)])]);

    expect(historyIn(stage, await incidentWithThread(stage, {}, [specJob([failing(name)])]))).toContain(
      'Flaky in 1 of 2 pipelines in 24 hours.',
    );
  });

  it('points at an open incident with the same error and at what people chose, but not at a confidential one', async () => {
    const stage = await runningStage({ history: { enabled: false } });
    await incidentWithThread(stage, { confidential: true }, NO_ROOM);
    const original = await incidentWithThread(stage, {}, NO_ROOM);
    stage.gitlab.tracker.label(original, stage.oncall, `${RCA}caching`);
    await stage.settle();

    expect(historyIn(stage, original)).toBeUndefined();
    await runAndWait(stage, [{ name: 'build', status: 'success' }]);
    expect(historyIn(stage, await incidentWithThread(stage, {}, NO_ROOM))).toBe(
      'The same error is in the open incident [`#2`]. Labelled before as caching.',
    );
  });

  it.each([
    ['an ordinary issue', {}, 'public', 'Tracked in [`acme/docs#1`].'],
    ['a confidential issue', { confidential: true }, 'public', undefined],
    ['an issue in a less visible project', {}, 'private', undefined],
  ])('names the known issue only if readers may see it: %s', async (_, fields, visibility, expected) => {
    const stage = await emptyStage();
    for (const project of [stage.tracker, stage.project]) project.visibility = 'public';
    const known = stage.gitlab.tracker.open(stage.gitlab.addProject('acme/docs', { visibility }), stage.oncall, fields);
    await startBot(stage, {}, { RCA_WATCH: 'acme/app,acme/docs' });
    const rule = 'category = "disk_full" AND variant.job = "build"';
    await stage.running.app.context.store.knownIssues.save({ id: knownIssueId(rule), rule, issueUrl: known.url });

    expect(historyIn(stage, await incidentWithThread(stage, {}, NO_ROOM))).toBe(expected);
  });
});

describe('filing issues for clusters', () => {
  const POLICY = { history: { fileIssues: { enabled: true, openAt: 3, closeBelow: 2, maxPerDay: 2 } } };
  const failTimes = async (stage, times, names) => {
    for (let count = 0; count < times; count++) {
      stage.gitlab.pipelines.run(
        stage.project,
        names.map((name) => ({ ...specJob([failing(name, `the ${name} jammed`)]), name })),
      );
    }
    await stage.settle();
    await stage.sweep();
  };
  const states = (stage) => stage.tracker.issues.map(({ closed }) => (closed ? 'closed' : 'open'));

  it('is off by default', async () => {
    const stage = await runningStage();
    await failTimes(stage, 21, ['printer']);

    expect(stage.tracker.issues).toEqual([]);
  });

  it('files one per failure past the threshold, within the daily cap, and not again with an empty database', async () => {
    const stage = await runningStage(POLICY);
    await failTimes(stage, 2, ['printer', 'scanner', 'stapler']);
    expect(states(stage)).toEqual([]);
    await failTimes(stage, 1, ['printer', 'scanner', 'stapler']);
    expect(states(stage)).toEqual(['open', 'open']);
    expect(withoutMarker(stage.tracker.issues[0].description)).toContain('cost **3 jobs** and 15 CI minutes');

    await stage.advance(DAY - HOUR);
    await startBot(stage, POLICY);
    await stage.advance(2 * HOUR);
    await stage.sweep();
    expect(stage.tracker.issues.map(({ title }) => /printer|scanner|stapler/.exec(title)[0]).sort()).toEqual([
      'printer',
      'scanner',
      'stapler',
    ]);
  });

  it('closes below the lower threshold and reopens at the upper, but never against a person', async () => {
    const stage = await runningStage(POLICY);
    const statesAfter = async (wait, times) => {
      await stage.advance(wait);
      await failTimes(stage, times, ['printer']);
      return states(stage).join();
    };

    expect([
      await statesAfter(0, 3),
      await statesAfter(8 * DAY, 2),
      await statesAfter(8 * DAY, 1),
      await statesAfter(HOUR, 1),
      await statesAfter(HOUR, 1),
      await statesAfter(8 * DAY, 0),
    ]).toEqual(['open', 'open', 'closed', 'closed', 'open', 'closed']);
    stage.gitlab.tracker.reopen(stage.tracker.issues[0], stage.oncall);
    expect(await statesAfter(HOUR, 0)).toBe('open');
    stage.gitlab.tracker.close(stage.tracker.issues[0], stage.oncall);
    expect(await statesAfter(HOUR, 5)).toBe('closed');
  });
});
