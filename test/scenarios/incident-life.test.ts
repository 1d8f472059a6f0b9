import { describe, expect, it } from 'vitest';
import { FULL_DISK } from '../../src/demo/sample-logs.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { branchOf, GREEN, LINT, RED } from '../support/branch.js';
import {
  discussionOf,
  emptyStage,
  guessIn,
  NO_HISTORY,
  RCA,
  repliesOn,
  runningStage,
  startBot,
  threadOf,
} from '../support/stage.js';

const NO_ROOM = { name: 'build', log: FULL_DISK };
const retries = (stage) => stage.gitlab.requests.filter(({ path }) => path.endsWith('/retry')).length;
const newestJob = (stage) => stage.gitlab.world.pipelines.at(-1).jobs.at(-1);

async function greenBranch(settings = {}) {
  const stage = await runningStage({ ...NO_HISTORY, ...settings });
  return { stage, branch: branchOf(stage), tracker: stage.gitlab.tracker };
}

describe('when the failed jobs pass again', () => {
  it('the bot says so once and asks for the label, but a green pipeline without them counts for nothing', async () => {
    const { stage, branch } = await greenBranch({ triagers: ['oncall'] });
    branch.push(['a.rb']);
    const { incident } = await branch.breaks();
    branch.push(['b.rb']);
    branch.run([{ name: 'rca-bot sweep', status: 'success' }], { source: 'schedule' });
    branch.run([{ ...GREEN, status: 'skipped' }, LINT]);
    await stage.settle();
    expect(repliesOn(stage, incident)).toEqual([]);

    const green = branch.run();
    await stage.settle();
    branch.run();
    await startBot(stage);
    expect(repliesOn(stage, incident)).toEqual([
      expect.stringContaining(`@oncall The failed jobs have passed again, in [a later pipeline](${green.url})`),
    ]);
    expect(guessIn(repliesOn(stage, incident)[0])).toBeDefined();
  });

  it('a labelled incident hears nothing', async () => {
    const { stage, branch, tracker } = await greenBranch();
    const { incident } = await branch.breaks();
    tracker.label(incident, stage.oncall, `${RCA}caching`);
    branch.run();
    await stage.settle();

    expect(repliesOn(stage, incident)).toEqual([]);
  });
});

describe('opening incidents', () => {
  const OPEN = { openIncidents: { enabled: true } };

  it('is off by default', async () => {
    const { stage, branch } = await greenBranch();
    branch.run([RED]);
    await stage.sweep();

    expect(stage.tracker.issues).toEqual([]);
  });

  it("gives one in GitLab's layout, with its thread", async () => {
    const { stage, branch } = await greenBranch(OPEN);
    const request = branch.land(['a.rb']);
    const pipeline = branch.run([RED, NO_ROOM]);
    await stage.settle();
    await startBot(stage, OPEN);

    expect(stage.tracker.issues).toMatchObject([
      {
        type: 'incident',
        labels: ['master:broken'],
        title: expect.stringMatching(
          /^`.+` fails in `rspec` \(and 1 more job fails\): `main` is broken in `acme\/app`$/,
        ),
      },
    ]);
    const [incident] = stage.tracker.issues;
    expect(withoutMarker(incident.description)).toContain(
      `## [acme/app](${stage.project.url}) pipeline [#${pipeline.id}](${pipeline.url}) failed`,
    );
    expect(incident.description).toMatch(
      new RegExp(`${request.url}.*\\*\\*Failed jobs \\(2\\):\\*\\*.*How to close this incident`, 's'),
    );
    expect(threadOf(stage, incident)).toContain('`rspec_failure`');
  });

  it('waits for retries, and passes over other sources, other branches and what is fixed or covered already', async () => {
    const stage = await emptyStage();
    const branch = branchOf(stage);
    branch.run([RED]);
    branch.run();
    const covered = stage.openIncident(branch.run([NO_ROOM]));
    await startBot(stage, OPEN);
    branch.run([RED], { source: 'schedule' });
    branch.run([RED], { ref: 'feature' });
    stage.gitlab.webhooks.dropping = true;
    const retry = stage.gitlab.pipelines.retry(branch.run([RED]).jobs[0], { status: 'running' });
    stage.gitlab.webhooks.dropping = false;
    await stage.sweep();
    expect(stage.tracker.issues.map(({ iid }) => iid)).toEqual([covered.iid]);

    stage.gitlab.pipelines.update(retry, { ...RED, status: 'failed' });
    await stage.settle();
    expect(stage.tracker.issues).toHaveLength(2);
  });

  it('adds failures to the open incident while the branch stays red or the same failure recurs', async () => {
    const { stage, branch } = await greenBranch(OPEN);
    const incidentsAfter = async (...pipelines) => {
      for (const [jobs, fields] of pipelines) {
        branch.run(jobs, fields);
        await stage.settle();
      }
      return stage.tracker.issues.length;
    };
    const allGreen = [[GREEN, { ...NO_ROOM, status: 'success' }]];

    expect(await incidentsAfter([[RED]], [[LINT], { source: 'schedule' }], [[GREEN, NO_ROOM]])).toBe(1);
    expect(threadOf(stage, stage.tracker.issues[0])).toMatch(/`disk_full`.*`rspec_failure`/s);
    expect(await incidentsAfter(allGreen, [[RED]])).toBe(1);
    expect(await incidentsAfter(allGreen, [[{ name: 'lint', failureReason: 'runner_system_failure' }]])).toBe(2);
  });
});

