import { describe, expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { withMarker, withoutMarker } from '../../src/markdown/marker.js';
import { MINUTE } from '../../src/model/time.js';
import { brokenBranch, busyBranch, NO_RUNNER, OPEN, ORDER, specs, USER } from '../support/busy-branch.js';
import { runCli } from '../support/cli.js';
import { throughServeAndSweep } from '../support/modes.js';
import { runningStage, startBot } from '../support/stage.js';

const NOTES = { mergeRequestNotes: { enabled: true } };
const REBASE = '@oncall What failed here because of `main` is fixed there. **You can rebase now.**';
const OTHERWISE = { ...USER, message: 'ArgumentError: wrong number of arguments' };
const GENERIC = { name: 'rspec', log: failedTrace('./check.sh', 'make: *** [check] Error 1') };

const answered = (command, status) => ({
  name: 'smoke',
  log: failedTrace(command, `curl: (22) The requested URL returned error: ${status}`),
});
const notesOn = (request) => (request.notes ?? []).map(({ body }) => withoutMarker(body).replace(/\(http[^)]+\)/g, ''));

async function bystander(stage, jobs, title = 'Something else') {
  const request = stage.gitlab.repositories.open(stage.project, { title, author: stage.oncall, files: ['docs/a.md'] });
  await retest(stage, request, jobs);
  return request;
}

async function retest(stage, request, jobs) {
  stage.clock.now += MINUTE;
  stage.gitlab.repositories.test(request, jobs, 'merge');
  await stage.settle();
}

throughServeAndSweep("a bystander's merge request", (start) => {
  it('gets one note, which links the incident and follows what happens', async () => {
    const { stage, branch, culprit } = await brokenBranch(start, NOTES);
    const request = await bystander(stage, [specs(USER)]);
    expect(notesOn(request)).toEqual([
      expect.stringMatching(/^\*\*This is not your fault.*fails the same way on `main`.*\[`acme\/incidents#1`\]/s),
    ]);

    branch.revert(culprit);
    await branch.ran([specs()]);
    expect(notesOn(request)).toEqual([expect.stringContaining('fixed on `main`; rebase'), REBASE]);

    await retest(stage, request, [specs(USER)]);
    expect(notesOn(request)).toEqual([expect.stringMatching(/^\*\*This one is yours/), REBASE]);

    await retest(stage, request, [specs()]);
    await startBot(stage, { ...OPEN, ...NOTES });
    expect(notesOn(request)).toEqual([expect.stringContaining('has none of the failures'), REBASE]);
  });

  it('is told to rebase once, though the edit fails, the database is lost and the branch breaks again', async () => {
    const { stage, branch } = await brokenBranch(start, NOTES);
    const request = await bystander(stage, [specs(USER)]);
    stage.gitlab.faults.push({ method: 'PUT', path: /merge_requests/, status: 503 });
    branch.push();
    await branch.ran([specs()]);
    expect(notesOn(request)).toEqual([expect.stringContaining('when to rebase'), REBASE]);

    stage.gitlab.faults.length = 0;
    await startBot(stage, { ...OPEN, ...NOTES });
    expect(notesOn(request)).toEqual([expect.stringContaining('; rebase'), REBASE]);

    for (const failing of [[USER], []]) {
      branch.push();
      await branch.ran([specs(...failing)]);
    }
    expect(notesOn(request)).toEqual([expect.stringContaining('; rebase'), REBASE]);
  });

  it('is told once the branch turns out to fail the same way', async () => {
    const stage = await start({ ...OPEN, ...NOTES });
    const branch = busyBranch(stage);
    branch.land(USER);
    const slow = branch.run([{ name: 'rspec', status: 'running' }]);
    const request = await bystander(stage, [specs(USER)]);
    expect(notesOn(request)).toEqual([]);

    stage.gitlab.pipelines.update(slow.jobs[0], specs(USER));
    await stage.settle();
    expect(notesOn(request)).toEqual([expect.stringContaining('acme/incidents#1')]);
  });

  it('is told of a runner or a remote server that failed', async () => {
    const stage = await start(NOTES);
    busyBranch(stage);

    for (const job of [NO_RUNNER, answered('curl -f https://files.example.com/a', 500)])
      expect(notesOn(await bystander(stage, [job]))).toEqual([expect.stringContaining('Retry the job')]);
  });

  it('is told that it may be a known flake, but only with its usual error', async () => {
    const stage = await start(NOTES);
    const branch = busyBranch(stage);
    for (let count = 0; count < 2; count++) stage.gitlab.pipelines.retry(branch.run([specs(USER)]).jobs[0], specs());
    branch.push();
    await stage.settle();

    expect(notesOn(await bystander(stage, [specs(USER)]))).toEqual([
      expect.stringMatching(/This may not be yours.*known flaky test.*a real break would look the same/s),
    ]);
    expect(notesOn(await bystander(stage, [suiteJob('rspec', [OTHERWISE], [OTHERWISE])]))).toEqual([]);
  });
});

