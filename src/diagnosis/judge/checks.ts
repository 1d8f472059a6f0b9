import { UNKNOWN_CAUSE } from '../../model/root-cause.js';
import type { Family } from '../../model/verdict.js';
import type { Conclusion, Finding } from '../analysis.js';
import type { Review, Suspect, Tie } from '../suspects.js';
import { passedOnRetry } from './rank-findings.js';
import { scoreOf } from './ties.js';

type Check = (finding: Finding) => Conclusion | null;

const NOT_THE_CODE = new Set<Family>(['runner', 'resources', 'artifacts', 'timeout']);

/** Whether the category alone says that no change is to blame. */
export function isEnvironmental({ transient, family }: Pick<Finding, 'transient' | 'family'>): boolean {
  return transient || NOT_THE_CODE.has(family);
}

/** The suspects whose diffs bear on the failure. Being alone in the range is no tie. */
function tied({ regression }: Finding): Suspect[] {
  return regression?.suspects.filter(({ ties }) => scoreOf(ties) > 0) ?? [];
}

/** Blames the first of the equally strongly tied suspects that fits. A weaker one is not blamed for how it was merged. */
function blaming(
  finding: Finding,
  fits: (suspect: Suspect) => boolean,
  cause: (suspect: Suspect) => string,
  basis: Conclusion['basis'],
): Conclusion | null {
  const strongest = tied(finding).filter((suspect, _, [first]) => suspect.ties[0]?.weight === first?.ties[0]?.weight);
  const suspect = strongest.find(fits);
  return suspect
    ? { cause: cause(suspect), basis, suspect, confidence: strongest.length === 1 ? 'high' : 'medium' }
    : null;
}

const reviewed =
  (...kinds: Review['kind'][]) =>
  (suspect: Suspect): boolean =>
    kinds.includes(suspect.review.kind);
const changing =
  (kind: Tie['kind']) =>
  (suspect: Suspect): boolean =>
    suspect.ties.some((tie) => tie.kind === kind);

const environment: Check = (finding) =>
  isEnvironmental(finding) ? { cause: finding.rootCause, confidence: finding.confidence, basis: 'category' } : null;

const passedOnSameCommit: Check = (finding) => {
  if (!passedOnRetry(finding) && !finding.passedLater?.sameCommit) return null;
  const basis = 'passed_on_retry';
  return finding.family === 'test'
    ? { cause: 'flaky_test', confidence: finding.confidence === 'low' ? 'medium' : 'high', basis }
    : { cause: UNKNOWN_CAUSE, confidence: 'low', basis };
};

const flakyHistory: Check = (finding) => {
  if (!finding.history?.flaky || tied(finding).length > 0) return null;
  return {
    cause: 'flaky_test',
    confidence: finding.jobs.some((job) => job.retry === 'failed') ? 'low' : 'medium',
    basis: 'flaky_history',
  };
};

const mergedUntested: Check = (finding) =>
  blaming(finding, reviewed('pushed', 'no_pipeline', 'not_green'), () => 'pipeline_skipped_before_merge', 'review');

const notSelected: Check = (finding) => {
  if (finding.family === 'deploy' || finding.regression?.ships) return null;
  const cause = ({ fromFork }: Suspect): string => (fromFork ? 'fork_repo_test_gap' : 'test_selection_gap');
  return blaming(finding, reviewed('job_not_run', 'test_not_run', 'allowed_to_fail'), cause, 'review');
};

const dependenciesChanged: Check = (finding) => {
  if (finding.family !== 'dependency') return null;
  const cause = 'dependency_upgrade';
  if (finding.regression?.unchanged) return { cause, confidence: 'high', basis: 'unchanged' };
  const suspect = tied(finding).find(changing('dependencies'));
  return suspect ? { cause, confidence: 'high', basis: 'change', suspect } : null;
};

const ciFilesChanged: Check = (finding) => {
  const suspect = tied(finding).find(changing('ci'));
  return suspect ? { cause: 'ci_config', confidence: 'high', basis: 'change', suspect } : null;
};

/** Either of the two merge requests may be the one more strongly tied to the failure. */
const staleBase: Check = (finding) => {
  const [strongest] = tied(finding);
  const suspect = tied(finding).find(
    ({ review, url }) => review.mergedBetween && [url, review.mergedBetween.url].includes(strongest?.url ?? ''),
  );
  if (!suspect) return null;
  return {
    cause: 'need_merge_train',
    confidence: suspect.review.mergedBetween?.exactBase ? 'high' : 'medium',
    basis: 'stale_base',
    suspect,
  };
};

const labelledBefore: Check = ({ history }) => {
  const causes = history?.earlierCauses.filter((cause) => cause !== UNKNOWN_CAUSE) ?? [];
  const times = (cause: string): number => causes.filter((other) => other === cause).length;
  const [cause] = causes.toSorted((a, b) => times(b) - times(a));
  return cause && times(cause) >= 2 ? { cause, confidence: 'medium', basis: 'labelled_before' } : null;
};

const nothingChanged: Check = (finding) => {
  if (!finding.regression?.unchanged) return null;
  const flaky = finding.family === 'test' && !finding.jobs.some((job) => job.retry === 'failed');
  return { cause: flaky ? 'flaky_test' : UNKNOWN_CAUSE, confidence: 'low', basis: 'unchanged' };
};

/** The first that applies wins. To add a root cause, add a check here and its sentence to templates/reason.md.liquid. */
const CHECKS: Check[] = [
  environment,
  passedOnSameCommit,
  flakyHistory,
  mergedUntested,
  notSelected,
  dependenciesChanged,
  ciFilesChanged,
  staleBase,
  labelledBefore,
  nothingChanged,
];

export function conclusionFor(finding: Finding): Conclusion {
  for (const check of CHECKS) {
    const conclusion = check(finding);
    if (conclusion) return conclusion;
  }
  if (finding.family === 'unknown') return { cause: finding.rootCause, confidence: 'low', basis: 'unrecognised' };
  // A log says what failed, and only hints at how that got past review.
  const [suspect] = tied(finding);
  const onlyAlone = !suspect && Boolean(finding.regression?.suspects.length);
  return {
    cause: finding.rootCause,
    confidence: finding.confidence === 'high' && !onlyAlone ? 'medium' : 'low',
    basis: 'category',
    suspect,
  };
}
