import { hash } from 'node:crypto';
import type { FailedAttempt } from '../../breaks/timeline/branch-pipeline.js';
import type { Occurrence } from '../../breaks/timeline/shows-absent.js';
import { reasonCluster } from '../../logs/reason-cluster.js';
import type { LogState, Project } from '../../model/pipeline.js';
import type { Redacted } from '../../model/redacted.js';
import { shorten } from '../../model/text.js';
import type { Verdict } from '../../model/verdict.js';
import { otherErrorsIn } from '../../pipelines/failures.js';
import type { Category } from '../../rules/rule.js';
import type { Symptom, SymptomDetail } from '../analysis.js';

const LINE_LENGTH = 300;
const EXCERPT_LINE_LENGTH = 200;
const CLUES = 10;

const alike = (one: Redacted, other: Redacted): boolean => reasonCluster(one)?.id === reasonCluster(other)?.id;
const keyOf = (text: string): string => hash('sha256', text, 'base64url').slice(0, 12);

/** What a job's log leads with. Jobs that failed the same way get the same key. */
export function symptomOfLog(
  { id, path, url }: Project,
  attempt: FailedAttempt,
  log: LogState,
  verdict: Verdict,
  categories: readonly Category[],
): Symptom {
  const { category, family, transient, confidence, rootCause, cluster } = verdict;
  const { job, retry, failures } = attempt;
  const symptom: Symptom = {
    key: keyOf([id, category, cluster ?? verdict.evidence?.text ?? ''].join('\n')),
    project: { id, path, url },
    ...{ category, family, transient, confidence, rootCause, cluster },
    test: failures.find(({ leading }) => leading)?.test?.id ?? null,
    jobs: [
      {
        id: job.id,
        pipelineId: job.pipelineId,
        name: job.name,
        log,
        retry,
        ...(job.standIn && { url: job.standIn.url }),
      },
    ],
    detail: detailOf(verdict),
  };
  return withCorrection(symptom, attempt, categories);
}

/** For a failure that its job's log does not lead with. `own` are its break's failures in that job. */
export function symptomOfFailure(ofLog: Symptom, { failure }: Occurrence, own: Occurrence[]): Symptom {
  const { line, error, signature, test } = failure;
  const failures = own.slice(0, CLUES).map((each) => each.failure);
  const clues = {
    reason: line ?? ('' as Redacted),
    tests: failures.flatMap((each) => each.test?.id ?? []),
    files: failures.flatMap(({ file }) => file ?? []),
  };
  const description = ofLog.detail?.description ?? '';
  return {
    ...ofLog,
    key: keyOf(`${ofLog.project.id} ${signature}`),
    cluster: error.includes('/') && error !== ofLog.cluster ? error : null,
    test: test?.id ?? null,
    secondary: true,
    history: undefined,
    detail: { description, advice: null, truncated: false, quote: line ? { line, excerpt: [] } : null, clues },
  };
}

/** The record has what a person said of the category. */
export function withCorrection(symptom: Symptom, attempt: FailedAttempt, categories: readonly Category[]): Symptom {
  const category = attempt.corrected && categories.find(({ id }) => id === attempt.verdict.category);
  if (!category) return symptom;
  const { id, family, transient, rootCause, description, advice } = category;
  const detail = symptom.detail && { ...symptom.detail, description, advice, onlyFailure: false };
  return { ...symptom, category: id, family, transient, rootCause, confidence: 'high', detail };
}

export function detailOf(verdict: Verdict): SymptomDetail {
  const { description, advice, evidence, excerpt, truncated, reason, tests, files, failures = [] } = verdict;
  const quote = evidence && {
    line: shorten(evidence.text, LINE_LENGTH),
    ...(verdict.headline && { headline: shorten(verdict.headline, LINE_LENGTH) }),
    excerpt: excerpt.map((line) => shorten(line, EXCERPT_LINE_LENGTH)),
  };
  const onlyFailure =
    tests.length <= 1 &&
    !verdict.stoppedEarly &&
    otherErrorsIn(verdict).length === 0 &&
    failures.every((failure, index) => index === 0 && alike(failure.reason, reason));
  const clues = {
    reason,
    ownReason: failures.length > 1 ? failures[0]?.reason : undefined,
    tests: tests.slice(0, CLUES),
    files: files.slice(0, CLUES),
    ...(verdict.testsRun && { testsRun: verdict.testsRun }),
  };
  return { description, advice, quote, truncated, clues, onlyFailure };
}
