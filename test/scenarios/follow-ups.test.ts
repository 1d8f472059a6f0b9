import { describe, expect, it } from 'vitest';
import { readStorage } from '../../src/config/environment.js';
import { FULL_DISK, failedTrace } from '../../src/demo/sample-logs.js';
import { queueBackfill } from '../../src/features/sweep/backfill.js';
import { postSummary } from '../../src/features/weekly-summary/post-summary.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { openDatabase } from '../../src/store/database.js';
import { branchOf, GREEN, LINT, RED } from '../support/branch.js';
import { onEachDatabase } from '../support/databases.js';
import { failing } from '../support/history.js';
import {
  discussionOf,
  emptyStage,
  NO_HISTORY,
  RCA,
  repliesOn,
  runningStage,
  startBot,
  threadOf,
} from '../support/stage.js';

const MONDAY = Date.parse('2026-12-21T08:00:00Z');
const QUIET = { reminders: { afterHours: [] } };

/** A change that the specs did not run for breaks the branch, is labelled and, after half an hour, reverted. */
async function gapIn(stage, branch, jobs = [RED, LINT]) {
  const culprit = branch.land(['app/models/user.rb'], { jobs: [LINT] });
  const { incident } = await branch.breaks(jobs);
  await stage.advance(29 * MINUTE);
  const revert = stage.gitlab.repositories.revert(culprit);
  branch.run();
  stage.gitlab.tracker.label(incident, stage.oncall, `${RCA}test_selection_gap`);
  await stage.settle();
  const reply = async (text) => {
    stage.gitlab.tracker.comment(incident, stage.oncall, text, { in: discussionOf(incident) });
    await stage.settle();
  };
  return { incident, culprit, revert, reply };
}

const newIssue = (stage, fields = {}) =>
  stage.gitlab.tracker.open(stage.project, stage.oncall, {
    title: 'Widen the rules',
    assignees: [stage.oncall],
    ...fields,
  });

async function summaryOf(stage, settings = {}, env = {}) {
  stage.clock.now = MONDAY;
  await startBot(stage, { ...QUIET, summary: {}, ...settings }, env);
  return withoutMarker(stage.tracker.issues.findLast(({ title }) => title.endsWith('2026-W51')).description);
}

describe('an incident with a lasting cause', () => {
  it('is offered an issue that says what to change, until somebody links a follow-up', async () => {
    const stage = await runningStage(QUIET);
    const { incident, culprit, revert, reply } = await gapIn(stage, branchOf(stage));
    const advice = '`rspec` did not run when `app/models/user.rb` changed: add that path to its `rules:changes`.';
    const offer = () => /\[Open an issue\]\((\S+)\)/.exec(threadOf(stage, incident))?.[1];

    expect(threadOf(stage, incident)).toContain(`**To prevent it:** ${advice}`);
    expect(offer().split('?')[0]).toBe(`${stage.tracker.url}/-/issues/new`);
    expect(Object.fromEntries(new URL(offer()).searchParams)).toEqual({
      'issue[title]': `Prevent a repeat of incident ${incident.iid}: test selection gap in rspec`,
      'issue[description]': expect.stringContaining(`${advice}\n\nThis follows up ${incident.url},`),
    });

    await reply('Looking, on it');
    expect(discussionOf(incident).resolved).toBe(false);
    await reply(`${culprit.url} skipped the specs, as in #${incident.iid}. Reverted in ${revert.url}.`);
    expect([discussionOf(incident).resolved, offer()]).toEqual([true, expect.any(String)]);

    const issue = newIssue(stage);
    await reply(`Follow-up: acme/app#${issue.iid}`);
    expect(offer()).toBeUndefined();
    expect(threadOf(stage, incident)).toContain(`**Follow-up:** [\`acme/app#${issue.iid}\`](${issue.url}).`);

    const said = repliesOn(stage, incident);
    await stage.advance(30 * DAY);
    await stage.sweep();
    expect([repliesOn(stage, incident), issue.discussions]).toEqual([said, []]);
  });

  it('is named by a repeat of its failure or of its gap, but not by a second incident about the same break', async () => {
    const stage = await runningStage(QUIET);
    const branch = branchOf(stage);
    const first = await gapIn(stage, branch);
    const twin = stage.openIncident(stage.gitlab.world.pipelines.find(({ jobs }) => jobs[0].status === 'failed'));
    const issue = newIssue(stage);
    await first.reply(issue.url);
    expect(threadOf(stage, twin)).not.toContain('repeat');

    const again = await gapIn(stage, branch);
    const earlier = `**This is a repeat** of [\`#${first.incident.iid}\`](${first.incident.url})`;
    const link = `Its follow-up [\`acme/app#${issue.iid}\`](${issue.url})`;
    expect(threadOf(stage, again.incident)).toContain(
      `${earlier}, the same failure. ${link} is still open, with \`oncall\`.`,
    );

    await startBot(stage, QUIET);
    expect(stage.said(again.incident)).toEqual([expect.stringContaining(`${earlier}, the same failure.`)]);

    stage.gitlab.tracker.close(issue, stage.oncall);
    const log = failedTrace('bundle exec rspec', "app/models/user.rb:3:in 'name': key not found: :nickname (KeyError)");
    const otherwise = await gapIn(stage, branch, [{ ...RED, log, tests: [failing('other', 'key not found')] }, LINT]);
    expect(threadOf(stage, otherwise.incident)).toContain(
      `${earlier}, the same test selection gap in \`rspec\`. ${link} was closed.`,
    );
  });

  it('keeps a confidential follow-up out of threads and summaries', async () => {
    const stage = await runningStage(QUIET);
    const branch = branchOf(stage);
    const first = await gapIn(stage, branch);
    const issue = newIssue(stage, { title: 'Hush', confidential: true });
    await first.reply(issue.url);
    const again = await gapIn(stage, branch);
    const summary = await summaryOf(stage);

    expect(summary).toContain('## Open follow-ups (1)\n\nNot listed: 1.');
    expect([summary, threadOf(stage, first.incident), threadOf(stage, again.incident)].join()).not.toMatch(
      /Hush|acme\/app#|no follow-up/,
    );
  });
});

