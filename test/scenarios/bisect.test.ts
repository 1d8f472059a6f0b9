import { describe, expect, it } from 'vitest';
import { createApp } from '../../src/app.js';
import { SUBJECTS } from '../../src/demo/sample-suite.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { checkBisect } from '../../src/features/check-bisect.js';
import { analyseAddress, explainResult } from '../../src/features/explain/explain.js';
import { scoreBreaks } from '../../src/features/replay/decide/score.js';
import { replay } from '../../src/features/replay/replay.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/model/time.js';
import { busyBranch, chatServer, incidentsOn, OPEN, ORDER, specs, tell, USER } from '../support/busy-branch.js';
import { throughServeAndSweep } from '../support/modes.js';
import { CI_FILE, contains, finish, probeBranches, probesOn } from '../support/probes.js';
import { sharedAnalyzer } from '../support/shared-analyzer.js';
import { markerOf, repliesOn, runningStage, startBot, threadOf } from '../support/stage.js';

const BISECT = { ...OPEN, bisect: { jobs: ['rspec'] } };
const COMPILE = { name: 'compile', stage: 'build', status: 'success' };

/** Six changes that nothing ties to the failure, of which the fourth broke it. */
async function unclearBreak(
  start = runningStage,
  settings = {},
  { env = {}, ciFile = CI_FILE, revertsCulprit = false } = {},
) {
  const stage = await start({ ...BISECT, ...settings }, env);
  const branch = busyBranch(stage);
  stage.project.head.ciFile = ciFile;
  const { repositories } = stage.gitlab;
  const changes = [1, 2, 3, 4, 5, 6].map((number) => {
    const fields = { title: `Step ${number}`, author: stage.oncall, files: [`lib/part${number}.rb`] };
    const request = repositories.open(stage.project, fields);
    repositories.merge(request);
    return request;
  });
  if (revertsCulprit) repositories.revert(changes[3]);
  const failed = await branch.ran([COMPILE, specs(USER)]);
  const truth = (probe) => (contains(probe, changes[3].merged.mergeCommit) ? specs(USER) : specs());
  const running = () => probesOn(stage.gitlab).find(({ jobs }) => jobs.some(({ status }) => status === 'running'));

  /** Plays the runner until no probe is left, or for so many. */
  async function runProbes(rspecOn = truth, most = 20) {
    for (let count = 0; count < most && running(); count++) {
      finish(stage.gitlab, running(), rspecOn(running()));
      await stage.settle();
    }
  }
  const [incident] = incidentsOn(stage);
  const headline = () => threadOf(stage, incident).split('\n\n')[1];
  const lastReply = () => repliesOn(stage, incident).at(-1);
  return { stage, branch, changes, failed, incident, truth, running, runProbes, headline, lastReply };
}

async function explained(stage, address) {
  const { context } = stage.running.app;
  return explainResult(context, await analyseAddress(context, address));
}

async function replayed(stage) {
  const { breaks } = await replay(stage.running.app.context, stage.clock.now - DAY, { progress() {}, warn() {} });
  return scoreBreaks(breaks).suspects;
}

