import type { Problem, ProblemKind } from '../../store/problems.js';
import { type Check, failed, ok, warning } from './check.js';

const SHOWN_PER_KIND = 5;

const CHECKS: Record<ProblemKind, (finding: string, problem: Problem) => Check> = {
  token: (finding) =>
    failed('token', finding, 'Give the bot a valid GITLAB_TOKEN. Its next sweep catches up, and clears this.'),
  project: (finding) =>
    warning(
      'projects',
      finding,
      "Put the project's present path or its id in the variable, and check the token's role.",
    ),
  incident: (finding) =>
    warning(
      'incidents',
      finding,
      "Nothing, if it was deleted. Otherwise check the token's role. This shows for a week.",
    ),
  task: (finding, { subject }) =>
    warning('tasks', `${subject} keeps failing. ${finding}`, 'Remove the cause. Every sweep tries the task again.'),
  chat: (finding) =>
    warning(
      'chat',
      `${finding} It has accepted no message since.`,
      'Run `rca-bot doctor --chat` to try it. Its next accepted message clears this.',
    ),
};

/** What the bot has run into while it worked. */
export function checkProblems(problems: Problem[] | null, database: string): Check[] {
  if (problems === null) return [ok('database', `${database} is not in use yet.`)];
  if (problems.length === 0) return [ok('database', `${database} answers, and no task is set aside.`)];

  return Object.entries(CHECKS).flatMap(([kind, check]) => {
    const ofKind = problems.filter((problem) => problem.kind === kind);
    const shown = ofKind.slice(0, SHOWN_PER_KIND);
    return shown.map((problem) => {
      const since = new Date(problem.since).toISOString().slice(0, 16).replace('T', ' ');
      const unshown = problem === shown.at(-1) ? ofKind.length - shown.length : 0;
      return check(`Since ${since} UTC: ${problem.message}${unshown > 0 ? ` And ${unshown} more.` : ''}`, problem);
    });
  });
}
