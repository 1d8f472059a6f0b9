import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/model/time.js';
import {
  breakMain,
  discussionOf,
  emptyStage,
  guessIn,
  incidentWithThread,
  mentionsIn,
  RCA,
  repliesOn,
  runningStage,
  startBot,
} from '../support/stage.js';

async function repliesAfter(stage, incident, ...waits) {
  const counts = [];
  for (const wait of waits) {
    await stage.advance(wait);
    counts.push(repliesOn(stage, incident).length);
  }
  return counts;
}

describe('an open incident without a label', () => {
  it('gets a reply in its thread after 4, 24 and 72 hours, and no more', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);

    const waits = [4 * HOUR - SECOND, SECOND, 20 * HOUR - SECOND, SECOND, 48 * HOUR - SECOND, SECOND, 30 * DAY];
    expect(await repliesAfter(stage, incident, ...waits)).toEqual([0, 1, 1, 2, 2, 3, 3]);
    expect(incident.discussions).toHaveLength(1);
    expect(guessIn(repliesOn(stage, incident)[0])).toBe(`${RCA}code_change`);
  });

  it("counts from the thread, not from the incident's own age", async () => {
    const stage = await emptyStage();
    const incident = breakMain(stage);
    stage.clock.now += 3 * DAY;
    await startBot(stage);

    expect(await repliesAfter(stage, incident, 3 * HOUR, HOUR)).toEqual([0, 1]);
  });

  it.each([
    ['the assignees', { triagers: ['team/triage'] }, ['oncall', 'automation'], 'oncall', ['@oncall']],
    [
      'the triagers, if only a bot is assigned',
      { triagers: ['@team/triage'] },
      ['automation'],
      'oncall',
      ['@team/triage'],
    ],
    ['the author, without triagers', {}, [], 'oncall', ['@oncall']],
    ['nobody, if the author is a bot', {}, [], 'automation', []],
    ['nobody who is configured as a bot', { otherBots: ['oncall'] }, ['oncall'], 'automation', []],
  ])('mentions %s', async (_, settings, assignees, author, expected) => {
    const stage = await runningStage(settings);
    const incident = await incidentWithThread(stage, { assignees: assignees.map((name) => stage[name]) });
    incident.author = stage[author];
    await stage.advance(4 * HOUR);

    expect(repliesOn(stage, incident).map(mentionsIn)).toEqual([expected]);
  });

  it('gets one ping for all the steps that passed while the bot was down', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    await stage.stopBot();
    stage.clock.now += 30 * HOUR;
    await startBot(stage);

    expect(await repliesAfter(stage, incident, 0, 41 * HOUR, HOUR)).toEqual([1, 1, 2]);
  });

  it("is left in peace for 4 hours after a person's comment, but not a bot's or an internal one", async () => {
    const stage = await runningStage();
    const { tracker } = stage.gitlab;
    const incident = await incidentWithThread(stage);
    await stage.advance(3 * HOUR);
    tracker.comment(incident, stage.oncall, 'Looking.');
    await stage.advance(2 * HOUR);
    tracker.comment(incident, stage.automation, 'Still red.');
    tracker.comment(incident, stage.oncall, 'Between us.', { internal: true });

    expect(await repliesAfter(stage, incident, 2 * HOUR - SECOND, SECOND)).toEqual([0, 1]);
  });

  it("waits for working hours in the team's time zone", async () => {
    const stage = await runningStage({ timezone: 'Asia/Tokyo', reminders: { workingHours: { from: '09:00' } } });
    const incident = await incidentWithThread(stage);

    // The thread is from 18:00 in Tokyo.
    expect(await repliesAfter(stage, incident, 15 * HOUR - SECOND, SECOND)).toEqual([0, 1]);
  });

  it('is not reminded twice after the database is lost, or the reminder deleted', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    await stage.advance(4 * HOUR);
    await startBot(stage);
    expect(repliesOn(stage, incident)).toHaveLength(1);

    stage.gitlab.tracker.deleteNote(incident, discussionOf(incident).notes[1]);
    await startBot(stage);
    expect(repliesOn(stage, incident)).toEqual([]);
  });

  it('is not reminded twice when GitLab stores the reply and answers 502', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    stage.gitlab.faults.push({ method: 'POST', path: /\/notes/, status: 502, times: 1, landed: true });

    expect(await repliesAfter(stage, incident, 4 * HOUR, 5 * MINUTE)).toEqual([1, 1]);
  });

  it('counts a placeholder label as none', async () => {
    const stage = await runningStage({ labels: { placeholders: [`${RCA}todo`] } });
    const incident = await incidentWithThread(stage, { labels: ['master:broken', `${RCA}todo`] });

    expect(await repliesAfter(stage, incident, 4 * HOUR)).toEqual([1]);
  });
});

