import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/model/time.js';
import {
  breakMain,
  discussionOf,
  emptyStage,
  incidentWithThread,
  markerOf,
  repliesOn,
  runningStage,
  startBot,
  threadOf,
} from '../support/stage.js';

const posts = (stage) =>
  stage.gitlab.requests.filter(({ method, path }) => method === 'POST' && path.includes('/discussions')).length;

describe('a write whose outcome is unknown', () => {
  it('is repeated only after a minute, whatever events come meanwhile', async () => {
    const stage = await runningStage();
    stage.gitlab.faults.push({ method: 'POST', path: /discussions/, status: 502, times: 1 });
    const incident = breakMain(stage);
    await stage.advance(59 * SECOND);
    stage.gitlab.tracker.comment(incident, stage.oncall, 'Looking.');
    await stage.sweep();
    expect(posts(stage)).toBe(1);

    await stage.advance(SECOND);
    expect(stage.said(incident)).toHaveLength(1);
  });

  it('is not repeated if it turns out to have landed', async () => {
    const stage = await runningStage();
    stage.gitlab.faults.push({ method: 'POST', path: /discussions/, status: 502, times: 1, landed: true });
    breakMain(stage);
    await stage.advance(5 * MINUTE);

    expect(posts(stage)).toBe(1);
  });
});

describe('a double that lands all the same', () => {
  it('is deleted, be it a thread or a reminder', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    await stage.advance(4 * HOUR);
    const discussion = discussionOf(incident);
    const original = [...discussion.notes];
    stage.gitlab.tracker.comment(incident, stage.bot, original[0].body);
    stage.gitlab.tracker.comment(incident, stage.bot, original[1].body, { in: discussion });
    await stage.sweep();

    expect(incident.discussions.flatMap(({ notes }) => notes)).toEqual(original);
  });

  it('is kept in place of the first thread if that is where a person answered', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    const { discussion } = stage.gitlab.tracker.comment(incident, stage.bot, discussionOf(incident).notes[0].body);
    stage.gitlab.tracker.comment(incident, stage.oncall, 'Found it.', { in: discussion });
    await stage.settle();

    expect(incident.discussions).toEqual([discussion]);
  });

  it('is discarded if it is a summary', async () => {
    const stage = await emptyStage();
    await startBot(stage, { summary: {} });
    const [summary] = stage.tracker.issues;
    stage.gitlab.tracker.open(stage.tracker, stage.bot, { title: summary.title, description: summary.description });
    await stage.advance(2 * MINUTE);

    expect(stage.tracker.issues).toEqual([summary]);
  });
});

describe('a deleted thread', () => {
  it('is replaced once, without what it quoted and without its reminder', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    await stage.advance(4 * HOUR);
    const deleteAll = async () => {
      incident.discussions = [];
      stage.gitlab.tracker.comment(incident, stage.automation, 'Still red.');
      await stage.advance(5 * HOUR);
    };

    await deleteAll();
    expect(threadOf(stage, incident)).toContain('`rspec_failure`');
    expect(threadOf(stage, incident) + JSON.stringify(markerOf(incident))).not.toMatch(/guest|display_name/);
    expect(repliesOn(stage, incident)).toEqual([]);

    await deleteAll();
    expect(stage.said(incident)).toEqual([]);
  });
});
