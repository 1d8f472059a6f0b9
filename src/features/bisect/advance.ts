import { watchedProject } from '../../breaks/gather/sources.js';
import { isFixed } from '../../diagnosis/analysis.js';
import type { Bisection, BisectionReport, ProbeObstacle } from '../../diagnosis/bisection.js';
import type { CommitRange } from '../../diagnosis/gather/ranges.js';
import { hasFailure } from '../../diagnosis/judge/attribution.js';
import { isPartial } from '../../diagnosis/judge/unanswered.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { GitLabReader } from '../../gitlab/reader.js';
import type { BisectFacts } from '../../incidents/bisecting.js';
import { isFinished, type Pipeline } from '../../model/pipeline.js';
import { publish } from '../../publish/actions.js';
import type { Context } from '../context.js';
import { type Target, targetOf } from './decide/choose.js';
import { writeCiConfig } from './decide/ci-config.js';
import { branchOf, LONGEST_RUN, type Running, withNextRun } from './decide/next-run.js';
import { findProbe, readProbeConfig, readResult, runsToday } from './gather/read-probes.js';
import { readChanges, shaAt } from './gather/read-range.js';
import { reportEnding, reportObstacle } from './gather/report.js';

/** A commit with one of these cannot be tested, and the others still can. */
const ONLY_THIS_COMMIT: ProbeObstacle['kind'][] = ['no_such_job', 'config_unreadable'];
/** More runs could have told more. */
const INTERRUPTIONS: BisectionReport['outcome'][] = ['break_limit', 'day_limit', 'canceled', 'stuck', 'obstacle'];

export interface Advanced {
  bisection?: Bisection;
  report?: BisectionReport;
}

/** Plans the first run of a round. Nothing is written until the thread has recorded it. */
export async function begin(
  context: Context,
  target: Target,
  earlier?: Bisection,
  askedIn?: number,
): Promise<Advanced> {
  const { projectId } = target.timeline.branch;
  const lastPassId = earlier?.interrupted ? earlier.lastPassId : (target.streak.lastPass?.id ?? 0);
  const range = await rangeOf(context, target, lastPassId);
  const suspects = target.diagnosis.regression?.suspects ?? [];
  const changes = earlier?.interrupted ? earlier.changes : range && (await readChanges(range, suspects));
  if (!range || !changes) return askedIn ? { report: { outcome: 'no_range', askedIn } } : {};

  const runs = earlier?.runs ?? [];
  const discarded = earlier?.interrupted ? earlier.discarded : runs.length;
  const round = (earlier?.round ?? 0) + 1;
  const bisection = {
    failure: target.failure,
    projectId,
    lastPassId,
    changes,
    runs,
    discarded,
    round,
    askedIn,
    current: null,
  };
  const probe = await readProbeConfig(context, range, target.seen, range.to, context.config.bisect.jobs);
  if ('kind' in probe) return ended(bisection, await reportObstacle(context, range, target, probe));
  return planned(context, range, target, bisection);
}

