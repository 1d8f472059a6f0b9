import type { Break } from '../../../breaks/timeline/streaks.js';
import type { Analysis, Finding, Guess } from '../../../diagnosis/analysis.js';
import { hidesFailures } from '../../../diagnosis/judge/guess.js';
import { type JudgedBreak, judgeBreaks } from '../../../diagnosis/judge/judge-breaks.js';
import type { LogState } from '../../../model/pipeline.js';
import { causeById, type LabelScheme } from '../../../model/root-cause.js';
import type { Instant } from '../../../model/time.js';
import type { Diagnosis, NoDiagnosis } from './replayed-break.js';

const LOG_GONE = new Set<LogState | undefined>(['erased', 'empty', 'forbidden']);

/** An analysis of the breaks that began at one moment, made as of that moment. */
export interface Moment {
  at: Instant;
  breaks: Break[];
  analysis: Analysis;
}

export interface FirstDiagnosis {
  since: Instant;
  diagnosis: Diagnosis | NoDiagnosis;
  /** What a later break that fails the same way is recognised by. */
  sameness: { clusterId: string; brokenProjectId: number } | null;
}

/** GitLab failed to send a part, so another try may give another answer. */
export function isIncomplete({ gaps, findings }: Analysis): boolean {
  return (
    gaps.some(({ kind }) => kind === 'unavailable') ||
    findings.some(
      ({ jobs, regression }) =>
        jobs.some(({ log }) => log === 'unavailable') || regression?.missing.includes('unavailable'),
    )
  );
}

/** An episode's breaks as the thread counts them, the leading one first, each with the first thing said of it. */
export function firstDiagnoses(moments: Moment[], scheme: LabelScheme): FirstDiagnosis[] {
  const said = moments.flatMap((moment) => judgedAt(moment).map((judged) => ({ ...judged, at: moment.at })));
  if (said.length === 0) return moments.slice(0, 1).map((moment) => withoutFindings(moment, scheme));

  const counted = judgeBreaks(
    said.flatMap(({ findings }) => findings),
    [],
  );
  const firsts = counted.flatMap(
    ({ findings }) => said.find((each) => each.findings.some((finding) => findings.includes(finding))) ?? [],
  );
  return [...new Set(firsts)].map(({ at, guess, findings: [lead] }) => ({
    since: at,
    diagnosis: lacksItsLog(lead) ? 'log_gone' : diagnosisOf(guess, scheme, lead),
    sameness: lead.cluster ? { clusterId: lead.cluster, brokenProjectId: lead.project.id } : null,
  }));
}

/** Its configuration was rejected, or it failed in a project that may not be read. */
function withoutFindings({ at, analysis: { guess, gaps } }: Moment, scheme: LabelScheme): FirstDiagnosis {
  return { since: at, diagnosis: hidesFailures(gaps) ? 'not_watched' : diagnosisOf(guess, scheme), sameness: null };
}

/** A job that never started has no log either, but GitLab's reason for its failure is enough. */
function lacksItsLog({ jobs, confidence }: Finding): boolean {
  return confidence === 'low' && LOG_GONE.has(jobs[0]?.log);
}

/** A job may also hold a break that began with these and ended apart from them. */
function judgedAt({ breaks, analysis: { findings, gaps } }: Moment): JudgedBreak[] {
  const own = findings.filter((finding) => breaks.some((each) => isAbout(finding, each)));
  return own.length > 0 ? judgeBreaks(own, gaps) : judgeBreaks(findings, gaps).slice(0, 1);
}

function isAbout({ course, jobs, detail }: Finding, { occurrences }: Break): boolean {
  return occurrences.some(({ attempt, failure }) => {
    if (!jobs.some(({ id }) => id === attempt.job.id)) return false;
    if (!course?.beside) return failure.leading;
    return failure.test ? failure.test.id === course.test : failure.line === detail?.quote?.line;
  });
}

function diagnosisOf({ cause, confidence, suspects }: Guess, scheme: LabelScheme, lead?: Finding): Diagnosis {
  return {
    job: lead?.jobs[0]?.name ?? null,
    test: lead?.course?.test ?? null,
    rootCause: causeById(scheme, cause).id,
    confidence,
    suspects: suspects.map(({ reference, url, confidence }) => ({ reference, url, confidence })),
  };
}