it('the promise in a released note is kept, though its marker does not record it', async () => {
  const { stage, branch } = await brokenBranch(runningStage, NOTES);
  const request = await bystander(stage, [specs(USER)]);
  request.notes[0].body = withMarker('merge-request-note', {}, withoutMarker(request.notes[0].body));
  branch.push();
  await branch.ran([specs()]);

  expect(notesOn(request)).toEqual([expect.stringContaining('; rebase'), REBASE]);
});

it('an author who waits is told when the failure turns out to be a flake, and is not blamed for it', async () => {
  const { stage, branch } = await brokenBranch(runningStage, { ...NOTES, history: {} });
  const request = await bystander(stage, [specs(USER)]);
  await branch.ran([specs()]);

  expect(notesOn(request)).toEqual([
    expect.stringMatching(/^\*\*This may not be yours.*Retry the job\.$/s),
    expect.stringMatching(/^@oncall .*not wait/),
  ]);
});

describe('no excuse is made', () => {
  it.each([
    ['by default', {}, [specs(USER)]],
    ['in quiet mode', { ...NOTES, quiet: true }, [specs(USER)]],
    ['for another test', NOTES, [specs(ORDER)]],
    ['for the same test with another error', NOTES, [suiteJob('rspec', [OTHERWISE], [OTHERWISE])]],
    ['for a job that timed out', NOTES, [{ name: 'rspec', failureReason: 'job_execution_timeout' }]],
    ["for an error of the job's own server", NOTES, [answered('curl -f http://localhost:3000/health', 503)]],
    ['for a 500 from a server without a name', NOTES, [answered('./smoke.sh', 500)]],
    ['for a reland of the culprit', NOTES, [specs(USER)], 'Reapply "Rework user"'],
  ])('%s', async (_, settings, jobs, title) => {
    const { stage } = await brokenBranch(runningStage, settings);

    expect(notesOn(await bystander(stage, jobs, title))).toEqual([]);
  });

  it("for a reland under another title, while the revert's pipeline is still running", async () => {
    const { stage, branch, culprit } = await brokenBranch(runningStage, NOTES);
    branch.revert(culprit);
    branch.run([{ name: 'rspec', status: 'running' }]);

    expect(notesOn(await bystander(stage, [specs(USER)], 'Second try'))).toEqual([]);
  });

  it('for a merge request that branched off before the culprit', async () => {
    const stage = await runningStage({ ...OPEN, ...NOTES });
    const branch = busyBranch(stage);
    const request = stage.gitlab.repositories.open(stage.project, { title: 'Early', author: stage.oncall, files: [] });
    branch.land(USER);
    branch.run([specs(USER)]);
    stage.gitlab.repositories.test(request, [specs(USER)], 'head');
    await stage.settle();

    expect(notesOn(request)).toEqual([]);
  });

  it('by a generic line', async () => {
    const stage = await runningStage({ ...OPEN, ...NOTES });
    const branch = busyBranch(stage);
    branch.push();
    await branch.ran([GENERIC]);

    expect(notesOn(await bystander(stage, [GENERIC]))).toEqual([]);
  });
});

it('a failure of its own leads the note, and `explain` gives each origin', async () => {
  const { stage } = await brokenBranch(runningStage, NOTES);
  const request = await bystander(stage, [specs(USER, ORDER), NO_RUNNER]);
  const { stdout } = await runCli(['explain', '--json', request.pipelines[0].url], { env: stage.env });

  expect(notesOn(request)).toEqual([expect.stringMatching(/^\*\*This one is yours.*Order.*The rest.*User/s)]);
  expect(JSON.parse(stdout).breaks.map(({ origin, test }) => [origin, test?.split('::')[0]])).toEqual([
    ['own', 'order'],
    ['target_branch', 'user'],
    ['environment', undefined],
  ]);
});
