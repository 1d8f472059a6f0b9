import { readiness } from './bisect/readiness.js';
import type { Context } from './context.js';
import { type Check, failed, ok, warning } from './doctor/check.js';

/** What `doctor` says of bisecting: nothing, unless it is set up. */
export async function checkBisect(context: Context): Promise<Check[]> {
  const { config, templates } = context;
  if (config.bisect.jobs.length === 0)
    return config.automation.bisect
      ? [failed('bisect', 'automation.bisect is on, but no job may be run.', 'Name the jobs in bisect.jobs.')]
      : [];

  const found = await readiness(context);
  const missing = config.bisect.jobs.filter((job) => !found.some((each) => each.job === job));
  return [
    ...found.map(({ job, project, probe }) =>
      Array.isArray(probe)
        ? ok('bisect', `A probe of ${job} in ${project.path} runs ${probe.join(', ')}.`)
        : warning(
            'bisect',
            `${job} cannot be bisected in ${project.path}. ${templates.render('bisect-obstacle', { obstacle: { job: null, detail: null, ...probe } })}`,
            'Remove that obstacle, or take the job out of bisect.jobs.',
          ),
    ),
    ...missing.map((job) =>
      warning(
        'bisect',
        `I found no job ${job} in the CI file of a project that RCA_PROJECT or RCA_WATCH names.`,
        "Check its name in bisect.jobs. A group's projects are not checked, and a child pipeline's jobs cannot be bisected.",
      ),
    ),
  ];
}
