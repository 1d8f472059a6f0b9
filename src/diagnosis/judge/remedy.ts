import { type BreakFacts, passedByItself, type Remedy } from '../../history/break-record.js';
import type { Family } from '../../model/verdict.js';
import type { Investigation } from '../analysis.js';
import { blamedMoves } from '../moves.js';
import { accusedIn, type Regression, type Suspect } from '../suspects.js';
import { buildsOrTests } from './job-outcome.js';

type Found = Pick<BreakFacts, 'remedy' | 'remedySubject'>;

const NO_REMEDY: Found = { remedy: null, remedySubject: null };

export interface FailingJob {
  name: string;
  family: Family;
}

/** Such a job is not meant to run in a merge request. */
export function deploys({ name, family }: FailingJob, regression: Regression | undefined): boolean {
  return family === 'deploy' || (regression?.ships === true && !buildsOrTests(name));
}

/** What would have kept the break off its branch, where the evidence names one thing. */
export function remedyOf({ regression, fixedBy }: Investigation, job: FailingJob): Found {
  const passedUnchanged = passedByItself(fixedBy?.kind);
  const suspect = passedUnchanged ? undefined : accusedIn(regression);
  // No check before the merge would have run a deploy.
  if (suspect) return deploys(job, regression) ? NO_REMEDY : missingCheck(suspect);
  const [move, another] = blamedMoves(regression);
  if (move?.role === 'cause') {
    const canBePinned = move.kind !== 'date' && move.kind !== 'runner' && !another;
    return canBePinned ? { remedy: 'pin', remedySubject: move.name } : NO_REMEDY;
  }
  return passedUnchanged && job.family === 'test' ? { remedy: 'fix_test', remedySubject: null } : NO_REMEDY;
}

function missingCheck({ review, ties, fromFork }: Suspect): Found {
  const plain = (remedy: Remedy): Found => ({ remedy, remedySubject: null });
  const file = ties.find((tie) => tie.file && tie.weight > 0)?.file;
  const forFile = (remedy: Remedy): Found => (file ? { remedy, remedySubject: file } : NO_REMEDY);
  switch (review.kind) {
    case 'pushed':
      return plain('protect_branch');
    case 'no_pipeline':
    case 'not_green':
      return plain('require_pipeline');
    case 'allowed_to_fail':
      return plain('require_job');
    case 'job_not_run':
      return fromFork ? plain('run_for_forks') : forFile('run_job');
    case 'test_not_run':
      return forFile('run_test');
    default:
      return review.mergedBetween ? plain('merge_train') : NO_REMEDY;
  }
}