throughServeAndSweep('a bisection', (start) => {
  it('confirms the culprit with one reply and one chat message, and leaves nothing behind', async () => {
    const chat = await chatServer();
    const settings = {
      history: { enabled: true },
      openIncidents: { enabled: true, branches: ['*'], sources: ['push', 'api'] },
    };
    const { stage, changes, failed, incident, runProbes, headline } = await unclearBreak(start, settings, {
      env: { RCA_CHAT_WEBHOOK_URL: chat.url },
    });
    expect(headline()).toContain('No clear suspect among [6 changes](');
    expect(headline()).toContain('**Next: bisect** (`@rca-bot bisect`, about 7 runs of 5 min).');

    expect(await tell(stage, incident, 'bisect')).toBe('');
    await runProbes(undefined, 2);
    expect(headline()).toContain('**I am bisecting**: run 3, with 6 changes still in question.');
    await runProbes();

    const probes = probesOn(stage.gitlab);
    const lastOn = ({ merged }) =>
      probes.findLast(({ sha }) => stage.project.commits.get(sha).parents[0] === merged.mergeCommit).url;
    const proof = `The job [fails on that change](${lastOn(changes[3])}) and [passes on its parent](${lastOn(changes[2])}).`;
    expect(headline()).toContain(
      `Confirmed: [\`acme/app!4\`](${changes[3].url}) "Step 4" (by oncall). ${proof} **Next: revert it**`,
    );
    expect(repliesOn(stage, incident)).toEqual([expect.stringContaining(proof)]);
    expect(threadOf(stage, incident)).toContain('It was merged without a pipeline.');
    expect(chat.messages.map(({ text }) => text)).toEqual([
      expect.stringContaining('is broken'),
      expect.stringMatching(/Confirmed: .*acme\/app!4/),
    ]);
    expect(new Set(probes.flatMap(({ jobs }) => jobs.map(({ name }) => name)))).toEqual(new Set(['compile', 'rspec']));
    expect(probeBranches(stage.project)).toEqual([]);
    expect(incidentsOn(stage)).toEqual([incident]);
    const { pipelines } = stage.running.app.context.store;
    for (const { id } of probes)
      expect(await pipelines.updatedAt({ projectId: stage.project.id, pipelineId: id })).toBeFalsy();
    for (const address of [incident.url, failed.url])
      expect((await explained(stage, address)).suspects).toMatchObject([{ iid: 4, confirmed: true }]);
  });

  it('stops when the break is fixed', async () => {
    const { stage, branch, incident, running } = await unclearBreak(start);
    await tell(stage, incident, 'bisect');
    const probe = running();
    branch.push('lib/mend.rb');
    await branch.ran([COMPILE, specs()]);
    await stage.advance(MINUTE);

    expect(probesOn(stage.gitlab)).toEqual([probe]);
    expect(probe.jobs.map(({ status }) => status)).toEqual(['canceled', 'canceled']);
    expect(probeBranches(stage.project)).toEqual([]);
  });
});

