import { describe, expect, it } from 'vitest';
import { SUBJECTS, sourceOf } from '../../src/demo/sample-suite.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import {
  brokenBranch,
  busyBranch,
  INVOICE,
  incidentsOn,
  OPEN,
  ORDER,
  paragraphsOf,
  specs,
  tell,
  USER,
} from '../support/busy-branch.js';
import { throughServeAndSweep } from '../support/modes.js';
import { repliesOn, runningStage } from '../support/stage.js';

const reverts = (stage) => stage.project.mergeRequests.filter(({ author }) => author === stage.bot);
const branches = (stage) => [...(stage.project.branches?.keys() ?? [])];

throughServeAndSweep('a revert', (start) => {
  it('is opened on request, once, on a branch of its own, and never merged', async () => {
    const { stage, incident } = await brokenBranch(start);
    const { head } = stage.project;

    expect(await tell(stage, incident, 'revert')).toBe(
      '@oncall I have opened [`acme/app!2`], which reverts [`acme/app!1`]. Please review and merge it.',
    );
    expect(await tell(stage, incident, 'revert !1')).toContain('[`acme/app!2`] already reverts');
    expect(reverts(stage)).toMatchObject([
      { title: 'Revert "Rework user"', sourceBranch: 'rca-bot/revert-1', merged: null },
    ]);
    expect(reverts(stage)[0].description).toMatch(
      new RegExp(`This reverts merge request !1.*User falls back.*${incident.url}`, 's'),
    );
    expect(paragraphsOf(stage, incident)[0]).toContain('**Next: merge its revert**');
    expect(stage.project.head).toBe(head);
  });

  it('is opened unasked only once the failure has repeated, and not again after a person closed it', async () => {
    const { stage, branch, incident } = await brokenBranch(start, { automation: { revert: true } });
    expect(reverts(stage)).toEqual([]);

    await branch.ran([specs(USER)]);
    expect(repliesOn(stage, incident)).toEqual([expect.stringContaining('`automation.revert` is on')]);
    reverts(stage)[0].closed = true;
    await stage.advance(HOUR);
    expect(reverts(stage)).toHaveLength(1);
  });
});

describe('a request to revert', () => {
  it('stays the next step when the incident is closed before it is merged', async () => {
    const { stage, incident } = await brokenBranch(runningStage);
    await tell(stage, incident, 'revert');
    stage.gitlab.tracker.close(incident, stage.oncall);
    await stage.advance(MINUTE);

    expect(paragraphsOf(stage, incident)[0]).toContain('**Next: merge its revert**');
  });

  it.each([
    [
      'a Reporter of the project',
      ({ stage }) => stage.project.roles.set(stage.oncall.id, 20),
      'revert',
      'needs the Developer role in the project',
    ],
    ['a change from after the range', ({ branch }) => branch.land(ORDER), 'revert !2', '`!2` is not among the changes'],
    ['a change that does not exist', () => {}, 'revert !99', '`!99` is not among the changes'],
    [
      'a conflict',
      ({ culprit }) => Object.assign(culprit.merged.mergeCommit, { conflicts: true }),
      'revert',
      'Run `git revert -m 1 ',
    ],
    [
      'a token that may not push',
      ({ stage }) => stage.project.roles.set(stage.bot.id, 20),
      'revert',
      'My token may not push',
    ],
    [
      'a token that may not open it',
      ({ stage }) => stage.gitlab.faults.push({ method: 'POST', path: /merge_requests$/, status: 403 }),
      'revert',
      'My token may not push',
    ],
    [
      'a revert that has been merged',
      ({ branch, culprit }) => branch.revert(culprit),
      'revert',
      '[`acme/app!2`] has reverted',
    ],
    ['a branch that is green', ({ branch }) => branch.run([specs()]), 'revert', 'nothing to revert'],
  ])('is answered, and leaves nothing behind, for %s', async (_, arrange, command, answer) => {
    const broken = await brokenBranch(runningStage);
    arrange(broken);

    expect(await tell(broken.stage, broken.incident, command)).toContain(answer);
    expect([reverts(broken.stage), branches(broken.stage)]).toEqual([[], []]);
  });

  it.each([
    [3, 'fast-forwarded as several commits'],
    [1, 'I have opened'],
  ])('of %i fast-forwarded commits', async (commits, answer) => {
    const stage = await runningStage(OPEN);
    const branch = busyBranch(stage);
    const { repositories } = stage.gitlab;
    repositories.merge(
      repositories.open(stage.project, { title: 'Rework', author: stage.oncall, files: [sourceOf(USER)], commits }),
      'fast-forward',
    );
    await branch.ran([specs(USER)]);

    expect(await tell(stage, incidentsOn(stage)[0], 'revert')).toContain(answer);
  });

  it('lists the candidates when none is likely enough, and then takes the one that is named', async () => {
    const stage = await runningStage(OPEN);
    const branch = busyBranch(stage);
    for (const subject of [ORDER, INVOICE]) branch.land(subject);
    await branch.ran([specs(USER)]);
    const [incident] = incidentsOn(stage);

    expect(await tell(stage, incident, 'revert')).toMatch(
      /no clear suspect.*- \[`acme\/app!\d`\].*- \[`acme\/app!\d`\]/s,
    );
    expect(await tell(stage, incident, 'revert !2')).toContain('which reverts [`acme/app!2`]');
  });

  it.each([/branches$/, /revert$/, /merge_requests$/, /notes$/])(
    'still gives one when the answer to %s is lost',
    async (path) => {
      const { stage, incident } = await brokenBranch(runningStage);
      stage.gitlab.faults.push({ method: 'POST', path, status: 502, landed: true, times: 1 });
      await tell(stage, incident, 'revert');
      await stage.advance(2 * MINUTE);

      expect(reverts(stage).map(({ commits }) => commits[0].parents[0])).toEqual([stage.project.head]);
      expect(repliesOn(stage, incident)).toEqual([expect.stringContaining('acme/app!2')]);
    },
  );
});

