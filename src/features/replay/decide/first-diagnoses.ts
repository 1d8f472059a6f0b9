import { groupIntoBreaks } from '../../../breaks/timeline/breaks.js';
import type { Streak } from '../../../breaks/timeline/streaks.js';
import type { Analysis, Guess, JudgedBreak, Symptom } from '../../../diagnosis/analysis.js';
import { withSymptoms } from '../../../diagnosis/analysis.js';
import { hidesFailures } from '../../../diagnosis/judge/guess.js';
import { isPartial, lacksEvidence } from '../../../diagnosis/judge/unanswered.js';
import { accusedIn } from '../../../diagnosis/suspects.js';
import type { LogState } from '../../../model/pipeline.js';
import { causeById, type LabelScheme } from '../../../model/root-cause.js';
import type { Instant } from '../../../model/time.js';
import type { Diagnosis, NoDiagnosis } from './replayed-break.js';

const LOG_GONE = new Set<LogState | undefined>(['erased', 'empty', 'forbidden']);

/** An analysis of the breaks that began at one moment, made as of that moment. */
export interface Moment {
  at: Instant;
  streaks: Streak[];
  analysis: Analysis;
}

export interface FirstDiagnosis {
  since: Instant;
  diagnosis: Diagnosis | NoDiagnosis;
  /** What a later break that fails the same way is recognised by. */
  sameness: { clusterId: string; brokenProjectId: number } | null;
}

/** GitLab failed to send a part, so another try may give another answer. */
export function isIncomplete(analysis: Analysis): boolean {
  return isPartial(analysis) || lacksEvidence(analysis);
}

/** An episode's breaks as the thread counts them, the leading one first, each with the first thing said of it. */
export function firstDiagnoses(moments: Moment[], scheme: LabelScheme): FirstDiagnosis[] {
  const said = moments.flatMap((moment) => judgedAt(moment).map((judged) => ({ ...judged, at: moment.at })));
  if (said.length === 0) return moments.slice(0, 1).map((moment) => withoutBreaks(moment, scheme));

  const accusedOf = ({ regression }: JudgedBreak): string | null => accusedIn(regression)?.url ?? null;
  return groupIntoBreaks(said, (each) => ({ began: 0, ended: null, environment: null, accused: accusedOf(each) })).map(
    ([
      {
        at,
        guess,
        symptoms: [lead],
      },
    ]) => ({
      since: at,
      diagnosis: lacksItsLog(lead) ? 'log_gone' : diagnosisOf(guess, scheme, lead),
      sameness: lead.cluster ? { clusterId: lead.cluster, brokenProjectId: lead.project.id } : null,
    }),
  );
}

/** Its configuration was rejected, or it failed in a project that may not be read. */
function withoutBreaks({ at, analysis: { guess, gaps } }: Moment, scheme: LabelScheme): FirstDiagnosis {
  return { since: at, diagnosis: hidesFailures(gaps) ? 'not_watched' : diagnosisOf(guess, scheme), sameness: null };
}

/** A job that never started has no log either, but GitLab's reason for its failure is enough. */
function lacksItsLog({ jobs, confidence }: Symptom): boolean {
  return confidence === 'low' && LOG_GONE.has(jobs[0]?.log);
}

/** A job may also hold a break that began with these and ended apart from them. */
function judgedAt({ streaks, analysis: { breaks } }: Moment): JudgedBreak[] {
  const failures = streaks.flatMap(({ occurrences }) => occurrences);
  const isAbout = ({ jobs, test }: Symptom): boolean =>
    failures.some(
      ({ attempt, failure }) => jobs.some(({ id }) => id === attempt.job.id) && (failure.test?.id ?? null) === test,
    );
  const own = breaks.filter(({ symptoms }) => symptoms.some(isAbout));
  if (own.length > 0) return own;
  // Until they ended apart, they were a part of another failure's break.
  const test = failures[0]?.failure.test?.id ?? null;
  return breaks.slice(0, 1).map((each) => withSymptoms(each, [{ ...each.symptoms[0], test }]));
}

function diagnosisOf({ cause, confidence, suspects }: Guess, scheme: LabelScheme, lead?: Symptom): Diagnosis {
  return {
    job: lead?.jobs[0]?.name ?? null,
    test: lead?.test ?? null,
    rootCause: causeById(scheme, cause).id,
    confidence,
    suspects: suspects.map(({ reference, url, confidence }) => ({ reference, url, confidence })),
  };
}
