import { describe, expect, it } from 'vitest';
import { withoutMarker } from '../../src/markdown/marker.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { chatServer } from '../support/busy-branch.js';
import {
  breakMain,
  discussionOf,
  emptyStage,
  mentionsIn,
  RCA,
  scratchDir,
  startBot,
  writesTo,
} from '../support/stage.js';

const MONDAY_W52 = Date.parse('2026-12-21T08:00:00Z');
const summariesOf = (stage, week) =>
  stage.tracker.issues.filter(({ title }) => title === `Broken master summary: ${week}`);
const withSummary = (settings = {}) => ({ summary: {}, reminders: { afterHours: [] }, ...settings });

function incidentAt(stage, time, { cause, ...fields } = {}) {
  stage.clock.now = Date.parse(time);
  return breakMain(stage, { labels: ['master:broken', ...(cause ? [RCA + cause] : [])], ...fields });
}

async function summaryOnMonday(stage, settings) {
  stage.clock.now = MONDAY_W52;
  await startBot(stage, withSummary(settings));
  expect(summariesOf(stage, '2026-W51')).toHaveLength(1);
  return withoutMarker(summariesOf(stage, '2026-W51')[0].description);
}

describe('the weekly summary', () => {
  it('tells chat its opening lines once, even with an empty database between', async () => {
    const [stage, chat] = [await emptyStage(), await chatServer()];
    incidentAt(stage, '2026-12-15T10:00Z', { cause: 'caching' });
    stage.clock.now = MONDAY_W52;
    for (const _ of ['first', 'second']) await startBot(stage, withSummary(), { RCA_CHAT_WEBHOOK_URL: chat.url });

    expect(chat.messages.map(({ text }) => text.split('\n'))).toEqual([
      [
        `<${stage.tracker.issues[1].url}|Broken master summary: 2026-W51>`,
        expect.stringMatching(/^1 incident from/),
        expect.stringContaining('caching'),
      ],
    ]);
  });

  it('points out a label that is probably misspelt', async () => {
    const stage = await emptyStage();
    incidentAt(stage, '2026-12-15T10:00Z', { cause: 'ci_confg' });

    expect(await summaryOnMonday(stage)).toContain(`Misspelt? Probably \`${RCA}ci_config\``);
  });

  it('lists the unlabelled incidents and counts the causes beside the week before', async () => {
    const stage = await emptyStage();
    const { tracker } = stage.gitlab;
    for (const day of ['01', '02', '03']) incidentAt(stage, `2026-11-${day}T10:00Z`, { title: `old ${day}` });
    incidentAt(stage, '2026-12-13T23:59:59Z', { cause: 'flaky_test' });
    incidentAt(stage, '2026-12-14T00:00:00Z', { cause: 'flaky_test' });
    const relabelled = incidentAt(stage, '2026-12-15T10:00Z', { cause: 'caching' });
    stage.clock.now += MINUTE;
    tracker.label(relabelled, stage.oncall, `${RCA}flaky_test`);
    const open = incidentAt(stage, '2026-12-16T10:00Z', { title: 'Still open', assignees: [stage.oncall] });
    tracker.close(incidentAt(stage, '2026-12-17T10:00Z', { title: 'Closed in a hurry' }), stage.automation);
    tracker.close(incidentAt(stage, '2026-12-17T11:00Z', { title: 'A duplicate' }), stage.oncall, {
      duplicateOf: open,
    });
    incidentAt(stage, '2026-12-18T10:00Z', { title: 'Hush', confidential: true });
    incidentAt(stage, '2026-12-19T10:00Z', { title: 'Checkout is down', labels: [] });
    incidentAt(stage, '2026-12-21T00:00:00Z', { title: 'Next week' });
    stage.clock.now = MONDAY_W52;
    await startBot(stage, { reminders: { afterHours: [] } });

    const summary = await summaryOnMonday(stage, { triagers: ['team/triage'], summary: { backlogLimit: 2 } });

    expect(summary).toContain('**5 incidents** from 2026-12-14 to 2026-12-20, against 1 the week before.');
    expect(summary).toContain('**40% labelled** (2 of 5), against 100%.');
    const threadLink = `${open.url}#note_${discussionOf(open).notes[0].id}`;
    expect(summary).toContain(
      `| [\`#${open.iid} Still open\`](${open.url}) | open | 4 d | \`oncall\` | [code change](${threadLink}) |`,
    );
    expect(summary).toMatch(/this week \(3\).*Closed in a hurry.*\| closed \|.*Not listed: 1 confidential\./s);
    expect(summary).toMatch(/still unlabelled \(3\).*old 03.*no thread.*old 02.*Not listed: 1 more\./s);
    expect(summary).toContain(`| flaky test | 2 | 1 | \`${RCA}flaky_test\` |`);
    expect(summary).not.toMatch(/Hush|Checkout|Next week|duplicate|caching|old 01/);
    expect(mentionsIn(summary)).toEqual(['@team/triage']);
  });

  it('cuts the week in the configured time zone', async () => {
    const stage = await emptyStage();
    incidentAt(stage, '2026-12-13T15:00:00Z', { title: 'Monday in Tokyo' });
    incidentAt(stage, '2026-12-20T15:00:00Z', { title: 'Next Monday in Tokyo' });

    const summary = await summaryOnMonday(stage, { timezone: 'Asia/Tokyo' });
    expect(summary).toContain('**1 incident**');
    expect(summary).not.toContain('Next Monday');
  });

  it('mentions nobody in quiet mode, and is short after a quiet week', async () => {
    const summary = await summaryOnMonday(await emptyStage(), { quiet: true, triagers: ['oncall'] });

    expect(summary).toBe('**No incidents** from 2026-12-14 to 2026-12-20. The week before had none.');
  });

  it('is posted on Monday at the configured time, and once', async () => {
    const stage = await emptyStage({ at: MONDAY_W52 - HOUR });
    await startBot(stage, withSummary());
    expect(summariesOf(stage, '2026-W51')).toHaveLength(0);

    for (const _ of [1, 2]) {
      await stage.advance(HOUR);
      await stage.sweep();
      expect(summariesOf(stage, '2026-W51')).toHaveLength(1);
    }
  });

  it('is made up at the next start if the bot was down on Monday', async () => {
    const stage = await emptyStage();
    const env = { RCA_DATA_DIR: scratchDir() };
    await startBot(stage, withSummary(), env);
    await stage.stopBot();
    stage.clock.now = MONDAY_W52 + 2 * DAY;
    await startBot(stage, withSummary(), env);

    expect(summariesOf(stage, '2026-W51')).toHaveLength(1);
  });

  it('is updated in place though closed and renamed, and not written again unchanged', async () => {
    const stage = await emptyStage();
    const incident = incidentAt(stage, '2026-12-16T10:00Z');
    await summaryOnMonday(stage);
    await stage.stopBot();
    const summary = summariesOf(stage, '2026-W51')[0];
    stage.gitlab.tracker.edit(summary, stage.oncall, { title: 'Done' });
    stage.gitlab.tracker.close(summary, stage.oncall);
    stage.gitlab.tracker.label(incident, stage.oncall, `${RCA}caching`);

    await startBot(stage, withSummary());
    const writes = writesTo(stage).length;
    await startBot(stage, withSummary());

    expect(summary.description).toContain('**100% labelled**');
    expect(summary.closed).not.toBeNull();
    expect(stage.tracker.issues).toHaveLength(2);
    expect(writesTo(stage)).toHaveLength(writes);
  });

  it("is neither confused with a person's namesake nor treated as an incident", async () => {
    const stage = await emptyStage({ at: MONDAY_W52 });
    const namesake = stage.gitlab.tracker.open(stage.tracker, stage.oncall, {
      title: 'Broken master summary: 2026-W51',
    });
    await startBot(stage, withSummary({ incidents: { types: ['issue'] }, summary: { labels: ['master:broken'] } }));

    const [, ours] = summariesOf(stage, '2026-W51');
    expect(namesake.description).toBe('');
    expect(ours.labels).toEqual(['master:broken']);
    expect(ours.discussions).toEqual([]);
  });
});
