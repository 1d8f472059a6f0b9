import { describe, expect, it } from 'vitest';
import { withoutMarker } from '../../src/markdown/marker.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { queueScheduledWork } from '../../src/server/schedules.js';
import {
  brokenBranch,
  busyBranch,
  incidentsOn,
  LINT,
  OPEN,
  ORDER,
  paragraphsOf,
  specs,
  tell,
  USER,
} from '../support/busy-branch.js';
import { guessIn, RCA, repliesOn, runningStage, startBot, threadOf } from '../support/stage.js';

const ESCALATES = { escalation: [{ afterMinutes: 30, mention: ['boss'] }] };
const SCANNER = { name: 'scanner', external: { targetUrl: 'https://scan.example.com/7', description: 'Gate failed' } };
const headline = (stage) => paragraphsOf(stage, incidentsOn(stage)[0])[0];
const replies = (stage) => repliesOn(stage, incidentsOn(stage)[0]).join('\n');

async function green(settings = {}) {
  const stage = await runningStage({ ...OPEN, ...settings });
  const { repositories } = stage.gitlab;
  const open = (fields) => repositories.open(stage.project, { title: 'Tidy up', author: stage.oncall, ...fields });
  const editCi = (added) => {
    const request = open({
      files: ['.gitlab-ci.yml'],
      diffs: { '.gitlab-ci.yml': { diff: `@@ -1,0 +1,1 @@\n+${added}\n` } },
    });
    repositories.merge(request);
    return request;
  };
  return { stage, branch: busyBranch(stage), open, editCi };
}

async function sweepAfter(stage, time) {
  stage.clock.now += time;
  await queueScheduledWork(stage.running.app.context);
  await stage.settle();
}

describe('a branch is red', () => {
  it('when its configuration is rejected, until that is reverted', async () => {
    const { stage, branch, editCi } = await green();
    const culprit = editCi('  scrpt: make');
    await branch.ran([], { yamlErrors: 'jobs:build config contains unknown keys: scrpt' });
    const [incident] = incidentsOn(stage);
    expect(headline(stage)).toMatch(/`CI configuration` fails on `main`.*unknown keys: scrpt.*Most likely.*!1/);
    expect(guessIn(threadOf(stage, incident))).toBe(`${RCA}ci_config`);
    expect(await tell(stage, incident, 'revert')).toContain('!2');

    branch.revert(culprit);
    await branch.ran([specs(), LINT]);
    expect(headline(stage)).toMatch(/failed on `main`.*revert/i);
  });

  it('when a commit status fails, until the pipeline is green', async () => {
    const { stage, branch } = await green();
    const external = { targetUrl: 'https://scan.example.com/report?id=7', description: 'Quality gate failed' };
    branch.push();
    const { jobs } = await branch.ran([LINT, { name: 'scanner', external }]);
    expect(headline(stage)).toMatch(/`scanner` fails on `main`.*Quality gate failed/);
    expect(threadOf(stage, incidentsOn(stage)[0])).toContain(`(${external.targetUrl})`);

    stage.gitlab.pipelines.retry(jobs[1], { status: 'success', external });
    await stage.settle();
    expect(headline(stage)).toContain('`scanner` failed on `main`');
  });

  it.each([
    ['GitLab gives up', { failureReason: 'stuck_or_timeout_failure' }, 0],
    ['it has waited for 30 minutes', { status: 'pending' }, 31 * MINUTE],
  ])('when no runner has a tag and %s', async (_, state, wait) => {
    const { stage, branch, editCi } = await green();
    editCi('  tags: [linux, gpu]');
    await branch.ran([LINT, { name: 'rspec', tags: ['gpu'], ...state }]);
    expect(incidentsOn(stage)).toHaveLength(wait ? 0 : 1);
    await sweepAfter(stage, wait);

    expect(headline(stage)).toMatch(/No runner picked it up.*gpu.*Most likely.*!1.*added the tag `gpu`/);
    expect(threadOf(stage, incidentsOn(stage)[0])).not.toMatch(/probably pass|log is empty/);
  });

  it('no longer once a runner has taken the stuck job and it has passed', async () => {
    const { stage, branch } = await green();
    const { jobs } = await branch.ran([{ name: 'rspec', status: 'pending' }]);
    await sweepAfter(stage, 31 * MINUTE);
    stage.gitlab.pipelines.update(jobs[0], { status: 'success' });
    await stage.settle();

    expect(headline(stage)).toContain('`rspec` failed on `main`');
    expect(headline(stage)).not.toContain('on retry');
  });

  it('when a job fails before a delayed one', async () => {
    const { stage, branch } = await green();
    await branch.ran([specs(USER), { name: 'roll out', status: 'scheduled' }]);

    expect(headline(stage)).toContain('fails on `main`');
  });
});

