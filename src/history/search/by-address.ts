import { findChangeLinks, findCiLinks, findIssueLink } from '../../gitlab/ci-links.js';
import type { CiLink, PipelineRef } from '../../model/pipeline.js';
import type { BreakRecord } from '../break-record.js';
import type { HistoryStore } from '../history-store.js';
import type { KnownProject } from '../queries/known-places.js';
import type { Place, StoredFailure } from '../types.js';
import { breaksShownBy } from './shown-breaks.js';

/** Of one pipeline. */
const FAILURES_READ = 200;
const MOST_LINKS = 3;
const MOST_PIPELINES = 20;
/** As GitLab shows a pipeline, a job or an incident. A short number alone is likelier a status or an exit code. */
const NUMBER = /^(?:#\d{1,15}|\d{4,15})$/;
const ISSUE_REFERENCE = /^([\w.-]+(?:\/[\w.-]+)+)#(\d{1,15})$/;

export interface Addressed {
  failures: StoredFailure[];
  breaks: BreakRecord[];
}

/** What is recorded of the pipelines, jobs, merge requests and incidents that the text points at. Null if it points at none. */
export async function findByAddress(store: HistoryStore, text: string, place: Place): Promise<Addressed | null> {
  if (NUMBER.test(text)) return ofNumber(store, Number(text.replace('#', '')), place);
  const [, projectPath, iid] = ISSUE_REFERENCE.exec(text) ?? [];
  if (projectPath) return ofIncident(store, { projectPath, iid: Number(iid) }, place);
  const issue = /\s/.test(text) ? null : findIssueLink(text);
  if (issue) return ofIncident(store, issue, place);

  const projects = await store.places.projects(place);
  const bases = [
    ...new Set(projects.flatMap(({ url, path }) => (url?.endsWith(`/${path}`) ? url.slice(0, -path.length) : []))),
  ];
  // GitLab may have a second name.
  if (/^https?:\/\/\S+$/i.test(text) && URL.canParse(text)) bases.push(new URL(text).origin);
  const ciLinks = findCiLinks(text, bases);
  const requests = findChangeLinks(text, bases).flatMap((link) => ('iid' in link ? link : []));
  if (ciLinks.length + requests.length === 0) return null;

  // `!12` may be in any project.
  const named = (path: string | null): KnownProject[] =>
    projects.filter((project) => path === null || project.path.toLowerCase() === path.toLowerCase());
  const found: Addressed[] = [];
  for (const link of ciLinks.slice(0, MOST_LINKS))
    for (const { id } of named(link.projectPath)) found.push(await ofCiLink(store, id, link, place));
  for (const { projectPath, iid } of requests.slice(0, MOST_LINKS)) {
    for (const { id, path } of named(projectPath)) {
      const failures = await failuresIn(store, await store.search.pipelinesOfMergeRequest(id, iid));
      const accusedOf = await store.breaks.find('suspect', [`${path}!${iid}`], place);
      found.push({ failures, breaks: [...accusedOf, ...(await breaksShownBy(store, failures, place))] });
    }
  }
  return joined(found);
}

function joined(found: Addressed[]): Addressed {
  return { failures: found.flatMap(({ failures }) => failures), breaks: found.flatMap(({ breaks }) => breaks) };
}

/** Null if nothing has that number, since it may be an error's code. */
async function ofNumber(store: HistoryStore, id: number, place: Place): Promise<Addressed | null> {
  const found = [await ofIncident(store, { iid: id }, place)];
  for (const { kind, projectId } of await store.search.linksWithId(id, place))
    found.push(await ofCiLink(store, projectId, { kind, id }, place));
  const all = joined(found);
  return all.failures.length + all.breaks.length > 0 ? all : null;
}

/** Finding the breaks of a confidential one would tell what it is about. */
async function ofIncident(
  store: HistoryStore,
  { iid, projectPath }: { iid: number; projectPath?: string },
  place: Place,
): Promise<Addressed> {
  const isMeant = (url: string): boolean =>
    !projectPath || findIssueLink(url)?.projectPath.toLowerCase() === projectPath.toLowerCase();
  const incidents = Number.isSafeInteger(iid) ? await store.incidents.numbered([iid]) : [];
  const named = incidents.filter(({ confidential, url }) => !confidential && isMeant(url));
  const told = await store.incidentBreaks.placesOf(
    'iid',
    named.map((each) => each.iid),
  );
  const ids = told.map(({ breakId }) => breakId);
  return { failures: [], breaks: await store.breaks.find('breakId', ids, place) };
}

async function ofCiLink(
  store: HistoryStore,
  projectId: number,
  { kind, id }: Pick<CiLink, 'kind' | 'id'>,
  place: Place,
): Promise<Addressed> {
  const pipelines =
    kind === 'job'
      ? await store.search.pipelineOfJob(projectId, id)
      : [{ projectId, pipelineId: id }, ...(await store.search.pipelinesBelow(id, place))];
  const failures = await failuresIn(store, pipelines, kind === 'job' ? id : undefined);
  const shown = await breaksShownBy(store, failures, place);
  const begun =
    kind === 'job' ? [] : await store.breaks.find('pipelineId', [id], { ...place, projectIds: [projectId] });
  return { failures, breaks: [...begun, ...shown] };
}

async function failuresIn(store: HistoryStore, pipelines: PipelineRef[], jobId?: number): Promise<StoredFailure[]> {
  const read = pipelines
    .slice(0, MOST_PIPELINES)
    .map((ref) => store.failures.find(ref, { jobId, limit: FAILURES_READ }));
  return (await Promise.all(read)).flat();
}
