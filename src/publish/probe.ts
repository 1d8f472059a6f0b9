import type { ProbeObstacle } from '../diagnosis/bisection.js';
import { GitLabError, isRefusal, passOverRefusal } from '../gitlab/errors.js';
import type { GitLab } from '../gitlab/gitlab.js';
import type { Probe } from '../gitlab/probes.js';
import type { Pipeline } from '../model/pipeline.js';
import { isNameOf } from '../model/variant.js';

/** GitLab answers 400 at this rate limit. */
const TOO_MANY = /too many pipelines/i;

export interface ProbeStart extends Probe {
  /** The names in its configuration. */
  jobs: string[];
}

/** Makes the branch, has GitLab confirm that it is harmless, and only then starts its pipeline. */
export async function startProbe(gitlab: GitLab, probe: ProbeStart): Promise<Pipeline | ProbeObstacle> {
  const { projectId, branch } = probe;
  const rule = await gitlab.probes.protectingRule(projectId, branch);
  if (rule) return { kind: 'protected', detail: rule };
  // Anybody can make a branch of this name, so only a commit that this very call has made is run.
  if ((await removeProbeBranch(gitlab, projectId, branch)) === 'foreign')
    return { kind: 'branch_taken', detail: branch };

  const started = await commitAndRun(gitlab, probe, rule === false).catch(obstacleIn);
  if ('kind' in started) await removeProbeBranch(gitlab, projectId, branch);
  return started;
}

/** A branch on which somebody has pushed is left alone. */
export async function removeProbeBranch(gitlab: GitLab, projectId: number, name: string): Promise<'gone' | 'foreign'> {
  const branch = await gitlab.probes.branch(projectId, name);
  if (branch && !branch.isUntouched) return 'foreign';
  if (branch) await gitlab.mergeRequests.deleteBranch(projectId, name).catch(passOverRefusal);
  return 'gone';
}

async function commitAndRun(
  { probes }: GitLab,
  probe: ProbeStart,
  hasNoRule: boolean,
): Promise<Pipeline | ProbeObstacle> {
  const { projectId, branch: name } = probe;
  const sha = await probes.commit(probe);
  const jobs = await probes.dryRun(probe, sha);
  if (!Array.isArray(jobs)) return { kind: 'refused', detail: jobs };
  const extra = jobs.find((job) => job.deploys || !probe.jobs.some((each) => isNameOf(each, job.name)));
  if (extra) return { kind: 'extra_job', job: extra.name };

  // A group's rules protect it too, and the project's list may lack those.
  const branch = await probes.branch(projectId, name);
  if (branch?.isProtected) return { kind: 'protected', detail: name };
  if (!hasNoRule && branch?.isProtected !== false) return { kind: 'protection_unknown' };
  if (branch && branch.sha !== sha) return { kind: 'branch_taken', detail: name };

  const pipeline = await probes.createPipeline(probe);
  if (pipeline.sha === sha || !pipeline.sha) return pipeline;
  await probes.cancel({ projectId, pipelineId: pipeline.id });
  return { kind: 'branch_taken', detail: name };
}

function obstacleIn(error: unknown): ProbeObstacle {
  if (!isRefusal(error)) throw error;
  const detail = error.explanation?.text;
  if (TOO_MANY.test(error.message)) throw new GitLabError(error.message, 429);
  return error.status === 403 || error.status === 404 ? { kind: 'forbidden' } : { kind: 'refused', detail };
}
