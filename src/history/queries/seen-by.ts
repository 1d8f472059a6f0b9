import { type RawBuilder, sql } from 'kysely';
import { mayOpen, mayReadLogs, projectsWithCode, type Viewer } from '../../model/viewer.js';
import { type BreakFacts, type BreakRecord, failedProjectsOf } from '../break-record.js';
import type { FollowUpRecord, IncidentBreak, IncidentRecord, ToldPlace } from '../incident-record.js';
import type { QuarantinedTest } from '../quarantined-tests.js';
import type { Cluster } from '../types.js';

/*
 * What a viewer gets of the records that can tell of several projects at once. A failure belongs to one project, so
 * its queries need only a `Place`. docs/sign-in.md has the same rules in words.
 */

const NO_SUSPECT = {
  ...{ suspect: null, suspectUrl: null, suspectAuthor: null, suspectConfidence: null },
  ...{ remedy: null, remedySubject: null },
};
const NO_FAILURE = { job: null, test: null, file: null, line: null, category: '', transientCause: null };

function amongProjects(column: string, { projects }: Viewer): RawBuilder<boolean> {
  return sql`${sql.ref(column)} in (${sql.join([0, ...projects.map(({ id }) => id)])})`;
}

/** For `incident_breaks`: the viewer may read the project of the job, and that of the branch which it broke. */
export function isToldTo(viewer: Viewer | undefined): RawBuilder<boolean> {
  if (!viewer) return sql`true`;
  return sql`(${amongProjects('incident_breaks.broken_project_id', viewer)} and not exists (
    select 1 from break_records where break_records.break_id = incident_breaks.break_id
      and not ${amongProjects('break_records.project_id', viewer)}))`;
}

/** For `incident_records`: whether it has a break that the viewer may see or, with `told` false, one that they may not. */
export function hasBreakFor(viewer: Viewer | undefined, told: boolean): RawBuilder<boolean> {
  return sql`exists (select 1 from incident_breaks where incident_breaks.project_id = incident_records.project_id
    and incident_breaks.iid = incident_records.iid and ${told ? sql`` : sql`not`} ${isToldTo(viewer)})`;
}

/** For `incident_records`. One of no known project may be about any. */
export function isIncidentOf(viewer: Viewer | undefined): RawBuilder<boolean> {
  if (!viewer) return sql`true`;
  const placed = sql`coalesce(${amongProjects('incident_records.broken_project_id', viewer)}, ${sql.lit(viewer.readsAll)})`;
  return sql`(${hasBreakFor(viewer, true)} or (${placed} and not ${hasBreakFor(viewer, false)}))`;
}

/** `isShared`: it is also about a project that they may not read, and its title may name that. */
export function incidentSeenBy(viewer: Viewer, incident: IncidentRecord, isShared: boolean): IncidentRecord {
  const ownPart = isShared ? { ...incident, title: '', category: null, brokenProjectId: null, branch: null } : incident;
  return viewer.tracker ? ownPart : { ...ownPart, confidential: true, title: '', url: '', assignees: [] };
}

function withSuspectFor<Facts extends BreakFacts>(viewer: Viewer, facts: Facts): Facts {
  return facts.suspectUrl && !mayOpen(viewer, 'code', facts.suspectUrl) ? { ...facts, ...NO_SUSPECT } : facts;
}

/** CODEOWNERS is part of the code. */
export function ownersSeenBy<Told extends ToldPlace>(viewer: Viewer | undefined, told: Told[]): Told[] {
  if (!viewer) return told;
  const withCode = new Set(projectsWithCode(viewer));
  return told.map((each) => (withCode.has(each.brokenProjectId) ? each : { ...each, owners: null }));
}

export function toldSeenBy(viewer: Viewer | undefined, told: IncidentBreak[]): IncidentBreak[] {
  return viewer ? ownersSeenBy(viewer, told).map((each) => withSuspectFor(viewer, each)) : told;
}

/** Whether they may read the job that speaks for the break, which may be in a project that its pipeline triggered. */
export function mayReadFailure(viewer: Viewer | undefined, record: Pick<BreakRecord, 'failedIn'>): boolean {
  const [lead] = failedProjectsOf(record);
  return !viewer || (lead === undefined ? viewer.readsAll : mayReadLogs(viewer, lead));
}

/** A break of their branch stays, without its names, when they may not read the job that failed. */
export function breaksSeenBy(viewer: Viewer | undefined, records: BreakRecord[]): BreakRecord[] {
  if (!viewer) return records;
  return records
    .filter(({ projectId }) => mayReadLogs(viewer, projectId))
    .map((record) => {
      if (!mayReadFailure(viewer, record)) return { ...record, ...NO_FAILURE, ...NO_SUSPECT, more: 0, failedIn: null };
      const all = failedProjectsOf(record);
      const own = all.filter((id) => mayReadLogs(viewer, id));
      return withSuspectFor(
        viewer,
        own.length === all.length ? record : { ...record, more: 0, failedIn: own.join(' ') },
      );
    });
}

/** One that they may not read is counted like a confidential one. */
export function followUpsSeenBy(viewer: Viewer | undefined, followUps: FollowUpRecord[]): FollowUpRecord[] {
  if (!viewer) return followUps;
  return followUps.map((each) =>
    viewer.tracker && mayOpen(viewer, each.kind === 'issue' ? 'issues' : 'code', each.url)
      ? each
      : { ...each, title: '', owner: null, audience: 'nobody' },
  );
}

/** The quarantine file is part of the code. */
export function quarantinedSeenBy(viewer: Viewer | undefined, tests: QuarantinedTest[]): QuarantinedTest[] {
  return viewer ? tests.filter(({ project }) => projectsWithCode(viewer).includes(project.id)) : tests;
}

/** People write a rule from the logs of any project. The other clusters' titles are in each of their failures. */
export function mayReadRules(viewer: Viewer | undefined): boolean {
  return viewer?.readsAll ?? true;
}

export function clustersSeenBy(viewer: Viewer | undefined, clusters: Cluster[]): Cluster[] {
  if (mayReadRules(viewer)) return clusters;
  return clusters.map((each) => (each.kind === 'rule' ? { ...each, title: `The linked ${each.id}`, rule: '' } : each));
}