describe.each(['manual', 'scheduled'])('where every pipeline ends as %s', (status) => {
  const deploy = { name: 'deploy', status };

  it('a rejected configuration is followed to its revert', async () => {
    const { stage, branch, editCi } = await green();
    const culprit = editCi('  scrpt: make');
    await branch.ran([], { yamlErrors: 'jobs:build config contains unknown keys: scrpt' });
    branch.revert(culprit);
    await branch.ran([LINT, deploy]);

    expect(headline(stage)).toMatch(/failed on `main`.*revert/i);
  });

  it('a commit status is followed from its failure to its pass', async () => {
    const { stage, branch } = await green();
    branch.push();
    await branch.ran([LINT, SCANNER, deploy]);
    expect(headline(stage)).toContain('`scanner` fails on `main`');

    branch.push();
    await branch.ran([LINT, { ...SCANNER, status: 'success' }, deploy]);
    expect(headline(stage)).toContain('`scanner` failed on `main`');
  });
});

it('does not excuse a merge request whose commit status fails beside an excused job', async () => {
  const { stage, branch, open } = await green({ mergeRequestNotes: { enabled: true } });
  branch.land(USER);
  await branch.ran([specs(USER)]);
  const request = open({ files: ['app/models/order.rb'] });
  stage.gitlab.repositories.test(request, [specs(USER), SCANNER], 'merge');
  await stage.settle();

  expect(withoutMarker(request.notes[0].body)).toMatch(/yours.*scanner.*fails the same way/s);
});

describe('a branch is not red', () => {
  it('when a pipeline fails that its trigger job does not wait for', async () => {
    const { stage, branch } = await green();
    const parent = branch.run([LINT]);
    stage.gitlab.pipelines.trigger(parent, { name: 'child', status: 'success' }, branch.run([specs(USER)]));
    await stage.settle();

    expect(incidentsOn(stage)).toEqual([]);
  });

  it.each(['security_orchestration_policy', 'a_source_of_the_future'])(
    'when a pipeline of %s fails',
    async (source) => {
      const { stage, branch } = await green({ history: { enabled: true } });
      await branch.ran([specs(USER)], { source });

      const stored = await stage.running.app.context.store.redSpans.stillRed({
        projectId: stage.project.id,
        ref: 'main',
      });
      expect(stored).toEqual([]);
    },
  );
});

describe.each(['kept', 'lost'])('a break is followed to its end, with the database %s,', (database) => {
  async function endsWell(stage, branch, fields = {}) {
    if (database === 'lost') stage.gitlab.webhooks.dropping = true;
    branch.push();
    stage.clock.now += 2 * MINUTE;
    await branch.ran([specs()], fields);
    if (database === 'lost') await startBot(stage, { ...OPEN, ...ESCALATES });
    await sweepAfter(stage, MINUTE);
    expect(headline(stage)).toContain('failed on');
    await stage.advance(HOUR);
    expect(replies(stage)).not.toContain('@boss');
  }

  it('when its pipeline is deleted', async () => {
    const { stage, branch } = await brokenBranch(runningStage, ESCALATES);
    stage.gitlab.pipelines.delete(stage.gitlab.world.pipelines.at(-1));
    await endsWell(stage, branch);
    expect(headline(stage)).toContain('Most likely [`acme/app!1`]');
  });

  it('when the default branch is renamed', async () => {
    const { stage, branch } = await brokenBranch(runningStage, ESCALATES);
    stage.project.defaultBranch = 'trunk';
    await endsWell(stage, branch, { ref: 'trunk' });
    expect(headline(stage)).toContain('Most likely [`acme/app!1`]');
  });
});

describe('two pipelines for one push', () => {
  function testTwice({ stage, branch }, request, onBranch, inRequest) {
    request.pipelines.push(branch.run(onBranch, { ref: 'topic-1', sha: request.commits[0].sha }));
    stage.gitlab.repositories.test(request, inRequest, 'merge');
    stage.clock.now += MINUTE;
  }

  it('both say what ran before the merge', async () => {
    const world = await green();
    const request = world.open({ files: ['app/models/user.rb'] });
    testTwice(world, request, [specs()], [LINT]);
    world.stage.gitlab.repositories.merge(request);
    await world.branch.ran([specs(USER)]);

    expect(headline(world.stage)).toContain('!1');
    expect(threadOf(world.stage, incidentsOn(world.stage)[0])).not.toContain('`rspec` did not run');
  });

  it("both count for the merge request's note", async () => {
    const world = await green({ mergeRequestNotes: { enabled: true } });
    world.branch.land(USER);
    await world.branch.ran([specs(USER)]);
    const request = world.open({ files: ['app/models/order.rb'] });
    testTwice(world, request, [{ ...specs(ORDER), name: 'more specs' }], [specs(USER)]);
    await world.stage.settle();

    expect(withoutMarker(request.notes[0].body)).toMatch(/yours.*order.*fails the same way/is);
  });
});

it("keeps a child's failed tests off the parent's job of the same name", async () => {
  const { stage, branch } = await green();
  const parent = branch.run([specs(USER)]);
  stage.gitlab.pipelines.trigger(parent, { name: 'child', status: 'success' }, branch.run([specs(ORDER)]));
  await stage.settle();

  expect(headline(stage)).toMatch(/^\*\*`[^`]*user[^`]*` fails on/i);
  expect(threadOf(stage, incidentsOn(stage)[0])).not.toContain(ORDER.example);
});
