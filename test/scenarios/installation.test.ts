import { describe, expect, it } from 'vitest';
import { withoutMarker } from '../../src/markdown/marker.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/model/time.js';
import {
  breakMain,
  discussionOf,
  emptyStage,
  incidentWithThread,
  NO_HISTORY,
  RCA,
  repliesOn,
  runningStage,
  scratchDir,
  startBot,
  writesTo,
} from '../support/stage.js';

describe('installed on a tracker with a long past', () => {
  it('writes only to recent incidents that were not finished, and reads few of the others', async () => {
    const stage = await emptyStage();
    const { tracker } = stage.gitlab;
    for (let count = 0; count < 20_000; count++) {
      const old = tracker.open(stage.tracker, stage.automation, { type: 'incident', title: 'main is broken' });
      tracker.comment(old, stage.oncall, 'Retried.');
      if (count % 2) tracker.close(old, stage.oncall);
    }
    stage.clock.now += 15 * DAY;
    const [recent, finished] = [breakMain(stage), breakMain(stage)];
    tracker.comment(finished, stage.oncall, `/label ~"${RCA}caching"\n/close`);
    await startBot(stage);
    tracker.comment(stage.tracker.issues[0], stage.oncall, 'Still seeing this?');
    await stage.settle();

    expect(new Set(writesTo(stage).map(({ path }) => /issues\/(\d+)/.exec(path)[1]))).toEqual(
      new Set([`${recent.iid}`]),
    );
    expect(stage.gitlab.requests.length).toBeLessThan(300);
  });

  it('still serves an old incident that holds its thread', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    await stage.stopBot();
    stage.clock.now += 40 * DAY;
    await startBot(stage);

    expect(repliesOn(stage, incident)).toHaveLength(1);
  });

  it('stays within RCA_NOTES_PER_MINUTE, across a restart too', async () => {
    const stage = await emptyStage();
    const env = { RCA_NOTES_PER_MINUTE: '5', RCA_DATA_DIR: scratchDir() };
    for (let count = 0; count < 12; count++)
      breakMain(stage, { description: 'No link.' }, [{ name: 'rspec', status: 'success' }]);

    await startBot(stage, NO_HISTORY, env);
    await startBot(stage, NO_HISTORY, env);
    const written = [];
    for (const wait of [MINUTE - SECOND, 2 * SECOND, MINUTE + SECOND]) {
      await stage.advance(wait);
      written.push(writesTo(stage).length);
    }
    expect(written).toEqual([5, 10, 12]);
  });

  it('sweeps with a handful of calls a project when nothing has changed', async () => {
    const stage = await runningStage();
    for (let count = 0; count < 10; count++) breakMain(stage);
    await stage.advance(10 * MINUTE);
    await stage.sweep();
    await stage.advance(10 * MINUTE);

    stage.gitlab.requests.length = 0;
    await stage.sweep();
    expect(stage.gitlab.requests.length / stage.gitlab.world.projects.length).toBeLessThanOrEqual(4);
  });

  it('looks at everything again when the settings have changed', async () => {
    const env = { RCA_DATA_DIR: scratchDir() };
    const stage = await runningStage({}, env);
    const incident = await incidentWithThread(stage, { title: 'Red', labels: ['red'] });
    await stage.advance(HOUR);
    await stage.sweep();

    await startBot(stage, { incidents: { labels: ['red'] } }, env);
    expect(stage.said(incident)).toHaveLength(1);
  });
});

describe('after its token was replaced', () => {
  async function replaceToken(stage) {
    const successor = stage.gitlab.addUser('project_7_bot_2', { bot: true, token: 'second-token' });
    const start = () => startBot(stage, { formerBots: [stage.bot.username] }, { GITLAB_TOKEN: 'second-token' });
    await start();
    const saidBySuccessor = (incident) =>
      discussionOf(incident)
        .notes.filter((note) => note.author === successor)
        .map((note) => withoutMarker(note.body));
    return { start, saidBySuccessor };
  }

  it('repeats nothing, and goes on reminding in the old thread', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    await stage.advance(4 * HOUR);
    const { start, saidBySuccessor } = await replaceToken(stage);
    expect(saidBySuccessor(incident)).toEqual([]);

    await stage.advance(20 * HOUR);
    await start();
    expect(saidBySuccessor(incident)).toEqual([expect.stringContaining('no root-cause label yet')]);
    expect(incident.discussions).toHaveLength(1);
  });

  it('continues a thread that it cannot edit in one reply, which it edits from then on', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    const { saidBySuccessor } = await replaceToken(stage);

    for (const cause of ['caching', 'infrastructure']) {
      await stage.advance(MINUTE);
      stage.gitlab.tracker.label(incident, stage.oncall, RCA + cause);
      await stage.settle();
      expect(saidBySuccessor(incident)).toEqual([
        expect.stringMatching(new RegExp(`Root cause: ${cause}.*This continues`, 's')),
      ]);
    }
    expect(discussionOf(incident).resolved).toBe(true);
  });
});

describe('when GitLab fails', () => {
  it('backs off, lets other incidents go on, and recovers', async () => {
    const stage = await runningStage(NO_HISTORY);
    const fault = { method: 'POST', path: /\/issues\/1\/discussions/, status: 400 };
    stage.gitlab.faults.push(fault);
    const [stuck, other] = [breakMain(stage), breakMain(stage)];
    const attempts = () => writesTo(stage).filter(({ path }) => fault.path.test(path)).length;

    const seen = [];
    for (const seconds of [1, 1, 3, 1]) {
      await stage.advance(seconds * SECOND);
      seen.push(attempts());
    }
    expect(seen).toEqual([1, 2, 2, 3]);
    expect(stage.said(other)).toHaveLength(1);

    fault.times = 0;
    await stage.sweep();
    expect(stage.said(stuck)).toHaveLength(1);
  });
});