onEachDatabase('follow-ups and breaks', (newDatabase) => {
  it('are offered as SQL views, which the sweep keeps current', async () => {
    const env = await newDatabase();
    const stage = await runningStage(QUIET, env);
    const branch = branchOf(stage);
    const { incident, culprit, reply } = await gapIn(stage, branch);
    const request = branch.open(['.gitlab-ci.yml'], { title: 'Widen the rules' });
    await reply(`The rules miss the models: ${request.url}`);
    branch.merge(request);
    branch.run([GREEN, { name: 'lint', log: FULL_DISK }]);
    await stage.advance(HOUR);
    await stage.sweep();
    await stage.stopBot();

    const db = await openDatabase(readStorage(env));
    const [followUps, breaks] = await Promise.all([
      db.selectFrom('follow_ups').selectAll().execute(),
      db.selectFrom('breaks').selectAll().orderBy('pipeline_id').execute(),
    ]);
    await db.destroy();
    expect(followUps).toMatchObject([
      { incident_iid: incident.iid, kind: 'merge_request', owner: 'oncall', state: 'merged' },
    ]);
    expect(breaks).toMatchObject([
      { project: 'acme/app', job: 'rspec', fixed_by: 'revert', incident_iid: incident.iid, suspect_url: culprit.url },
      { job: 'lint', transient_cause: expect.any(String), fixed_at: null, incident_iid: null },
    ]);
    expect(new Date(breaks[0].fixed_at) - new Date(breaks[0].started_at)).toBe(30 * MINUTE);
  });
});

describe("an organisation's summary", () => {
  it('breaks down by project and team, and counts an outage once, with or without a history', async () => {
    const stage = await emptyStage();
    const api = stage.gitlab.addProject('acme/api');
    stage.project.files.CODEOWNERS = '/spec/models/ @ada @acme/accounts';
    const settings = { teams: { platform: { projects: ['acme/api'] } } };
    const env = { RCA_WATCH: 'acme/app,acme/api' };
    await startBot(stage, { ...QUIET, ...settings }, env);
    const [app, other] = [branchOf(stage), branchOf(stage, api)];

    const first = await gapIn(stage, app);
    const issue = newIssue(stage);
    await first.reply(`The rules miss the models: ${issue.url}`);
    const second = await gapIn(stage, app);

    other.land(['app/models/user.rb']);
    await other.breaks();
    const blocked = other.open(['README.md']);
    for (const _ of [1, 2]) other.test(blocked, [RED]);
    await stage.advance(2 * HOUR - 6 * MINUTE);
    other.land(['app/models/user.rb']);
    other.run();

    const hit = [app, other].map((branch) => branch.run([GREEN, { name: 'lint', log: FULL_DISK }]));
    for (const pipeline of hit) stage.openIncident(pipeline);
    await stage.advance(8 * MINUTE);
    for (const { jobs } of hit) stage.gitlab.pipelines.retry(jobs[1], LINT);
    await stage.settle();

    const common = [
      '**4 incidents** from',
      '**4 breaks**, of which 1 was an outage: 2 reverted, 1 fixed forward, 1 passed without a fix.',
      'took **30 min** at the median, and 2 h at the 90th percentile.',
      '| `acme/accounts` | 2 | 2 | 30 min | 30 min | test selection gap |',
      '| `platform` | 1 | 1 | 2 h | 2 h |',
      '| Outages | 1 | 1 | 10 min | 10 min |',
      `[\`#${second.incident.iid}\`](${second.incident.url}) repeats [\`#${first.incident.iid}\`]`,
      `| [\`acme/app#${issue.iid} Widen the rules\`](${issue.url}) | 5 d | \`oncall\` |`,
      `without a follow-up (1 in twelve weeks)\n\n- [\`#${second.incident.iid} `,
    ];
    const alone = await summaryOf(stage, { ...settings, ...NO_HISTORY }, env);
    for (const part of [...common, '| `acme/app` | 2 | 2 | 30 min | 30 min | test selection gap |'])
      expect(alone).toContain(part);
    expect(alone).toMatch(/My first suspect was the culprit 2 of 2 times at (high|medium) confidence\./);

    await startBot(stage, { ...QUIET, ...settings }, env);
    const { context } = stage.running.app;
    await queueBackfill(context, 0);
    await stage.settle();
    await postSummary(context, '2026-W51');
    const whole = withoutMarker(stage.tracker.issues.findLast(({ title }) => title.endsWith('2026-W51')).description);
    for (const part of [...common, 'Merge requests blocked: 1.', '| `acme/app` | 2 | 2 | 30 min | 30 min | 1.2 |'])
      expect(whole).toContain(part);
    expect(whole.split('| Failure |')[1].split('\n\n')[0].match(/^\| `/gm)).toHaveLength(2);
  });
});
