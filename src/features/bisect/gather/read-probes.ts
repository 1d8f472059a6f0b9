import { readBranchPipeline } from '../../../breaks/gather/read-branch-pipeline.js';
import type { Occurrence } from '../../../breaks/timeline/shows-absent.js';
import type { ProbeObstacle, ProbeResult } from '../../../diagnosis/bisection.js';
import type { Repository } from '../../../diagnosis/gather/ranges.js';
import { shardsOf } from '../../../diagnosis/judge/job-outcome.js';
import { GitLabError } from '../../../gitlab/errors.js';
import { hasConfigInRepository, type Pipeline } from '../../../model/pipeline.js';
import { isProbeBranch } from '../../../model/probe.js';
import { DAY } from '../../../model/time.js';
import { readPipeline } from '../../../pipelines/read-pipeline.js';
import { passedTestsOf } from '../../../pipelines/record.js';
import type { Context } from '../../context.js';
import { parseCiConfig } from '../decide/ci-config.js';
import { type ProbeConfig, probeConfig } from '../decide/probe-config.js';
import { probeResult } from '../decide/probe-result.js';

/** The pipeline that the bot started on a probe's branch. GitLab lists it after the branch is gone, too. */
export async function findProbe({ gitlab }: Context, projectId: number, ref: string): Promise<Pipeline | null> {
  for await (const pipeline of gitlab.ci.pipelines(projectId, { ref }))
    if (pipeline.ref === ref && isStartedProbe(pipeline)) return pipeline;
  return null;
}

/** By GitLab's own list, so that an empty database lifts no limit. */
export async function runsToday({ gitlab, now }: Context, projectId: number): Promise<number> {
  const { username } = await gitlab.accounts.me();
  const updatedAfter = now() - DAY;
  let runs = 0;
  for await (const pipeline of gitlab.ci.pipelines(projectId, { source: 'api', username, updatedAfter }))
    if (isStartedProbe(pipeline) && pipeline.createdAt >= updatedAfter) runs++;
  return runs;
}

/** The probe's configuration for one commit. `allowed` are the jobs that may run. */
export async function readProbeConfig(
  { gitlab }: Context,
  { reader, project }: Repository,
  { attempt: { job }, pipeline }: Occurrence,
  sha: string,
  allowed: readonly string[],
): Promise<ProbeConfig | ProbeObstacle> {
  if (job.pipelineId !== pipeline.id) return { kind: 'downstream', job: job.name };
  if (!hasConfigInRepository(project)) return { kind: 'config_elsewhere' };
  const merged = await gitlab.probes.mergedConfig(project.id, sha);
  const config = merged && parseCiConfig(merged);
  if (!config) return { kind: 'config_unreadable' };
  const jobs = await reader.jobs({ projectId: project.id, pipelineId: pipeline.id });
  const ran = jobs.flatMap(({ name, status }) => (status === 'success' || status === 'failed' ? name : []));
  return probeConfig(config, { job: job.name, allowed, ran });
}

export async function readResult(
  context: Context,
  { reader, project }: Repository,
  listed: Pipeline,
  seen: Occurrence,
): Promise<ProbeResult> {
  const { pipeline, incomplete } = await readBranchPipeline(context, reader, project, listed);
  if (incomplete) throw new GitLabError(`GitLab failed to send a part of pipeline ${listed.id}.`, null);
  if (!(seen.job in pipeline.passed && seen.failure.test?.inReport)) return probeResult(pipeline, null, seen);

  const pipelineId = listed.id;
  const jobs = shardsOf(seen.attempt.job.name, await reader.jobs({ projectId: project.id, pipelineId }));
  const { attempts } = await readPipeline(context, reader, { project, pipelineId, jobs, failedJobs: [] }, 'everything');
  return probeResult(pipeline, passedTestsOf(attempts), seen);
}

/** The push of a probe's commit leaves a skipped pipeline beside it. */
function isStartedProbe({ ref, source, status }: Pipeline): boolean {
  return isProbeBranch(ref) && (source ?? 'api') === 'api' && status !== 'skipped';
}