describe('a bisection', () => {
  it('starts unasked, goes on with an empty database, and leads to a revert', async () => {
    const settings = { automation: { bisect: true, revert: true } };
    const { stage, incident, failed, runProbes, running, truth } = await unclearBreak(runningStage, settings);
    await runProbes(undefined, 3);
    await stage.stopBot();
    finish(stage.gitlab, running(), truth(running()));
    await startBot(stage, { ...BISECT, ...settings });
    await stage.sweep();
    await runProbes();

    const refs = probesOn(stage.gitlab).map(({ ref }) => ref);
    expect(new Set(refs).size).toBe(refs.length);
    expect(repliesOn(stage, incident)).toEqual([
      expect.stringContaining('**Confirmed: [`acme/app!4`]'),
      expect.stringContaining('which reverts [`acme/app!4`]'),
    ]);
    expect(await replayed(stage)).toMatchObject({
      right: 0,
      total: 1,
      misses: [{ reverted: { reference: 'acme/app!4' } }],
    });
    await stage.running.app.context.store.investigations.replace([{ id: markerOf(incident).breaks[0].id }], []);
    expect((await explained(stage, failed.url)).suspects).toMatchObject([{ iid: 4, confirmed: true }]);
  });

  it('says that no change did it when the last good commit fails alike', async () => {
    const { stage, incident, runProbes, headline, lastReply } = await unclearBreak();
    await tell(stage, incident, 'bisect');
    await runProbes(() => specs(USER));

    expect(headline()).toContain('No change did this: the last good commit now [fails in the same way]');
    expect(lastReply()).toContain('**No change did this**');
    expect(threadOf(stage, incident)).not.toContain('acme/app!');
    expect(await explained(stage, incident.url)).toMatchObject({ rootCause: 'unknown', confidence: 'low' });
  });

  it('clears no change if the job tests what an earlier job has deployed', async () => {
    const ciFile = CI_FILE.replace('script: [make],', 'script: [make], environment: staging,');
    const { stage, incident, runProbes, lastReply } = await unclearBreak(runningStage, {}, { ciFile });
    await tell(stage, incident, 'bisect');
    await runProbes(() => specs(USER));

    expect(lastReply()).toContain('but that clears no change. My runs left out `compile`');
    expect(threadOf(stage, incident)).not.toContain('No change did this');
    expect(threadOf(stage, incident)).toContain('acme/app!4');
  });

  const failsOtherwise = () => {
    const subject = { ...USER, message: 'KeyError: key not found: "TOKEN"' };
    return suiteJob('rspec', [subject], [subject]);
  };
  it.each([
    ['the failing commit passes', () => specs(), 'The failure is flaky, or it needs the real branch'],
    ['the test fails with another error', failsOtherwise, 'does not fail in the same way'],
  ])('blames and excuses nobody when %s', async (_, rspecOn, said) => {
    const { stage, incident, runProbes, headline, lastReply } = await unclearBreak();
    await tell(stage, incident, 'bisect');
    await runProbes(rspecOn);

    expect(lastReply()).toContain(said);
    expect(headline()).toMatch(/\. \*\*Next: check the changes/);
    expect(probeBranches(stage.project)).toEqual([]);
  });

  it('does not count a pass without the test, and does count the pass of the test beside another failure', async () => {
    const { stage, changes, incident, runProbes, truth, lastReply } = await unclearBreak();
    const has = (probe, index) => contains(probe, changes[index].merged.mergeCommit);
    await tell(stage, incident, 'bisect');
    await runProbes((probe) => {
      if (has(probe, 2) && !has(probe, 3)) return suiteJob('rspec', SUBJECTS.slice(1), []);
      return has(probe, 3) ? truth(probe) : specs(ORDER);
    });

    expect(lastReply()).toMatch(/I could not confirm a culprit.*Still in question: \[2 changes\]/);
  });

  it('stops at the limit for a day, and goes on from there when it is asked again', async () => {
    const settings = { bisect: { jobs: ['rspec'], maxRunsPerDay: 5 } };
    const { stage, incident, runProbes, lastReply } = await unclearBreak(runningStage, settings);
    await tell(stage, incident, 'bisect');
    expect(await tell(stage, incident, 'bisect')).toContain('I am bisecting already.');
    await runProbes();
    expect(lastReply()).toContain('`bisect.maxRunsPerDay`');
    expect(probesOn(stage.gitlab)).toHaveLength(5);

    await stage.advance(DAY + MINUTE);
    await tell(stage, incident, 'bisect');
    await runProbes();
    expect(lastReply()).toContain('**Confirmed: [`acme/app!4`]');
  });

  it('stops at the limit for a break, however often it is asked', async () => {
    const settings = { bisect: { jobs: ['rspec'], maxRunsPerBreak: 4 } };
    const { stage, incident, runProbes } = await unclearBreak(runningStage, settings);
    await tell(stage, incident, 'bisect');
    await runProbes();

    expect(await tell(stage, incident, 'bisect')).toContain('`bisect.maxRunsPerBreak`');
    expect(probesOn(stage.gitlab)).toHaveLength(4);
  });

  it('names the likely change, and confirms nothing, when the limit comes first', async () => {
    const settings = { bisect: { jobs: ['rspec'], maxRunsPerBreak: 6 } };
    const { stage, incident, runProbes, headline } = await unclearBreak(runningStage, settings);
    await tell(stage, incident, 'bisect');
    await runProbes();

    expect(repliesOn(stage, incident)).toEqual([expect.stringContaining('Likely, but not confirmed: [`acme/app!4`]')]);
    expect(headline()).not.toContain('Confirmed');
  });

  it('gives up on a run that no runner takes, and clears up after an incident that is deleted', async () => {
    const { stage, incident } = await unclearBreak();
    await tell(stage, incident, 'bisect');
    await stage.advance(7 * HOUR);
    expect(repliesOn(stage, incident)).toContainEqual(expect.stringContaining('had not finished after 6 hours'));

    await tell(stage, incident, 'bisect');
    expect(probeBranches(stage.project)).toHaveLength(1);
    stage.tracker.issues.length = 0;
    await stage.advance(7 * HOUR);
    await stage.sweep();
    expect(probeBranches(stage.project)).toEqual([]);
  });

  it('starts one pipeline for a run, though the answer to its start is lost', async () => {
    const { stage, incident } = await unclearBreak();
    stage.gitlab.faults.push({ method: 'POST', path: /\/pipeline$/, status: 502, landed: true, times: 1 });
    await tell(stage, incident, 'bisect');
    await stage.advance(2 * MINUTE);

    expect(probesOn(stage.gitlab)).toHaveLength(1);
  });

  it('waits with its answer while GitLab fails to say who may read it', async () => {
    const chat = await chatServer();
    const env = { RCA_CHAT_WEBHOOK_URL: chat.url };
    const { stage, incident, runProbes, lastReply } = await unclearBreak(runningStage, {}, { env });
    await tell(stage, incident, 'bisect');
    stage.gitlab.faults.push({ method: 'GET', path: /members\/all\?/, status: 502, times: 9999 });
    await stage.advance(2 * MINUTE);
    await runProbes();
    expect({ reply: lastReply(), messages: chat.messages.length }).toEqual({ reply: undefined, messages: 1 });

    stage.gitlab.faults.length = 0;
    await stage.advance(10 * MINUTE);
    expect(lastReply()).toContain('**Confirmed: [`acme/app!4`]');
    expect(chat.messages.at(-1).text).toContain('Confirmed: ');
  });

  it('only reports its first run in a dry run', async () => {
    const { stage, incident } = await unclearBreak();
    const { environment, context } = stage.running.app;
    await stage.stopBot();
    stage.gitlab.tracker.comment(incident, stage.oncall, '@rca-bot bisect');
    const reported = [];
    const { config, scheme, now, log } = context;
    const options = { environment, config, scheme, now, log, createAnalyzer: sharedAnalyzer };
    const app = await createApp({ ...options, dryRun: true, report: (text) => reported.push(text) });
    const from = stage.gitlab.requests.length;
    await app.context.store.queue.enqueue(
      { kind: 'incident', projectId: stage.tracker.id, iid: incident.iid },
      'prompt',
    );
    await app.worker.drain(['incident']);
    await app.close();

    expect(reported.at(-1)).toMatch(/^Would ask for a run of rspec, compile on \w{8}/);
    expect(stage.gitlab.requests.slice(from).filter(({ method }) => method !== 'GET')).toEqual([]);
  });
});

