import { type Diagnosis, symptomsIn } from '../../diagnosis/analysis.js';
import type { IncidentBreak, IncidentRecord } from '../../history/incident-record.js';
import type { Sources } from '../../history/sources.js';
import { incidentBreaksOf } from '../incident-breaks.js';
import type { IncidentFacts } from '../incident-record.js';
import { readFollowUps } from './read-follow-ups.js';

const TESTS_IN_JOB = 50;
const ROWS_WITH_OWNERS = 5;

/** Keeps an incident's breaks and follow-ups for the reports. */
export async function saveDetails(
  sources: Sources,
  projectId: number,
  incident: IncidentRecord,
  facts: IncidentFacts,
): Promise<void> {
  const ref = { projectId, iid: incident.iid };
  const breaks = (facts.posted ?? facts.thread)?.record.breaks ?? [];
  await sources.store.incidentBreaks.save(ref, await breaksWithOwners(sources, incident, breaks));
  await sources.store.followUps.save(ref, facts.followUps ?? (await readFollowUps(sources, facts.issue, facts.thread)));
}

/** With the file and the owners that the history has for each failing test, which costs no call. */
export function breaksWithOwners(
  { store }: Sources,
  incident: IncidentRecord,
  breaks: Diagnosis[],
): Promise<IncidentBreak[]> {
  return Promise.all(
    incidentBreaksOf(incident, breaks).map(async (record) => {
      const job = symptomsIn(breaks).find(
        ({ test, project }) => test === record.test && project.id === record.brokenProjectId,
      )?.jobs[0];
      if (!record.test || !job || record.position >= ROWS_WITH_OWNERS) return record;
      const pipeline = { projectId: record.brokenProjectId, pipelineId: job.pipelineId };
      const stored = await store.failures.find(pipeline, { jobId: job.id, limit: TESTS_IN_JOB });
      const { failure } = stored.find((each) => each.failure.testId === record.test) ?? {};
      return failure?.file ? { ...record, file: failure.file, owners: failure.owners } : record;
    }),
  );
}
