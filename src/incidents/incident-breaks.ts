import type { Finding } from '../diagnosis/analysis.js';
import { judgeBreaks } from '../diagnosis/judge/judge-breaks.js';
import { isFixed } from '../diagnosis/judge/rank-findings.js';
import type { IncidentBreak, IncidentRecord } from '../history/incident-record.js';
import { withoutShard } from '../model/variant.js';

const MOST_FINDINGS = 200;
/** The root causes that are a hole in what is checked before a merge. */
const GAPS = new Set(['test_selection_gap', 'fork_repo_test_gap', 'pipeline_skipped_before_merge', 'need_merge_train']);

type Incident = Pick<IncidentRecord, 'iid' | 'createdAt' | 'closedAt' | 'confidential' | 'cause'>;

/** What the reports keep of a thread's findings. Of a confidential incident's, only what can be counted. */
export function incidentBreaksOf(incident: Incident, findings: Finding[]): IncidentBreak[] {
  const named = <Value>(value: Value | undefined): Value | null => (incident.confidential ? null : (value ?? null));
  return judgeBreaks(findings, [])
    .flatMap((judged, breakNumber) => judged.findings.map((finding) => ({ finding, guess: judged.guess, breakNumber })))
    .slice(0, MOST_FINDINGS)
    .map(({ finding, guess, breakNumber }, position): IncidentBreak => {
      const { project, course, transient, family, category } = finding;
      const fix = course?.fixedBy;
      const suspect = guess.suspects[0]?.confidence === 'low' ? undefined : guess.suspects[0];
      // The label is about the leading break.
      const cause = (breakNumber === 0 && incident.cause) || guess.cause;
      const job = finding.jobs[0]?.name;
      return {
        ...{ iid: incident.iid, openedAt: incident.createdAt, position, breakNumber },
        ...{ brokenProjectId: project.id, projectPath: project.path, branch: finding.branch ?? null },
        pipelineId: course?.began.id ?? null,
        since: course?.since ?? incident.createdAt,
        fixedAt: course ? (fix?.at ?? null) : isFixed(finding) ? incident.closedAt : null,
        fixPipelineId: fix?.pipeline.id ?? null,
        fixedBy: fix?.kind ?? null,
        transientCause: transient ? (family === 'runner' ? family : category) : null,
        clusterId: finding.cluster ?? null,
        gap: GAPS.has(cause) ? cause : null,
        job: named(job && withoutShard(job)),
        test: named(course?.test),
        file: named(transient ? null : finding.detail?.clues?.files[0]),
        owners: null,
        suspect: named(suspect?.reference),
        suspectUrl: named(suspect?.url),
        suspectAuthor: named(suspect?.author),
        suspectConfidence: named(suspect?.confidence),
        foreseen: fix?.foreseen ? (fix.foreseen.right ? 'right' : 'wrong') : null,
        foreseenConfidence: fix?.foreseen?.confidence ?? null,
      };
    });
}
