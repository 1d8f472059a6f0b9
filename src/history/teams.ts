import picomatch from 'picomatch';
import type { TeamSettings } from '../config/team-settings.js';
import { inRepository } from '../model/checkout-path.js';
import type { IncidentBreak } from './incident-record.js';

/** These stand where a team's or a project's name would. */
export const NOBODY = '(none)';
export const OUTAGES = '(outages)';

const TEXTS_REMEMBERED = 1000;

export type Located = Pick<IncidentBreak, 'projectPath' | 'file' | 'job' | 'owners'>;

/** A team that is configured by path or job comes first, then CODEOWNERS, then a team that has the whole project. */
export function teamFinder(settings: TeamSettings): (finding: Located) => string | null {
  const teams = Object.entries(settings).map(([name, { projects, paths, jobs }]) => {
    const [inProject, inPath, inJob] = [matcher(projects), matcher(paths), matcher(jobs)];
    return {
      name,
      hasWholeProjects: paths.length + jobs.length === 0,
      owns: ({ projectPath, file, job }: Located) =>
        inProject(projectPath) && inJob(job) && inPath(file && inRepository(file, projectPath)),
    };
  });
  const ownerIn = remembered(codeOwner);
  return (finding) => {
    const owning = teams.filter(({ owns }) => owns(finding));
    return (
      owning.find((team) => !team.hasWholeProjects)?.name ?? ownerIn(finding.owners ?? '') ?? owning[0]?.name ?? null
    );
  };
}

/** The configured teams that could own something in these projects. */
export function teamsIn(settings: TeamSettings, projectPaths: string[]): string[] {
  return Object.entries(settings).flatMap(([name, { projects }]) => (projectPaths.some(matcher(projects)) ? name : []));
}

/** No patterns match everything. A star also stands for slashes, and a folder or a group for all that is in it. */
function matcher(patterns: string[]): (text: string | null) => boolean {
  if (patterns.length === 0) return () => true;
  const relative = (text: string): string => text.replace(/^\.?\/|\/$/g, '');
  const globs = patterns.flatMap((pattern) => [relative(pattern) || '*', `${relative(pattern)}/**`]);
  const matches = picomatch(globs, { bash: true, dot: true, nocase: true });
  const covers = remembered((text) => matches(relative(text)));
  return (text) => text !== null && covers(text);
}

/** A page asks about thousands of breaks, which have few jobs and owners among them. */
function remembered<Result>(work: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    if (known.size > TEXTS_REMEMBERED) known.clear();
    const result = known.has(text) ? (known.get(text) as Result) : work(text);
    known.set(text, result);
    return result;
  };
}

/** The first group among the owners, else the first name. An e-mail address names no team. */
export function codeOwner(owners: string | null): string | null {
  const names = (owners ?? '').split(' ').flatMap((owner) => /^@([^@]+)$/.exec(owner)?.[1] ?? []);
  return names.find((name) => name.includes('/')) ?? names[0] ?? null;
}
