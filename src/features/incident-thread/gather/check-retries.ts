import type { Analysis } from '../../../diagnosis/analysis.js';
import { ROLES } from '../../../gitlab/administration.js';
import { isUnavailable, unlessDenied } from '../../../gitlab/errors.js';
import type { GitLab } from '../../../gitlab/gitlab.js';
import type { User } from '../../../model/incident.js';
import type { Context } from '../../context.js';
import { dueForRetry } from '../decide/automation.js';
import { stillFailing } from '../decide/commands.js';
import { type CheckedRetry, checkUnasked, type JobToRun, type RetryPlan } from '../decide/retry-plan.js';
import type { Situation } from '../decide/situation.js';
import { RetryPlanner } from './retry-planner.js';

type Obstacle = 'no_right' | 'rules_unreadable';

/** The jobs that `automation.retry` would retry now, each with its verdict. Null while GitLab fails to answer. */
export async function checkUnaskedRetries(
  context: Context,
  facts: Pick<Situation, 'issue' | 'analysis' | 'stored' | 'owesRetryReply' | 'config' | 'scheme'>,
): Promise<CheckedRetry[] | null> {
  const planner = new RetryPlanner(context, facts.analysis);
  const checked: CheckedRetry[] = [];
  try {
    for (const { projectId, job } of dueForRetry(facts)) {
      const linked = facts.analysis.failedJobs.find(({ project }) => project.id === projectId);
      const project = linked?.project ?? (await context.scope.find(projectId));
      if (project) checked.push(checkUnasked(await planner.plan(project, job)));
    }
    return checked;
  } catch (error) {
    if (isUnavailable(error)) return null;
    throw error;
  }
}

/** Whatever a retry starts runs as the bot, so the person needs the right to run all of it. */
export async function checkRequestedRetries(context: Context, user: User, analysis: Analysis): Promise<CheckedRetry[]> {
  const planner = new RetryPlanner(context, analysis);
  const known = new Map<string, Promise<Obstacle | null>>();
  const obstacleTo = (run: JobToRun, isRevived: boolean): Promise<Obstacle | null> => {
    const key = JSON.stringify([run.project.id, run.job.ref, run.environment, isRevived]);
    const obstacle = known.get(key) ?? obstacleFor(context.gitlab, user, run, isRevived);
    known.set(key, obstacle);
    return obstacle;
  };
  const heldBy = async (plan: RetryPlan): Promise<CheckedRetry['held']> => {
    const own = await obstacleTo(plan, false);
    if (own) return { reason: own, because: [] };
    const obstacles = await Promise.all(plan.starts.map((each) => obstacleTo(each, true)));
    const reason = obstacles.find(Boolean);
    if (reason) return { reason, because: plan.starts.filter((_, index) => obstacles[index] === reason) };
    return plan.upstreamUnknown ? { reason: 'upstream_unknown', because: [] } : null;
  };

  const checked: CheckedRetry[] = [];
  const failing = stillFailing(analysis);
  for (const projectId of new Set(failing.map(({ project }) => project.id))) {
    // Somebody who could run nothing in a project is told nothing of its jobs.
    const role = await unlessDenied(context.gitlab.administration.accessLevel(projectId, user.id));
    if ((role ?? 0) < ROLES.developer) continue;
    for (const { project, job } of failing.filter((each) => each.project.id === projectId)) {
      const plan = await planner.plan(project, job);
      checked.push({ ...plan, held: await heldBy(plan) });
    }
  }
  return checked;
}

async function obstacleFor(
  { administration, accounts }: GitLab,
  user: User,
  { project, job, environment }: JobToRun,
  isRevived: boolean,
): Promise<Obstacle | null> {
  if (!(await administration.mayRunJobs(project.id, user.id, job.ref ?? ''))) return 'no_right';
  const mayDeploy = !environment || (await administration.mayDeploy(project.id, user.id, environment));
  if (mayDeploy !== null) return mayDeploy ? null : 'no_right';

  const roleOf = (id: number): Promise<number | null> => unlessDenied(administration.accessLevel(project.id, id));
  // GitLab refuses the retry if the rules shut the bot's role out, so that role lends nothing to somebody who has it too.
  // It does not refuse for the sake of a job that would be revived.
  const botRole = isRevived ? null : await roleOf((await accounts.me()).id);
  const needed = Math.min(botRole ?? ROLES.maintainer, ROLES.maintainer);
  return ((await roleOf(user.id)) ?? 0) >= needed ? null : 'rules_unreadable';
}
