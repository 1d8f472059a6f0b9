import type { ProbeObstacle } from '../../diagnosis/bisection.js';
import { ROLES } from '../../gitlab/administration.js';
import { botRoleIn } from '../../gitlab/readers.js';
import { hasConfigInRepository, type Project } from '../../model/pipeline.js';
import { probeBranch } from '../../model/probe.js';
import { isNameOf } from '../../model/variant.js';
import type { Context } from '../context.js';
import { parseCiConfig } from './decide/ci-config.js';
import { probeConfig } from './decide/probe-config.js';

/** Whether one of `bisect.jobs` could be run on a project's default branch. */
export interface JobReadiness {
  job: string;
  project: Project;
  /** The jobs that a probe would run, or why it would not. */
  probe: string[] | ProbeObstacle;
}

/** For `doctor`: each listed job in each named project that has it. It writes nothing. */
export async function readiness(context: Context): Promise<JobReadiness[]> {
  const { gitlab, scope, config } = context;
  const allowed = config.bisect.jobs;
  const found: JobReadiness[] = [];
  for (const project of await scope.namedProjects()) {
    if (!project.defaultBranch || !hasConfigInRepository(project)) continue;
    const ci = parseCiConfig((await gitlab.probes.mergedConfig(project.id, project.defaultBranch)) ?? '');
    const ran = [...(ci?.jobs.keys() ?? [])];
    const jobs = allowed.filter((job) => ran.some((name) => isNameOf(name, job)));
    if (!ci || jobs.length === 0) continue;
    const obstacle = await obstacleIn(context, project);
    for (const job of jobs) {
      const probe = obstacle ?? probeConfig(ci, { job, allowed, ran });
      found.push({ job, project, probe: 'kind' in probe ? probe : [...probe.jobs.keys()] });
    }
  }
  return found;
}

async function obstacleIn(context: Context, project: Project): Promise<ProbeObstacle | null> {
  if ((await botRoleIn(context, project)) < ROLES.developer) return { kind: 'forbidden' };
  const branch = probeBranch(context.config.bisect.branchPrefix, '1-000000', 1, 1);
  const rule = await context.gitlab.probes.protectingRule(project.id, branch);
  return rule ? { kind: 'protected', detail: rule } : null;
}