/** Starts the run that the thread has recorded, or reads its result and plans the next, or stops. */
export async function advance(context: Context, facts: BisectFacts, bisection: Running): Promise<Advanced> {
  const { config, writer, store, now } = context;
  const { ref, issue, analysis, conversation } = facts;
  const { projectId, failure, round, current } = bisection;
  const branch = branchOf(bisection, config);
  const pipeline = await unlessDenied(findProbe(context, projectId, branch));
  const unfinished = pipeline && !isFinished(pipeline.status) ? pipeline.id : null;
  const cleanUp = (): Promise<unknown> =>
    publish(writer, [{ type: 'end-probe', projectId, branch, cancel: unfinished }]);

  const target = targetOf(analysis, failure);
  if (!target && (isPartial(analysis) || analysis.gaps.some(({ kind }) => kind === 'catching_up')))
    return { bisection };
  const range = target && (await rangeOf(context, target, bisection.lastPassId));
  const isTold = conversation.markers.some(
    ({ kind, data }) => kind === 'bisect' && data.failure === failure && data.round === round,
  );
  if (!target || !range || isTold || (issue.closed && !bisection.askedIn)) {
    await cleanUp();
    const hasMoved = !analysis.breaks.some((each) => hasFailure(each, failure)) && !analysis.breaks.every(isFixed);
    if (hasMoved && !isTold && bisection.askedIn) return ended(bisection, { outcome: 'start_moved' });
    // The thread's news of a fix needs no reply beside it.
    return { bisection: { ...bisection, current: null, interrupted: !isTold || undefined } };
  }
  const withRun = (run: Omit<Bisection['runs'][number], 'step'>): Bisection => ({
    ...bisection,
    runs: [...bisection.runs, { step: current.step, ...run }],
  });

  if (!pipeline) {
    const started = await start(context, range, target, bisection);
    if (started && 'kind' in started) {
      if (ONLY_THIS_COMMIT.includes(started.kind))
        return planned(context, range, target, withRun({ result: 'unclear', pipelineId: null }));
      return ended(bisection, await reportObstacle(context, range, target, started));
    }
    if (started) await store.incidentPipelines.link(ref, [{ projectId, pipelineId: started.id }], now());
    return { bisection };
  }

  const pipelineId = pipeline.id;
  if (unfinished && now() - Math.max(pipeline.createdAt, current.since) < LONGEST_RUN) {
    await store.incidentPipelines.link(ref, [{ projectId, pipelineId }], now());
    return { bisection };
  }
  await cleanUp();
  if (unfinished || pipeline.status === 'canceled') {
    const run = { id: pipelineId, url: `${range.project.url}/-/pipelines/${pipelineId}` };
    return ended(withRun({ result: 'unclear', pipelineId }), { outcome: unfinished ? 'stuck' : 'canceled', run });
  }
  const result = await readResult(context, range, pipeline, target.seen);
  return planned(context, range, target, withRun({ result, pipelineId }));
}

/** Null in a dry run. */
async function start(
  context: Context,
  range: CommitRange,
  { seen }: Target,
  bisection: Running,
): Promise<Pipeline | ProbeObstacle | null> {
  const { config, writer } = context;
  const sha = await shaAt(range, bisection, bisection.current.step);
  const probe = await readProbeConfig(context, range, seen, sha, config.bisect.jobs);
  if ('kind' in probe) return probe;
  return writer.startProbe({
    projectId: range.project.id,
    branch: branchOf(bisection, config),
    sha,
    configPath: range.project.ciConfigPath,
    config: writeCiConfig(probe),
    jobs: [...probe.jobs.keys()],
  });
}

async function planned(context: Context, range: CommitRange, target: Target, bisection: Bisection): Promise<Advanced> {
  const next = withNextRun(bisection, await runsToday(context, bisection.projectId), context.config, context.now());
  return 'kind' in next
    ? ended(bisection, await reportEnding(context, range, target, bisection, next))
    : { bisection: next };
}

function ended(bisection: Bisection, report: BisectionReport): Advanced {
  const { failure, round, askedIn, runs, discarded } = bisection;
  return {
    bisection: { ...bisection, current: null, interrupted: INTERRUPTIONS.includes(report.outcome) || undefined },
    report: { ...report, failure, round, askedIn, runs: runs.length - discarded },
  };
}

/** It shares no answers with other tasks, since a probe's jobs must be read as they are now. */
async function rangeOf(context: Context, { timeline, seen }: Target, lastPassId: number): Promise<CommitRange | null> {
  const { projectId, ref } = timeline.branch;
  const reader = new GitLabReader(context.gitlab);
  const project = await watchedProject(context, projectId);
  const lastPass =
    timeline.pipelines.find(({ id }) => id === lastPassId) ??
    (await unlessDenied(reader.pipeline({ projectId, pipelineId: lastPassId })));
  return project && lastPass && { reader, project, branch: ref, from: lastPass.sha, to: seen.pipeline.sha };
}