describe('a request to bisect', () => {
  const protect = (name) => (stage) =>
    stage.gitlab.world.protections.push({ project: stage.project, kind: 'branch', name, allowed: [40] });
  const refuse = (path, status) => (stage) => stage.gitlab.faults.push({ method: 'GET', path, status, times: 99 });
  it.each([
    [
      'from a Reporter of the project',
      [(stage) => stage.project.roles.set(stage.oncall.id, 20)],
      'needs the Developer role in the project',
    ],
    [
      'with a token that may not push',
      [(stage) => stage.project.roles.set(stage.bot.id, 20)],
      'It needs the Developer role',
    ],
    ['under a protected pattern', [protect('rca-*')], 'would be protected (`rca-*`)'],
    [
      'under a pattern that the token may not list',
      [protect('*'), refuse(/protected_branches/, 403)],
      'would be protected',
    ],
    [
      'against a push rule',
      [(stage) => Object.assign(stage.project, { pushRules: { branchName: /^fix/ } })],
      'set `bisect.branchPrefix`',
    ],
    [
      'where a policy adds a job',
      [(stage) => Object.assign(stage.project, { policyJobs: ['scan'] })],
      '`scan` would run too',
    ],
    ['without the lint API', [refuse(/ci\/lint/, 404)], 'no valid CI configuration'],
  ])('%s starts nothing', async (_, circumstances, said) => {
    const { stage, incident } = await unclearBreak();
    for (const arrange of circumstances) arrange(stage);
    await tell(stage, incident, 'bisect');
    await stage.advance(10 * SECOND);

    expect(repliesOn(stage, incident)).toEqual([expect.stringContaining(said)]);
    expect(probesOn(stage.gitlab)).toEqual([]);
    expect(probeBranches(stage.project)).toEqual([]);
  });

  it('says what to add when nothing is configured, and how to do it by hand', async () => {
    const ciFile = `rspec: { script: ["bundle exec rspec -e 'a $(b) @all'"] }`;
    const { stage, incident, failed, changes } = await unclearBreak(runningStage, { bisect: {} }, { ciFile });
    const reply = await tell(stage, incident, 'bisect');

    expect(reply).toContain('add it to my configuration: `bisect: { jobs: ["rspec"] }`.');
    expect(reply).toContain(
      `\n\`\`\`text\ngit bisect start --first-parent ${failed.sha} ${changes[0].base.sha} && git bisect run sh -ec 'bundle exec rspec -e '\\''a $(b) @all'\\'''\n\`\`\``,
    );
  });

  it('names no job, script or change to readers who may not read the project', async () => {
    const { stage, incident, runProbes, lastReply } = await unclearBreak();
    stage.tracker.visibility = 'public';
    await stage.advance(2 * MINUTE);
    await tell(stage, incident, 'bisect');
    await runProbes();

    expect(lastReply()).toContain('**Confirmed**');
    expect(stage.said(incident).join()).not.toMatch(/Step 4|acme\/app!4|`rspec`\]/);
  });
});