describe('an incident closed without a label', () => {
  it('gets one reply after a minute, for the closer and the assignees, with the guess to copy', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage, { assignees: [stage.oncall] });
    stage.gitlab.tracker.close(incident, stage.gitlab.addUser('maintainer'));

    expect(await repliesAfter(stage, incident, 59 * SECOND, SECOND, 10 * DAY)).toEqual([0, 1, 1]);
    const [reply] = repliesOn(stage, incident);
    expect(mentionsIn(reply)).toEqual(['@maintainer', '@oncall']);
    expect(guessIn(reply)).toBe(`${RCA}code_change`);
    expect(incident.closed).not.toBeNull();
  });

  it('gets none if the label comes within the grace', async () => {
    const stage = await runningStage();
    const incident = await incidentWithThread(stage);
    stage.gitlab.tracker.close(incident, stage.oncall);
    await stage.advance(30 * SECOND);
    stage.gitlab.tracker.label(incident, stage.oncall, `${RCA}caching`);

    expect(await repliesAfter(stage, incident, HOUR)).toEqual([0]);
  });

  it('can be reopened, once only, even if the first attempt fails', async () => {
    const stage = await runningStage({ reminders: { onClose: { reopen: true } } });
    const incident = await incidentWithThread(stage);
    stage.gitlab.faults.push({ method: 'PUT', path: /\/issues\/\d+$/, status: 500, times: 1 });
    stage.gitlab.tracker.close(incident, stage.oncall);
    await stage.advance(MINUTE);
    await stage.advance(2 * MINUTE);
    expect(incident.closed).toBeNull();

    stage.gitlab.tracker.close(incident, stage.oncall);
    await stage.advance(5 * MINUTE);
    await startBot(stage, { reminders: { onClose: { reopen: true } } });
    expect(incident.closed).not.toBeNull();
    expect(repliesOn(stage, incident)).toEqual([expect.stringContaining('reopening it')]);
  });

  it.each([
    [
      'a duplicate',
      (stage, incident) => stage.gitlab.tracker.close(incident, stage.oncall, { duplicateOf: breakMain(stage) }),
    ],
    [
      'a duplicate of an issue that the bot cannot see',
      (stage, incident) => stage.gitlab.tracker.close(incident, stage.oncall, { duplicateOf: { iid: 7, url: null } }),
    ],
    ['moved', (stage, incident) => stage.gitlab.tracker.close(incident, stage.oncall, { movedToId: 9 })],
    ['closed by a bot', (stage, incident) => stage.gitlab.tracker.close(incident, stage.automation)],
    [
      'given an exempt label',
      (stage, incident) => stage.gitlab.tracker.comment(incident, stage.oncall, '/label ~false-alarm\n/close'),
    ],
  ])('is exempt when it is %s', async (_, close) => {
    const stage = await runningStage({ reminders: { onClose: { exemptLabels: ['false-alarm'] } } });
    const incident = await incidentWithThread(stage);
    close(stage, incident);

    expect(await repliesAfter(stage, incident, MINUTE, 4 * DAY)).toEqual([0, 0]);
  });

  it.each([
    [23 * HOUR, 2],
    [25 * HOUR, 1],
  ])('and found %i ms later gets %i notes', async (delay, notes) => {
    const stage = await emptyStage();
    const incident = breakMain(stage);
    stage.gitlab.tracker.close(incident, stage.oncall);
    stage.clock.now += delay;
    await startBot(stage);

    expect(stage.said(incident)).toHaveLength(notes);
    expect(incident.discussions).toHaveLength(1);
  });
});

describe('quiet mode', () => {
  it('posts threads, mentions nobody, and saves up no pings for closed incidents', async () => {
    const stage = await runningStage({ quiet: true, triagers: ['oncall'], reminders: { onClose: { reopen: true } } });
    const [open, closed, unknown] = [breakMain(stage), breakMain(stage), breakMain(stage)];
    await stage.settle();
    stage.gitlab.tracker.close(closed, stage.oncall);
    stage.gitlab.tracker.label(unknown, stage.oncall, `${RCA}unknown`);
    await stage.advance(5 * DAY);
    const notes = () => [open, closed, unknown].map((incident) => stage.said(incident).length);
    expect(notes()).toEqual([1, 1, 1]);
    expect([open, closed, unknown].flatMap((incident) => stage.said(incident).flatMap(mentionsIn))).toEqual([]);

    await startBot(stage, { triagers: ['oncall'] });
    expect(notes()).toEqual([2, 1, 1]);
  });
});
