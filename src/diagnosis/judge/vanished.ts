import {
  type BranchPipeline,
  inBranchOrder,
  isGreen,
  isScheduled,
  jobKey,
} from '../../breaks/timeline/branch-pipeline.js';
import type { Diagnosis } from '../analysis.js';

/**
 * Follows a posted break to its end when its failed jobs are gone from GitLab: their pipeline was deleted, a runner
 * took the job after all, or a commit status was set anew.
 */
export function withLaterPass(diagnosis: Diagnosis, pipelines: BranchPipeline[]): Diagnosis {
  const { began, since, symptoms, fixedBy } = diagnosis;
  const hasPassed = (pipeline: BranchPipeline): boolean =>
    symptoms.every(({ project, jobs }) =>
      jobs.every(({ name, url }) => {
        if (name === null || url !== undefined) return isGreen(pipeline) && !isScheduled(pipeline);
        const key = jobKey(project.id, [], name);
        return Object.keys(pipeline.passed).some((each) => each.split('\n').at(-1) === key);
      }),
    );
  const pass = fixedBy ? undefined : inBranchOrder(pipelines).find((each) => each.id >= began.id && hasPassed(each));
  if (!pass) return diagnosis;
  const at = Math.max(since ?? 0, pass.updatedAt, ...Object.values(pass.passed));
  // A retry would have left the failed attempt in its pipeline.
  const kind = pass.id === began.id ? 'same_commit' : 'change';
  return { ...diagnosis, fixedBy: { kind, pipeline: { id: pass.id, url: pass.url }, at, change: null } };
}
