import { standingAttempts, type TimelineStreak } from '../../breaks/timeline/streaks.js';
import { shipsSomething } from '../../diagnosis/judge/job-outcome.js';
import { publish } from '../../publish/actions.js';
import type { Context } from '../context.js';
import { type CheckedRetry, checkUnasked, jobsOf } from './decide/retry-plan.js';
import { RetryPlanner } from './gather/retry-planner.js';

/**
 * Retries known flakes that have no incident, under the guards of `automation.retry`. False if it may not. It needs no
 * record: a retry passes, or brings the test closer to the third failure, which is a break.
 */
export async function retryFlakes(context: Context, failing: TimelineStreak[]): Promise<boolean> {
  const { config, scope, writer } = context;
  if (!config.automation.retry || config.quiet) return false;
  const planner = new RetryPlanner(context, { failing });
  const retries: CheckedRetry[] = [];
  for (const { projectId, job } of new Set(failing.flatMap(({ streak }) => standingAttempts(streak)))) {
    const project = await scope.find(projectId);
    if (!project || shipsSomething(job)) return false;
    retries.push(checkUnasked(await planner.plan(project, job)));
  }
  if (retries.some(({ held }) => held)) return false;
  const { jobs } = jobsOf(retries.filter(({ alreadyRetried }) => !alreadyRetried));
  await publish(
    writer,
    jobs.map((job) => ({ type: 'retry-job', job })),
  );
  return true;
}
