import { ROLES } from '../../gitlab/administration.js';
import { mayQuoteDebugLogs, mayWriteInternalNotes, Readers } from '../../gitlab/readers.js';
import type { Feature, Obstacle } from '../../model/audience.js';
import type { Project } from '../../model/pipeline.js';
import type { Context } from '../context.js';
import { type Check, ok, warning } from './check.js';

/** Each costs a member list, of which GitLab allows 200 pages a minute. */
const MOST_PROJECTS = 50;
const PEOPLE_NAMED = 10;
const SUBJECT = 'visibility';
const CONSENT = 'If they may see it all the same, set quoteLessVisibleLogs.';

/** What hides more comes first, and the first that is hidden is the one to resolve. */
const FEATURES = [
  { feature: 'logs', name: 'job logs', setting: 'CI/CD' },
  { feature: 'code', name: 'code', setting: 'Repository' },
  { feature: 'mergeRequests', name: 'merge requests', setting: 'Merge requests' },
] as const;

/** Says what the bot will withhold, because of whom, and what would end that. */
export async function checkVisibility(context: Context): Promise<Check[]> {
  const { scope, config } = context;
  if (config.quoteLessVisibleLogs)
    return [ok(SUBJECT, 'quoteLessVisibleLogs is on, so logs, code and merge requests are quoted to every reader.')];
  const [home, all] = await Promise.all([scope.home(), scope.allProjects()]);
  const projects = all.slice(0, MOST_PROJECTS);
  const checks: Check[] = [];
  for (const project of projects)
    checks.push(...(await checkThreads(context, home, project)), ...(await checkMergeRequests(context, project)));
  if (checks.length > 0) return checks;
  const which =
    projects.length < all.length ? `the first ${projects.length} watched projects` : 'every watched project';
  // Most teams have a Reporter, and few jobs run in debug mode, so this is no warning.
  const exception = (await withholdsDebugLogs(context, projects))
    ? ', apart from the log of a job in debug mode. That is for Developers, so I withhold it'
    : '';
  return [ok(SUBJECT, `Everyone who reads the incidents may read ${which}${exception}.`)];
}

async function withholdsDebugLogs(context: Context, projects: Project[]): Promise<boolean> {
  for (const project of projects) if (!(await mayQuoteDebugLogs(context, project))) return true;
  return false;
}

async function checkThreads(context: Context, home: Project, project: Project): Promise<Check[]> {
  for (const { feature, name, setting } of FEATURES) {
    const obstacles = await firstObstacles(Readers.ofIssue(context, home), project, feature);
    if (obstacles.length === 0) continue;
    const inNote =
      feature !== 'mergeRequests' &&
      (await Readers.ofInternalNote(context, home).mayRead(project, feature)) &&
      (await mayWriteInternalNotes(context, home));
    const effect = inNote ? 'go in an internal note' : 'are withheld';
    const finding = `Details from the ${name} of ${project.path} ${effect}: ${causeOf(obstacles, home, project)}.`;
    return [warning(SUBJECT, finding, `${fixFor(obstacles, home, project, feature, setting)} ${CONSENT}`)];
  }
  return [];
}

async function checkMergeRequests(context: Context, project: Project): Promise<Check[]> {
  if (!context.config.mergeRequestNotes.enabled && !context.config.automation.revert) return [];
  const obstacles = await firstObstacles(Readers.ofMergeRequest(context, project), project, 'logs');
  if (obstacles.length === 0) return [];
  const finding = `Reverts and notes on the merge requests of ${project.path} name no test or job: ${causeOf(obstacles, project, project)}.`;
  return [warning(SUBJECT, finding, `Open its job logs to them, under Settings > CI/CD. ${CONSENT}`)];
}

async function firstObstacles(readers: Readers, project: Project, feature: Feature): Promise<Obstacle[]> {
  const obstacles: Obstacle[] = [];
  for await (const obstacle of readers.obstaclesTo(project, feature))
    if (obstacles.push(obstacle) > PEOPLE_NAMED) break;
  return obstacles;
}

function causeOf(obstacles: Obstacle[], destination: Project, source: Project): string {
  const [first] = obstacles;
  if (first?.kind === 'outsiders')
    return `${first.outsiders === 'everyone' ? 'anybody' : 'any signed-in user'} can read what I post in ${destination.path}`;
  if (first?.kind === 'members_refused') return `I cannot list the members of ${first.project}`;
  if (first?.kind === 'members_unavailable') return `GitLab failed to list the members of ${first.project}`;
  const people = obstacles.flatMap((each) =>
    each.kind === 'person' ? `${each.username} (${roleName(each.roleThere)} of ${source.path})` : [],
  );
  const more = people.length > PEOPLE_NAMED ? ' and others' : '';
  return `${people.slice(0, PEOPLE_NAMED).join(', ')}${more} may not read them, but can read what I post in ${destination.path}`;
}

function fixFor([first]: Obstacle[], home: Project, project: Project, feature: Feature, setting: string): string {
  if (first?.kind === 'outsiders')
    return `Limit the issues of ${home.path} to its members, or give "${setting}" of ${project.path} as many readers, under Settings > General > Visibility.`;
  if (first?.kind === 'members_refused')
    return `Make the token's user a member of ${first.project}. A fine-grained token must be allowed to read members, and a list of over 5,000 is not read.`;
  if (first?.kind === 'members_unavailable') return 'Try again once GitLab has recovered.';
  const pipelines = feature === 'logs' ? ' Guests read logs if "Project-based pipeline visibility" is on.' : '';
  return `Give them the Reporter role in ${project.path}, or take them out of ${home.path}. Add any that is a bot to otherBots.${pipelines}`;
}

function roleName(level: number): string {
  const name = Object.entries(ROLES).findLast(([, each]) => each <= level)?.[0];
  return name ? name.replace(/^./, (initial) => initial.toUpperCase()) : 'no member';
}
