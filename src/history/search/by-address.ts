import { findChangeLinks, findCiLinks } from '../../gitlab/ci-links.js';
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

export interface Addressed {
  failures: StoredFailure[];
  breaks: BreakRecord[];
}

/** What is recorded of the pipelines, jobs and merge requests that the text points at. Null if it points at none. */
export async function findByAddress(store: HistoryStore, text: string, place: Place): Promise<Addressed | null> {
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
  return { failures: found.flatMap(({ failures }) => failures), breaks: found.flatMap(({ breaks }) => breaks) };
}

async function ofCiLink(
  store: HistoryStore,
  projectId: number,
  { kind, id }: CiLink,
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