describe('automation.revert', () => {
  async function breakTwice(settings, titles) {
    const stage = await runningStage({ ...OPEN, ...settings });
    const branch = busyBranch(stage);
    for (const [index, title] of titles.entries()) {
      const subject = SUBJECTS[index];
      const job = (...failing) => [{ ...specs(...failing), name: subject.model }];
      branch.run(job());
      branch.land(subject, title);
      branch.run(job(subject));
      await branch.ran(job(subject));
    }
    return reverts(stage).length;
  }

  it.each([
    ['is off by default', {}, ['One'], 0],
    ['is off in quiet mode', { quiet: true, automation: { revert: true } }, ['One'], 0],
    ['never reverts a revert', { automation: { revert: true } }, ['Revert "One"'], 0],
    ['keeps to its daily cap', { automation: { revert: true, maxRevertsPerDay: 2 } }, ['One', 'Two', 'Three'], 2],
  ])('%s', async (_, settings, titles, count) => {
    expect(await breakTwice(settings, titles)).toBe(count);
  });

  it.each([
    ['caching', 0],
    ['code_change', 1],
  ])('after the label %s, opens %i', async (cause, count) => {
    const stage = await runningStage({ automation: { revert: true } });
    const branch = busyBranch(stage);
    branch.land(USER);
    branch.run([specs(USER)]);
    const incident = stage.openIncident(branch.run([specs(USER)]));
    stage.gitlab.tracker.label(incident, stage.oncall, `master_broken::rca::${cause}`);
    await stage.settle();

    expect(reverts(stage)).toHaveLength(count);
  });

  it('needs high confidence', async () => {
    const stage = await runningStage({ ...OPEN, automation: { revert: true } });
    const branch = busyBranch(stage);
    const { repositories } = stage.gitlab;
    const diffs = { 'lib/names.rb': { diff: '@@ -1,0 +1 @@\n+say "back to the username"\n' } };
    repositories.merge(
      repositories.open(stage.project, { title: 'Names', author: stage.oncall, files: ['lib/names.rb'], diffs }),
    );
    branch.run([specs(USER)]);
    await branch.ran([specs(USER)]);

    expect(paragraphsOf(stage, incidentsOn(stage)[0])[0]).toContain('Most likely');
    expect(reverts(stage)).toEqual([]);
  });
});
