import { describe, expect, it } from 'vitest';
import { flakyTestsOf, readTestRuns } from '../../src/breaks/gather/test-runs.js';
import {
  asKnownFlake,
  evidenceOfChanges,
  mayBeFlake,
  runsOnTimeline,
  touchesFailure,
} from '../../src/breaks/timeline/flakes.js';
import { latestOf, streaksIn } from '../../src/breaks/timeline/streaks.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { withoutFixer } from '../../src/diagnosis/judge/flaky.js';
import { FLAKY_FOR, flakinessOf } from '../../src/history/records/flakiness.js';
import { reasonCluster } from '../../src/logs/reason-cluster.js';
import { testHashOf } from '../../src/model/test-identity.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { busyBranch, incidentsOn } from '../support/busy-branch.js';
import { FLAKY, flakyHistory, STEADY } from '../support/flaky-history.js';
import { runningStage } from '../support/stage.js';

const JOB = '1 rspec';
const VERDICT = { category: 'rspec', family: 'test', transient: false, confidence: 'high', cluster: null };
const HASHES = [FLAKY, STEADY].map(({ model }) => testHashOf(model));

function pipelineOf({ attempts }, id) {
  const at = id * HOUR;
  const isGreen = attempts.at(-1).length === 0;
  const failed = attempts
    .filter((failures) => failures.length > 0)
    .map((failures, index) => ({
      job: { id: 2 * id + index, pipelineId: id, name: 'rspec', finishedAt: at + (index + 1) * MINUTE },
      ...{ projectId: 1, verdict: VERDICT, partial: false },
      retry: index === attempts.length - 1 ? null : isGreen ? 'passed' : 'failed',
      failures: failures.map(({ subject: { model, message }, ...books }) => ({
        ...{ signature: model, test: { id: model, hash: testHashOf(model), inReport: true }, books },
        ...{ error: reasonCluster(message).id, line: message, file: `spec/models/${model}_spec.rb` },
      })),
    }));
  const passed = HASHES.filter((hash) => !attempts.at(-1).some(({ subject }) => testHashOf(subject.model) === hash));
  return {
    ...{ id, sha: `${id}`, source: 'push', createdAt: at, updatedAt: at, triggered: {} },
    passed: isGreen ? { [JOB]: at + 5 * MINUTE } : {},
    failed: failed.length > 0 ? { [JOB]: { attempts: failed, finished: true, tests: { ran: 2, passed } } } : {},
  };
}

/** What the rule makes of a history. Here a change is tied to a failure by its file's name alone. */
function judged({ commits }) {
  const pipelines = commits.map(pipelineOf);
  const timeline = { branch: { projectId: 1, ref: 'main' }, pipelines, streaks: streaksIn(pipelines) };
  const between = (from, to) =>
    commits.slice(from.id + 1, to.id + 1).map(({ file: path }) => ({ path, status: 'added', patch: '' }));
  const isTied = (streak, upTo) => touchesFailure(between(streak.start, upTo.pipeline), streak);
  const changesOf = (streak) => {
    const { start, first, fix } = streak;
    const last = latestOf(streak).pipeline;
    const ranges = {
      before: between(start, first.pipeline),
      during: between(first.pipeline, last),
      after: between(last, fix.pipeline),
    };
    return isTied(streak, first) ? {} : evidenceOfChanges(streak, ranges, '.gitlab-ci.yml');
  };
  const runs = Object.fromEntries(
    [FLAKY, STEADY].map(({ model }) => [model, runsOnTimeline(timeline, { projectId: 1, testId: model }, changesOf)]),
  );
  const looksLikeFlake = (streak) =>
    !isTied(streak, latestOf(streak)) && asKnownFlake(streak, (test) => runs[test]) !== null;
  const isSaidToBeFlake = (streak) => {
    const evidence = changesOf(streak);
    const isJudged = (mayBeFlake(streak) && evidence.across === 'harmless_change') || looksLikeFlake(streak);
    return isJudged && withoutFixer({ kind: 'change', ...evidence }).kind === 'flake';
  };
  const end = pipelines.at(-1).createdAt;
  const counted = (test) => flakinessOf(runs[test], end)?.examples.map(({ failure }) => failure.jobId) ?? [];
  const flakes = { [FLAKY.model]: counted(FLAKY.model), [STEADY.model]: counted(STEADY.model) };
  const real = timeline.streaks.flatMap((streak) =>
    streak.occurrences.flatMap((seen, index) => {
      if (seen.failure.books.truth === 'flake') return [];
      const soFar = { ...streak, occurrences: streak.occurrences.slice(0, index + 1), fix: null };
      const isCounted = flakes[seen.failure.test.id].includes(seen.attempt.job.id);
      return {
        ...seen.failure.books,
        inARow: index + 1,
        undecided: looksLikeFlake(soFar),
        calledFlaky: isCounted || (seen === latestOf(streak) && isSaidToBeFlake(streak)),
      };
    }),
  );
  return { recognised: flakes[FLAKY.model].length > 0, real };
}

