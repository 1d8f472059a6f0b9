import { describe, expect, it } from 'vitest';
import { FAILING_SPEC, FULL_DISK } from '../../src/demo/sample-logs.js';
import { DAY, MINUTE } from '../../src/model/time.js';
import {
  discussionOf,
  guessIn,
  incidentWithThread,
  markerOf,
  mentionsIn,
  RCA,
  repliesOn,
  runningStage,
  startBot,
  threadOf,
} from '../support/stage.js';

async function labelled(label, settings = {}, jobs = undefined) {
  const stage = await runningStage(settings);
  const incident = await incidentWithThread(stage, {}, jobs);
  stage.gitlab.tracker.comment(incident, stage.oncall, `/label ~"${label}"`);
  await stage.settle();
  return { stage, incident, tracker: stage.gitlab.tracker, discussion: discussionOf(incident) };
}

describe('once an incident is labelled', () => {
  it('reminders stop and the thread shows the label', async () => {
    const { stage, incident } = await labelled(`${RCA}state_leak`);
    await stage.advance(5 * DAY);

    expect(repliesOn(stage, incident)).toEqual([]);
    expect(threadOf(stage, incident)).toContain(
      `**Root cause: state leak** (\`${RCA}state_leak\`). The guess was code change.`,
    );
  });

  it('the thread is resolved when a person has replied in it, and only once', async () => {
    const { stage, incident, tracker, discussion } = await labelled(`${RCA}state_leak`);
    tracker.comment(incident, stage.oncall, 'A comment elsewhere.');
    tracker.comment(incident, stage.automation, 'A bot.', { in: discussion });
    await stage.settle();
    expect(discussion.resolved).toBe(false);

    tracker.comment(incident, stage.oncall, 'A factory leaked a user.', { in: discussion });
    await stage.settle();
    expect(discussion.resolved).toBe(true);

    discussion.resolved = false;
    await startBot(stage);
    expect(discussion.resolved).toBe(false);
  });

  it('a transient cause resolves the thread without a reply', async () => {
    expect((await labelled(`${RCA}infrastructure`)).discussion.resolved).toBe(true);
  });

  it('the newest of two labels counts', async () => {
    const { stage, incident, tracker } = await labelled(`${RCA}ci_config`);
    for (const cause of ['state_leak', 'caching']) {
      await stage.advance(MINUTE);
      tracker.label(incident, stage.oncall, RCA + cause);
      await stage.settle();
      expect(threadOf(stage, incident)).toContain(`(\`${RCA}${cause}\`)`);
    }
  });

  it('the guess is frozen, though new evidence is still added', async () => {
    const { stage, incident } = await labelled(`${RCA}caching`, {}, [{ name: 'build', log: FULL_DISK }]);
    stage.gitlab.pipelines.retry(stage.gitlab.world.pipelines[0].jobs[0], { log: FAILING_SPEC });
    await stage.settle();

    expect(threadOf(stage, incident)).toContain('`rspec_failure`');
    expect(markerOf(incident).guess).toEqual({ cause: 'infrastructure', confidence: 'high' });
  });

  it('a label that the team added under the prefix counts too', async () => {
    const { stage, incident } = await labelled(`${RCA}cosmic_rays`);

    expect(threadOf(stage, incident)).toContain('**Root cause: cosmic rays**');
  });

  it("GitLab's own labels are guessed and recognised under the preset", async () => {
    const { stage, incident } = await labelled(
      'master-broken::infrastructure::runner-disk-full',
      { labels: { preset: 'gitlab' } },
      [{ name: 'build', log: FULL_DISK }],
    );

    expect(threadOf(stage, incident)).toContain('**Root cause: infrastructure**');
    expect(guessIn(threadOf(stage, incident))).toBe('master-broken::infrastructure');
  });
});

describe('an unknown root cause', () => {
  it('is accepted, and whoever chose it is asked once what stood in the way', async () => {
    const { stage, incident, tracker } = await labelled(`${RCA}unknown`);
    tracker.close(incident, stage.oncall);
    await stage.advance(5 * DAY);
    await startBot(stage);

    const replies = repliesOn(stage, incident);
    expect(replies.map(mentionsIn)).toEqual([['@oncall']]);
    expect(replies[0].match(/(?<=master_broken::unknown_because::)\w+/g)).toEqual([
      'lack_of_data',
      'lack_of_tooling',
      'lack_of_knowledge',
      'pipeline_complexity',
    ]);
  });

  it('raises no question if the answer is already there', async () => {
    const { stage, incident } = await labelled(`master_broken::unknown_because::lack_of_data" ~"${RCA}unknown`);

    expect(threadOf(stage, incident)).toContain('**Root cause: unknown**');
    expect(repliesOn(stage, incident)).toEqual([]);
  });
});
