import type { BreakRecord } from '../history/break-record.js';
import type { IncidentBreak, IncidentRecord } from '../history/incident-record.js';
import { formatDuration } from '../model/duration.js';
import type { Instant } from '../model/time.js';
import { projectsWithCode } from '../model/viewer.js';
import { repeatsOf } from './break-repeats.js';
import { incidentLink, localTime, type PageRequest, webLink, withBothEnds } from './page.js';
import type { RowColumn } from './table.js';

const FIXES = {
  retry: 'a retry',
  same_commit: 'a second run',
  flake: 'a later run',
  revert: 'a revert',
  change: 'a change',
};

/** A recorded break, one that only a thread tells of, or an outage. */
export interface ListedBreak extends Omit<BreakRecord, 'endsAt' | 'lastFailedAt' | 'pipelineId' | 'failedIn'> {
  /** Null where a thread is all that tells of it, and has no fix. */
  endsAt: Instant | null;
  /** For an outage, the number of its projects. */
  projects?: number;
}

export function listed(known: BreakRecord | IncidentBreak): ListedBreak {
  if ('endsAt' in known) return known;
  const { brokenProjectId: projectId, branch, fixedAt: endsAt } = known;
  return { ...known, projectId, branch: branch ?? '', endsAt, pipelineUrl: '', category: '', line: null, more: 0 };
}

export function nameOf({ test, job }: ListedBreak): string {
  return withBothEnds(test ?? job ?? 'An unnamed failure');
}

export function isFailing({ fixedAt, endsAt }: ListedBreak, now: Instant): boolean {
  return fixedAt === null && endsAt !== null && endsAt > now;
}

export function durationOf({ since, endsAt }: ListedBreak, now: Instant): number | null {
  return endsAt === null ? null : Math.max(0, Math.min(endsAt, now) - since);
}

function fixWords({ fixedBy, transientCause }: ListedBreak): string {
  // Whichever pipeline came next, no change fixed a transient failure.
  if (transientCause && fixedBy === 'change') return FIXES.flake;
  return fixedBy ? FIXES[fixedBy] : 'a fix';
}

export function breakColumns({ now }: PageRequest): RowColumn<ListedBreak>[] {
  return [
    { name: 'Failure', sort: 'failure', by: ({ test, job }) => test ?? job },
    { name: 'Branch', sort: 'project', by: ({ projectPath, branch }) => `${projectPath} ${branch}` },
    { name: 'Since', sort: 'since', type: 'time', by: ({ since }) => since },
    { name: 'Red for', sort: 'duration', type: 'number', by: (each) => durationOf(each, now()) },
    { name: 'Suspect' },
    { name: 'Incident' },
  ];
}

/** For the template `break-rows`: a few breaks, in the order given. */
export async function breakList(request: PageRequest, breaks: ListedBreak[]): Promise<object> {
  const columns = breakColumns(request).map(({ name, type }) => ({ name, numeric: type === 'number' }));
  return { rows: await breakRows(request, breaks), table: { columns } };
}

/** Each break with its incident, and with what it repeats. */
export async function breakRows(request: PageRequest, breaks: ListedBreak[]): Promise<object[]> {
  const { store, selection, viewer, now } = request;
  const withCode = viewer && projectsWithCode(viewer);
  const told = await store.incidentBreaks.of(breaks.map(({ breakId }) => breakId));
  const incidents = (await store.incidents.numbered(told.map(({ iid }) => iid))).sort(
    (a, b) => Number(a.excused) - Number(b.excused) || a.iid - b.iid,
  );
  const incidentOf = (id: string): IncidentRecord | undefined =>
    incidents.find(({ iid }) => told.some((each) => each.iid === iid && each.breakId === id));
  const repeats = await repeatsOf(request, breaks, told, incidents);

  return breaks.map((each) => {
    const { breakId: id, suspect, suspectUrl, suspectAuthor: author, suspectConfidence: confidence } = each;
    const [incident, duration] = [incidentOf(id), durationOf(each, now())];
    return {
      id,
      name: nameOf(each),
      href: selection.link('break', { id }),
      line: each.line && withBothEnds(each.line),
      more: each.more,
      repeats: repeats.get(id),
      url: webLink(each.pipelineUrl),
      project: each.projectPath,
      outageOf: each.projects,
      branch: each.branch,
      since: localTime(request, each.since),
      duration: duration === null ? null : formatDuration(duration),
      failing: isFailing(each, now()),
      fixedBy: each.fixedAt !== null && fixWords(each),
      transient: each.transientCause !== null,
      suspect: suspect && { reference: suspect, url: webLink(suspectUrl), author, confidence },
      suspectWithheld: withCode && (!withCode.includes(each.projectId) || each.job === null),
      incident: incident && (incident.confidential ? { withheld: viewer?.tracker === null } : incidentLink(incident)),
      // Its incident goes with its names, if it has one.
      failureWithheld: viewer?.readsAll === false && each.job === null,
    };
  });
}