describe('applying the label', () => {
  it('happens at high confidence, is explained, and is not repeated after a person removed it', async () => {
    const { stage, branch, tracker } = await greenBranch({ automation: { label: true } });
    const [sure, unsure] = [(await branch.breaks([NO_ROOM])).incident, (await branch.breaks()).incident];
    expect([sure.labels, unsure.labels]).toEqual([['master:broken', `${RCA}infrastructure`], ['master:broken']]);

    tracker.unlabel(sure, stage.oncall, `${RCA}infrastructure`);
    await stage.advance(MINUTE);
    expect(sure.labels).toEqual(['master:broken']);
    expect(repliesOn(stage, sure)).toEqual([expect.stringContaining('`automation.label` is on')]);
  });

  it("never overrides a person's choice", async () => {
    const { stage, branch } = await greenBranch({ automation: { label: true } });
    const incident = stage.openIncident(branch.run([NO_ROOM]), { labels: ['master:broken', `${RCA}caching`] });
    await stage.advance(MINUTE);

    expect(incident.labels).toEqual(['master:broken', `${RCA}caching`]);
  });
});

describe('retrying and closing', () => {
  const AUTOMATIC = { automation: { retry: true, close: true } };

  it('retries transient failures once, and closes when that passes and a label is there', async () => {
    const { stage, branch, tracker } = await greenBranch(AUTOMATIC);
    const { incident } = await branch.breaks([NO_ROOM]);
    expect(retries(stage)).toBe(1);
    stage.gitlab.pipelines.update(newestJob(stage), { status: 'success' });
    await stage.settle();
    expect(incident.closed).toBeNull();

    tracker.label(incident, stage.oncall, `${RCA}infrastructure`);
    await stage.settle();
    expect(incident.closed.by).toBe(stage.bot);
    expect(repliesOn(stage, incident).join('\n')).toMatch(
      /I retried 1 job\..*passed again, on retry.*so I have closed it/s,
    );

    tracker.reopen(incident, stage.oncall);
    await stage.advance(HOUR);
    expect(incident.closed).toBeNull();
  });

  it('does not retry a second time, beside a lasting failure, or a deployment', async () => {
    const { stage, branch } = await greenBranch(AUTOMATIC);
    await branch.breaks([NO_ROOM]);
    stage.gitlab.pipelines.update(newestJob(stage), { status: 'failed', log: FULL_DISK });
    await branch.breaks([NO_ROOM, RED]);
    await branch.breaks([{ ...NO_ROOM, name: 'deploy' }]);
    await startBot(stage, AUTOMATIC);

    expect(retries(stage)).toBe(1);
  });
});

describe('a command in a comment', () => {
  it("retries this incident's jobs, once per comment", async () => {
    const { stage, branch, tracker } = await greenBranch();
    await branch.breaks([NO_ROOM]);
    const { incident } = await branch.breaks([RED, { ...NO_ROOM, allowFailure: true }]);
    tracker.comment(incident, stage.oncall, '@rca-bot retry please');
    await stage.settle();
    stage.gitlab.pipelines.update(newestJob(stage), { ...RED, status: 'failed' });
    await startBot(stage);

    expect(retries(stage)).toBe(1);
    expect(repliesOn(stage, incident)).toEqual(['@oncall I retried 1 job.']);
  });

  it.each([
    ['a Reporter', { tracker: 20, project: 40 }, ['@oncall `retry` needs the Developer role.']],
    [
      'a Developer of the tracker alone',
      { tracker: 30, project: 20 },
      ['@oncall I found no failed job of this incident that you may retry.'],
    ],
    ['somebody who is no member', { tracker: 0, project: 0 }, []],
  ])('retries nothing for %s', async (_, roles, replies) => {
    const { stage, branch, tracker } = await greenBranch();
    for (const [project, role] of Object.entries(roles)) stage[project].roles.set(stage.oncall.id, role);
    const { incident } = await branch.breaks();
    tracker.comment(incident, stage.oncall, '@rca-bot retry');
    await stage.settle();

    expect([retries(stage), repliesOn(stage, incident)]).toEqual([0, replies]);
  });

  it('is ignored after an hour, or in the middle of a comment', async () => {
    const { stage, branch, tracker } = await greenBranch();
    const { incident } = await branch.breaks();
    await stage.stopBot();
    tracker.comment(incident, stage.oncall, '@rca-bot retry');
    stage.clock.now += 61 * MINUTE;
    tracker.comment(incident, stage.oncall, 'Should I say @rca-bot retry?');
    await startBot(stage);

    expect([retries(stage), repliesOn(stage, incident)]).toEqual([0, []]);
  });

  it('has the logs read again under the current rules, and is not taken for findings', async () => {
    const { stage, branch, tracker } = await greenBranch();
    stage.tracker.roles.set(stage.oncall.id, 20);
    const { incident } = await branch.breaks([NO_ROOM]);
    tracker.label(incident, stage.oncall, `${RCA}caching`);
    await startBot(stage, { rules: { override: { disk_full: { description: 'Somebody filled the disk.' } } } });
    expect(threadOf(stage, incident)).not.toContain('Somebody');

    tracker.comment(incident, stage.oncall, '@rca-bot reanalyze', { in: discussionOf(incident) });
    await stage.settle();
    expect(threadOf(stage, incident)).toContain('Somebody filled the disk.');
    expect(discussionOf(incident).resolved).toBe(false);
  });
});
