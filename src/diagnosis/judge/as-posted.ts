import { isErased, tellsNothing } from '../../breaks/timeline/erased-logs.js';
import { type Diagnosis, jobIdsOf } from '../analysis.js';
import type { InvestigatedBreak } from './investigation.js';
import { postedAs } from './withheld.js';

/** Whether the first suspect was the reverted change goes by what people were shown, and not by a later search. */
export function withPostedPrediction(diagnosis: Diagnosis, posted: Diagnosis[]): Diagnosis {
  const { fixedBy } = diagnosis;
  const predicted = postedAs(diagnosis, posted)?.fixedBy?.predicted;
  return fixedBy?.kind === 'revert' && predicted ? { ...diagnosis, fixedBy: { ...fixedBy, predicted } } : diagnosis;
}

/**
 * Without its log, a break has no suspects and cannot be told from others in its job. So what the thread said while
 * the log was there stands, and only the fix is new. Null if that does not apply.
 */
export function asPostedBeforeErasure(
  diagnosis: Diagnosis,
  { lead, streaks }: InvestigatedBreak,
  posted: Diagnosis[],
  cleared: number[],
): Diagnosis[] | null {
  const { attempt } = lead.first;
  if (!isErased(attempt) || attempt.corrected) return null;
  const failed = streaks.flatMap(({ occurrences }) => occurrences);
  const isPartOfIt = (each: Diagnosis): boolean =>
    failed.some(
      ({ attempt, failure }) =>
        jobIdsOf(each).includes(attempt.job.id) &&
        (tellsNothing(attempt) || (failure.test?.id ?? null) === each.symptoms[0].test),
    );
  // A log that never told anything has not been erased.
  const hadLog = ({ symptoms: [{ jobs, category }] }: Diagnosis): boolean =>
    jobs[0]?.log === 'read' && (attempt.job.erased || category !== 'unknown');
  const told = posted.filter((each) => hadLog(each) && isPartOfIt(each));
  const kept = told.map((each): Diagnosis => {
    const regression = each.regression && {
      ...each.regression,
      confirmed: each.regression.confirmed || diagnosis.regression?.confirmed,
      suspects: each.regression.suspects.filter(({ iid }) => !cleared.includes(iid ?? 0)),
    };
    // A single break still takes in new jobs and retries.
    const base = told.length === 1 ? { ...diagnosis, tests: each.tests } : each;
    const isSameFix = told.length > 1 || each.fixedBy?.pipeline.id === diagnosis.fixedBy?.pipeline.id;
    return { ...base, regression, fixedBy: (isSameFix && each.fixedBy) || diagnosis.fixedBy };
  });
  return kept.length > 0 ? kept : null;
}
