import type { Finding } from '../../diagnosis/analysis.js';
import type { IncidentBreak, IncidentRecord } from '../../history/incident-record.js';
import type { Sources } from '../../history/sources.js';
import { incidentBreaksOf } from '../incident-breaks.js';
import type { IncidentFacts } from '../incident-record.js';
import { readFollowUps } from './read-follow-ups.js';

const TESTS_IN_JOB = 50;
const FINDINGS_WITH_OWNERS = 5;

/** Keeps an incident's findings and follow-ups for the reports. */
export async function saveDetails(
  sources: Sources,
  projectId: number,
  incident: IncidentRecord,
  facts: IncidentFacts,
): Promise<void> {
  const ref = { projectId, iid: incident.iid };
  const findings = (facts.posted ?? facts.thread)?.record.findings ?? [];
  await sources.store.incidentBreaks.save(ref, await ownedFindings(sources, incident, findings));
  await sources.store.followUps.save(ref, facts.followUps ?? (await readFollowUps(sources, facts.issue, facts.thread)));
}

/** With the file and the owners that the history has for each failing test, which costs no call. */
export function ownedFindings(
  { store }: Sources,
  incident: IncidentRecord,
  findings: Finding[],
): Promise<IncidentBreak[]> {
  return Promise.all(
    incidentBreaksOf(incident, findings).map(async (record) => {
      const finding = findings.find(
        ({ course, project }) => course?.test === record.test && project.id === record.brokenProjectId,
      );
      const job = finding?.jobs[0];
      if (!record.test || !job || record.position >= FINDINGS_WITH_OWNERS) return record;
      const pipeline = { projectId: record.brokenProjectId, pipelineId: job.pipelineId };
      const stored = await store.failures.find(pipeline, { jobId: job.id, limit: TESTS_IN_JOB });
      const { failure } = stored.find((each) => each.failure.testId === record.test) ?? {};
      return failure?.file ? { ...record, file: failure.file, owners: failure.owners } : record;
    }),
  );
}
