import { transientCauseOf } from '../breaks/timeline/outages.js';
import type { Diagnosis } from '../diagnosis/analysis.js';
import { outcomeOf } from '../diagnosis/judge/break-record.js';
import { judge } from '../diagnosis/judge/guess.js';
import type { IncidentBreak, IncidentRecord } from '../history/incident-record.js';
import { withoutShard } from '../model/variant.js';

const MOST_ROWS = 200;
/** The root causes that are a hole in what is checked before a merge. */
const CHECK_GAPS = new Set([
  'test_selection_gap',
  'fork_repo_test_gap',
  'pipeline_skipped_before_merge',
  'need_merge_train',
]);

type Incident = Pick<IncidentRecord, 'iid' | 'createdAt' | 'closedAt' | 'confidential' | 'cause'>;

/** What the reports keep of a thread's breaks: a row for each symptom. Of a confidential incident's, only what can be counted. */
export function incidentBreaksOf(incident: Incident, breaks: Diagnosis[]): IncidentBreak[] {
  const named = <Value>(value: Value | undefined): Value | null => (incident.confidential ? null : (value ?? null));
  return judge({ breaks, gaps: [] })
    .breaks.flatMap((diagnosis, rank) => diagnosis.symptoms.map((symptom) => ({ diagnosis, symptom, rank })))
    .slice(0, MOST_ROWS)
    .map(({ diagnosis, symptom, rank }, position): IncidentBreak => {
      const { project, transient, jobs, test, detail } = symptom;
      const outcome = outcomeOf(diagnosis, { name: jobs[0]?.name ?? '', family: symptom.family });
      // The label is about the leading break.
      const cause = (rank === 0 && incident.cause) || diagnosis.guess.cause;
      const job = jobs[0]?.name;
      const isDated = diagnosis.since !== null;
      return {
        ...{ iid: incident.iid, openedAt: incident.createdAt, position, breakId: diagnosis.id },
        ...{ brokenProjectId: project.id, projectPath: project.path, branch: diagnosis.branch },
        ...outcome,
        pipelineId: isDated ? diagnosis.began.id : null,
        since: diagnosis.since ?? incident.createdAt,
        fixedAt: isDated ? outcome.fixedAt : diagnosis.fixedBy && incident.closedAt,
        transientCause: transientCauseOf(symptom),
        clusterId: symptom.cluster,
        checkGap: CHECK_GAPS.has(cause) ? cause : null,
        job: named(job && withoutShard(job)),
        test: named(test),
        file: named(transient ? null : detail?.clues?.files[0]),
        owners: null,
        remedy: named(outcome.remedy),
        remedySubject: named(outcome.remedySubject),
        suspect: named(outcome.suspect),
        suspectUrl: named(outcome.suspectUrl),
        suspectAuthor: named(outcome.suspectAuthor),
        suspectConfidence: named(outcome.suspectConfidence),
      };
    });
}
