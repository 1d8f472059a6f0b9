import type { Bisection, BisectionReport, ProbeObstacle, ProbeResult } from '../../../diagnosis/bisection.js';
import type { CommitRange } from '../../../diagnosis/gather/ranges.js';
import { predictionOf } from '../../../diagnosis/judge/attribution.js';
import { blamedMoves } from '../../../diagnosis/moves.js';
import type { PipelineLink } from '../../../diagnosis/suspects.js';
import { isNameOf, variantOf } from '../../../model/variant.js';
import type { Context } from '../../context.js';
import { gitBisectLine } from '../decide/by-hand.js';
import type { Target } from '../decide/choose.js';
import { commandsIn } from '../decide/ci-config.js';
import type { Ending } from '../decide/next-run.js';
import { isAllowed } from '../decide/probe-config.js';
import { FAILURES_TO_CONFIRM } from '../decide/search.js';
import { readProbeConfig } from './read-probes.js';
import { changeAfter, shaAt } from './read-range.js';

/** Names the runs and the changes that a bisection's end is about. */
export async function reportEnding(
  context: Context,
  range: CommitRange,
  { diagnosis, failure, seen }: Target,
  bisection: Bisection,
  ending: Ending,
): Promise<BisectionReport> {
  const outcome = ending.kind;
  const runs = bisection.runs.slice(bisection.discarded);
  const runOn = (step: number, result?: ProbeResult): PipelineLink | undefined => {
    const id = runs.findLast((run) => run.step === step && run.result === (result ?? run.result))?.pipelineId;
    return id ? { id, url: `${range.project.url}/-/pipelines/${id}` } : undefined;
  };
  const between = async (after: number, upTo: number): Promise<BisectionReport['left']> => {
    const [from, to] = [await shaAt(range, bisection, after), await shaAt(range, bisection, upTo)];
    return { changes: upTo - after, url: `${range.project.url}/-/compare/${from}...${to}` };
  };
  const jobsLeftOut = async (): Promise<string[]> => {
    const probe = await readProbeConfig(context, range, seen, range.to, context.config.bisect.jobs);
    return 'leftOut' in probe ? probe.leftOut.map((job) => context.gitlab.redact(job)) : [];
  };

  switch (ending.kind) {
    case 'confirmed':
    case 'new_test': {
      const change = (await changeAfter(range, bisection.changes[ending.step - 1]?.[0] ?? 0)) ?? undefined;
      const run = runOn(ending.step, 'failed');
      const parentRun = runOn(ending.step - 1, outcome === 'confirmed' ? 'passed' : 'test_not_run');
      if (outcome === 'new_test' || !change) return { outcome, change, run, parentRun };
      // The search takes the branch to break once. If it broke twice, reverting the first change again is of no use.
      const ties = diagnosis.regression?.suspects.find(({ url }) => url === change.url)?.ties;
      if (ties?.some(({ kind }) => kind === 'undone')) return { outcome: 'undone', change, run, parentRun };
      const culprit = { iid: change.iid, url: change.url };
      const predicted = predictionOf(diagnosis, change);
      return {
        outcome,
        change,
        run,
        parentRun,
        attribution: { failure, culprit, failedIn: run, passedIn: parentRun, predicted },
      };
    }
    case 'no_change': {
      const run = runOn(0, 'failed');
      // Tests of a staging server, or in the newest image, see the broken code from any commit.
      const leftOut = blamedMoves(diagnosis.regression).length > 0 ? [] : await jobsLeftOut();
      if (leftOut.length > 0) return { outcome: 'good_fails', run, leftOut };
      return {
        outcome,
        run,
        attribution: { failure, culprit: null, failedIn: run, predicted: predictionOf(diagnosis, null) },
      };
    }
    case 'narrowed':
      return { outcome, left: await between(ending.after, ending.upTo) };
    case 'break_limit':
    case 'day_limit': {
      const after = Math.max(0, ...runs.flatMap(({ step, result }) => (result === 'passed' ? step : [])));
      const failures = runs.filter(({ step, result }) => step === after + 1 && result === 'failed');
      const isLikely = failures.length >= FAILURES_TO_CONFIRM && runOn(after, 'passed');
      const change = isLikely && (await changeAfter(range, bisection.changes[after]?.[0] ?? 0));
      return change ? { outcome, change } : { outcome, left: await between(after, after + ending.left) };
    }
    default: {
      const run = runOn(outcome === 'good_untestable' ? 0 : bisection.changes.length);
      return { outcome, run, leftOut: await jobsLeftOut() };
    }
  }
}

/** With the line for doing it by hand, which has the job's script only if a probe could run that. */
export async function reportObstacle(
  context: Context,
  range: CommitRange,
  { seen }: Target,
  obstacle: ProbeObstacle,
): Promise<BisectionReport> {
  const { gitlab, config } = context;
  const { name } = seen.attempt.job;
  const probe = await readProbeConfig(context, range, seen, range.to, [...config.bisect.jobs, name]);
  const job = 'jobs' in probe ? [...probe.jobs].find(([each]) => isNameOf(each, name))?.[1] : undefined;
  // What to add comes first, even where the configuration could not be read.
  const isUnlisted = obstacle.kind === 'config_unreadable' && !isAllowed(name, config.bisect.jobs);
  const {
    kind,
    detail,
    job: about,
  }: ProbeObstacle = isUnlisted ? { kind: 'not_listed', job: variantOf(name).job } : obstacle;
  return {
    outcome: 'obstacle',
    run: { id: seen.pipeline.id, url: seen.pipeline.url },
    obstacle: { kind, job: about && gitlab.redact(about), detail: detail && gitlab.redact(detail) },
    byHand: gitBisectLine(range.from, range.to, commandsIn(job?.script)),
  };
}
