import { UNKNOWN_CAUSE } from '../../model/root-cause.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Conclusion, Finding } from '../analysis.js';
import { isAccused, isTied, type Review, type Suspect, type Tie } from '../suspects.js';
import { buildsOrTests } from './job-outcome.js';
import { passedOnRetry } from './rank-findings.js';

type Check = (finding: Finding) => Conclusion | null;

function accused({ regression }: Finding): Suspect[] {
  return regression?.suspects.filter(isAccused) ?? [];
}

/** The accused, or failing that the likeliest change if something ties it to the failure. */
function blamable(finding: Finding): Suspect[] {
  const sure = accused(finding);
  return sure.length > 0 ? sure : (finding.regression?.suspects.slice(0, 1).filter(isTied) ?? []);
}

/** A root cause that blames a change is as sure as its suspect. */
function blaming(
  finding: Finding,
  fits: (suspect: Suspect) => boolean,
  cause: (suspect: Suspect) => string,
  basis: Conclusion['basis'],
): Conclusion | null {
  const suspect = blamable(finding).find(fits);
  return suspect ? { cause: cause(suspect), basis, suspect, confidence: suspect.confidence } : null;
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
  blamesEnvironment(finding) ? { cause: finding.rootCause, confidence: finding.confidence, basis: 'category' } : null;

const passedOnSameCommit: Check = (finding) => {
  if (!passedOnRetry(finding) && !finding.passedLater?.sameCommit) return null;
  const basis = 'passed_on_retry';
  return finding.family === 'test'
    ? { cause: 'flaky_test', confidence: finding.confidence === 'low' ? 'medium' : 'high', basis }
    : { cause: UNKNOWN_CAUSE, confidence: 'low', basis };
};

const flakyHistory: Check = (finding) => {
  const { confirmed, suspects = [] } = finding.regression ?? {};
  const isBlamed = suspects.some((suspect) => isTied(suspect) || changing('reverted')(suspect));
  if (!finding.history?.flaky || confirmed || isBlamed) return null;
  return {
    cause: 'flaky_test',
    confidence: finding.jobs.some((job) => job.retry === 'failed') ? 'low' : 'medium',
    basis: 'flaky_history',
  };
};

const mergedUntested: Check = (finding) =>
  blaming(finding, reviewed('pushed', 'no_pipeline', 'not_green'), () => 'pipeline_skipped_before_merge', 'review');

const notSelected: Check = (finding) => {
  const deploys = finding.regression?.ships && !buildsOrTests(finding.jobs[0]?.name ?? '');
  if (finding.family === 'deploy' || deploys) return null;
  const cause = ({ fromFork }: Suspect): string => (fromFork ? 'fork_repo_test_gap' : 'test_selection_gap');
  return blaming(finding, reviewed('job_not_run', 'test_not_run', 'allowed_to_fail'), cause, 'review');
};

const dependenciesChanged: Check = (finding) => {
  if (finding.family !== 'dependency') return null;
  const cause = 'dependency_upgrade';
  if (finding.regression?.unchanged) return { cause, confidence: 'high', basis: 'unchanged' };
  return blaming(finding, changing('dependencies'), () => cause, 'change');
};

const ciFilesChanged: Check = (finding) =>
  finding.family === 'config' || finding.family === 'dependency'
    ? blaming(finding, changing('ci'), () => 'ci_config', 'change')
    : null;

const staleBase: Check = (finding) => {
  const conclusion = blaming(
    finding,
    ({ review }) => review.mergedBetween !== null,
    () => 'need_merge_train',
    'stale_base',
  );
  return conclusion?.confidence === 'high' && !conclusion.suspect?.review.mergedBetween?.exactBase
    ? { ...conclusion, confidence: 'medium' }
    : conclusion;
};

const labelledBefore: Check = ({ history }) => {
  const causes = history?.earlierCauses.filter((cause) => cause !== UNKNOWN_CAUSE) ?? [];
  const times = (cause: string): number => causes.filter((other) => other === cause).length;
  const [cause] = causes.toSorted((a, b) => times(b) - times(a));
  return cause && times(cause) >= 2 ? { cause, confidence: 'medium', basis: 'labelled_before' } : null;
};

/** What people have said of a failure outranks a guess from its log, but not the evidence against a change. */
const labelledAndUnblamed: Check = (finding) => (accused(finding).length === 0 ? labelledBefore(finding) : null);

const nothingChanged: Check = (finding) => {
  if (!finding.regression?.unchanged) return null;
  const flaky = finding.family === 'test' && !finding.jobs.some((job) => job.retry === 'failed');
  return { cause: flaky ? 'flaky_test' : UNKNOWN_CAUSE, confidence: 'low', basis: 'unchanged' };
};

/** The first that applies wins. To add a root cause, add a check here and its sentence to templates/reason.md.liquid. */
const CHECKS: Check[] = [
  labelledAndUnblamed,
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
  const [suspect] = accused(finding);
  if (finding.family === 'unknown')
    return { cause: finding.rootCause, confidence: 'low', basis: 'unrecognised', suspect };
  // A log says what failed, and only hints at how that got past review.
  return {
    cause: finding.rootCause,
    confidence: finding.confidence === 'high' ? 'medium' : 'low',
    basis: 'category',
    suspect,
  };
}