it('over 500 histories, calls no real break flaky that differs from a flake, and recognises 95% of the flaky tests', () => {
  const histories = Array.from({ length: 500 }, (_, seed) => flakyHistory(seed)).map((each, seed) => ({
    ...each,
    ...judged(each),
    seed,
  }));
  const failures = histories.flatMap(({ real, seed }) => real.map((each) => ({ ...each, seed })));
  const frequent = histories.filter(({ flakes }) => flakes >= 5);
  const recognised = frequent.filter((each) => each.recognised);
  const lookAlikes = failures.filter(({ truth }) => truth.startsWith('same error') && truth !== 'same error, tied');
  // Broken and mended by two unrelated files before a third failure: its pipelines and diffs are those of a flake.
  const isIndistinguishable = ({ truth, inARow }) => truth === 'same error, mended elsewhere' && inARow < 3;
  const breaksAmong = (some) => new Set(some.map(({ seed, breakId }) => `${seed} ${breakId}`)).size;
  const [undecided, calledFlaky] = ['undecided', 'calledFlaky'].map((key) => failures.filter((each) => each[key]));
  console.log({
    breaks: breaksAmong(failures),
    lookAlikes: breaksAmong(lookAlikes),
    undecidedAtFirst: breaksAmong(undecided),
    undecidedAtSecond: breaksAmong(undecided.filter(({ inARow }) => inARow === 2)),
    mendedElsewhere: breaksAmong(failures.filter(isIndistinguishable)),
    calledFlaky: breaksAmong(calledFlaky),
    flakedFiveTimes: frequent.length,
    recognised: recognised.length,
  });

  expect(calledFlaky.filter((each) => !isIndistinguishable(each))).toEqual([]);
  expect(undecided.filter((each) => !lookAlikes.includes(each) || each.inARow > 2)).toEqual([]);
  expect(frequent.length).toBeGreaterThan(300);
  expect(recognised.length / frequent.length).toBeGreaterThanOrEqual(0.95);
});

describe('through the whole bot', () => {
  it.each([1, 2, 3])(
    'history %i gets an incident for each real break, and one issue for its flaky test',
    async (seed) => {
      const { commits, flakes } = flakyHistory(seed, { rate: 0.3, commits: 24, breakChance: 0.12 });
      const stage = await runningStage({
        openIncidents: { enabled: true },
        history: { fileIssues: { enabled: true } },
      });
      const branch = busyBranch(stage);
      const jobOf = (failures) => {
        const failing = failures.map(({ subject }) => subject);
        const suite = [FLAKY, STEADY].map((each) => failing.find(({ model }) => model === each.model) ?? each);
        return suiteJob('rspec', suite, failing);
      };
      const unreported = new Map();
      for (const { file, attempts } of commits) {
        branch.push(file);
        const pipeline = branch.run([jobOf(attempts[0])]);
        if (attempts[1]) stage.gitlab.pipelines.retry(pipeline.jobs[0], jobOf(attempts[1]));
        await stage.settle();
        const isOpen = incidentsOn(stage).some(({ closed }) => !closed);
        for (const { breakId, truth } of attempts[0].filter((each) => each.breakId)) {
          if (isOpen) unreported.delete(breakId);
          else unreported.set(breakId, truth);
        }
        if (attempts.at(-1).length === 0)
          for (const incident of incidentsOn(stage).filter(({ closed }) => !closed))
            stage.gitlab.tracker.close(incident, stage.oncall);
      }
      await stage.sweep();

      expect([...unreported.values()]).toEqual([]);
      expect(flakes).toBeGreaterThanOrEqual(4);
      expect(stage.tracker.issues.filter(({ type }) => type !== 'incident').map(({ title }) => title)).toEqual([
        expect.stringMatching(/^Flaky test: .*sends each event once/),
      ]);

      const { context } = stage.running.app;
      const tests = await context.store.clusters.top(['test'], { since: 0 }, 'jobs', 2);
      const [fromPart] = (await Promise.all(tests.map(({ id }) => flakyTestsOf(context, id, { since: 0 })))).flat();
      const now = context.now();
      expect(fromPart).toMatchObject(flakinessOf(await readTestRuns(context, fromPart, now - FLAKY_FOR), now));
    },
  );
});
