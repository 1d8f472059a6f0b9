import { formatDuration } from '../../model/duration.js';
import type { Instant } from '../../model/time.js';
import type { BreakSummary, Status } from './answers.js';

/** Plain text: a line for each branch, and a paragraph for each break. */
export function statusText({ branches, breaks }: Status, now: Instant): string {
  if (branches.length === 0) return 'No watched branch has a pipeline.';
  const lines = branches.map(({ project, branch, state, pipeline, problem }) =>
    [state.padEnd(7), project, branch, state === 'red' && pipeline, problem && `(${problem})`]
      .filter(Boolean)
      .join(' '),
  );
  return [lines.join('\n'), ...breaks.map((each) => breakText(each, now))].join('\n\n');
}

function breakText(each: BreakSummary, now: Instant): string {
  const { id, project, branch, since, test, job, untrustedError, cause, next, incident, jobUrl } = each;
  const age = since ? `, for ${formatDuration(Math.max(0, now - Date.parse(since)))}` : '';
  const details = [untrustedError, cause, next, jobUrl && `Job: ${jobUrl}`, incident && `Incident: ${incident}`];
  return [`${test ?? job} fails on ${project} ${branch}${age} (break ${id})`, ...details.filter(Boolean)].join('\n  ');
}
