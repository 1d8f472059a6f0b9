import { Readers } from '../../gitlab/readers.js';
import type { Person } from '../../model/audience.js';
import type { Project } from '../../model/pipeline.js';
import type { Context } from '../context.js';
import type { DescribedBreaks, LogAudience } from './decide/decide.js';
import type { KnownIncident } from './decide/unreported.js';

/** For each project that has news, in which kind of incident its logs may be quoted. By the project's id. */
export async function readLogAudiences(
  context: Context,
  home: Project,
  news: DescribedBreaks[],
  incidents: KnownIncident[],
): Promise<Map<number, LogAudience>> {
  const assignees: Person[] = [
    ...news.flatMap(({ hears }) => (hears.assignee ? [{ id: null, username: hears.assignee }] : [])),
    ...incidents.flatMap(({ issue, marker }) => (marker && issue.confidential && !issue.closed ? issue.assignees : [])),
  ];
  const projects = news.flatMap(({ timeline, failed }) => [timeline.project, ...failed.map(({ project }) => project)]);
  const audiences = new Map<number, LogAudience>();
  for (const project of projects) {
    if (audiences.has(project.id)) continue;
    const mayQuoteInConfidence = (assigned: Person[]): Promise<boolean> =>
      Readers.ofIssue(context, home, { confidential: true, assignees: assigned }).mayRead(project, 'logs');
    const obstacle = await Readers.ofIssue(context, home).obstacleTo(project, 'logs');
    const confidential = await mayQuoteInConfidence([]);
    const barred: string[] = [];
    for (const person of confidential ? assignees : [])
      if (!(await mayQuoteInConfidence([person]))) barred.push(person.username);
    audiences.set(project.id, {
      open: !obstacle,
      unknown: obstacle?.kind === 'members_unavailable',
      confidential,
      barred,
    });
  }
  return audiences;
}

/**
 * The names come from CODEOWNERS, which is code, and tell which file the log blames. An assignment cannot be taken
 * back when a confidential incident is made public, so this goes by the readers of an open one.
 */
export async function mayNameOwners(context: Context, project: Project): Promise<boolean> {
  const readers = Readers.ofIssue(context, await context.scope.home());
  return (await readers.mayRead(project, 'logs')) && readers.mayRead(project, 'code');
}