describe('`blame !N`', () => {
  it('names the culprit until a person takes that back, counts in the score, and opens no revert', async () => {
    const { stage, branch, incident, headline } = await unclearBreak(runningStage, { automation: { revert: true } });
    await branch.ran([COMPILE, specs(USER)]);

    expect(await tell(stage, incident, 'blame !99')).toContain('`!99` is not among the changes');
    expect(await tell(stage, incident, 'blame !2')).toBe(
      '@oncall I have recorded [`acme/app!2`] as the culprit. The analysis above is up to date.',
    );
    expect(headline()).toMatch(/According to oncall, the culprit is \[`acme\/app!2`\]/);
    expect((await explained(stage, incident.url)).suspects).toMatchObject([{ iid: 2, confirmed: false }]);
    expect(await replayed(stage)).toMatchObject({ right: 0, total: 1 });

    await tell(stage, incident, 'blame !6');
    expect(threadOf(stage, incident)).toContain('It was merged without a pipeline.');
    expect(await replayed(stage)).toMatchObject({ right: 1, total: 1 });
    await tell(stage, incident, 'not !6');
    expect(headline()).not.toContain('acme/app!6');
  });

  it("counts in the summary's score after a fix forward", async () => {
    const settings = { history: { enabled: true }, summary: { enabled: true } };
    const { stage, branch, incident } = await unclearBreak(runningStage, settings);
    branch.push('lib/mend.rb');
    await branch.ran([COMPILE, specs()]);
    await tell(stage, incident, 'blame !6');
    await stage.advance(6 * DAY);
    await stage.sweep();

    expect(stage.tracker.issues.at(-1).description).toContain('My first suspect was the culprit 1 of 1 times at low');
  });
});

it('doctor says what a probe would run, and which listed jobs cannot be', async () => {
  const { stage } = await unclearBreak(runningStage, { bisect: { jobs: ['rspec', 'ship', 'rpsec'] } });

  expect(await checkBisect(stage.running.app.context)).toMatchObject([
    { status: 'ok', finding: 'A probe of rspec in acme/app runs rspec, compile.' },
    { status: 'warning', finding: expect.stringContaining('`ship` has `environment`') },
    { status: 'warning', finding: expect.stringContaining('no job rpsec') },
  ]);
});

it('confirms no change that was reverted before the failing commit', async () => {
  const { stage, incident, runProbes, headline, lastReply } = await unclearBreak(
    runningStage,
    {},
    { revertsCulprit: true },
  );
  await tell(stage, incident, 'bisect');
  await runProbes();

  expect(lastReply()).toContain('but that was reverted before the failing commit');
  expect(headline()).not.toContain('Confirmed');
});
