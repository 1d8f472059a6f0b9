import { hash } from 'node:crypto';
import type { BranchPipeline } from '../../breaks/timeline/branch-pipeline.js';
import type { Break, TimelineBreak } from '../../breaks/timeline/breaks.js';
import type { Redacted } from '../../model/redacted.js';
import type { Finding, FixedBy } from '../analysis.js';
import type { PipelineLink } from '../suspects.js';
import { passedOnRetry } from './rank-findings.js';

/** Of the failures that a job's log does not lead with, so many of each beginning get a finding. */
const MOST_BESIDE = 3;
const CLUES = 10;

/** A finding, with the break that it is about. */
export interface TiedFinding {
  finding: Finding;
  tie: TimelineBreak | null;
}

/**
 * Shares findings, which are made of whole logs, out among an incident's breaks. A log that leads with another incident's
 * break gives no finding, and a break that no log leads with gets one of its own.
 */
export function tieToBreaks(findings: Finding[], own: TimelineBreak[], all: Break[]): TiedFinding[] {
  const ledBy = new Map(
    all.flatMap((each) =>
      each.occurrences.flatMap(({ attempt, failure }) => (failure.leading ? [[attempt.job.id, each] as const] : [])),
    ),
  );
  const leading = oncePerBreak(
    findings.flatMap((finding) => {
      const parts = new Map<string, TiedFinding>();
      for (const job of finding.jobs) {
        const led = ledBy.get(job.id);
        const tie = own.find((each) => each.break === led) ?? null;
        if (led && !tie) continue;
        const span = [led?.first.pipeline.id, led?.fix?.pipeline.id, tie?.origin].join();
        const part = parts.get(span) ?? { finding: { ...finding, jobs: [] }, tie };
        part.finding.jobs.push(job);
        parts.set(span, part);
      }
      return [...parts.values()];
    }),
  );

  const shown = new Set(leading.flatMap(({ finding }) => finding.jobs.map(({ id }) => ledBy.get(id))));
  const others = own
    .filter((each) => !shown.has(each.break))
    .sort((a, b) => Number(b.origin === 'own') - Number(a.origin === 'own'));
  const beside = others
    .filter(
      (each, index) =>
        others.slice(0, index).filter((other) => other.break.first.pipeline === each.break.first.pipeline).length <
        MOST_BESIDE,
    )
    .flatMap((tie) => findingBeside(tie, findings) ?? []);
  return [...leading, ...beside].map(({ finding, tie }) => ({
    tie,
    finding: tie
      ? withCourse(
          finding,
          tie,
          beside.some((each) => each.finding === finding),
        )
      : finding,
  }));
}

/** A log reads differently once something else fails in it too, but its break is the same. */
function oncePerBreak(tied: TiedFinding[]): TiedFinding[] {
  const pipelineOf = ({ finding }: TiedFinding): number => finding.jobs[0]?.pipelineId ?? 0;
  const kept: TiedFinding[] = [];
  for (const each of tied.toSorted((a, b) => pipelineOf(a) - pipelineOf(b))) {
    const earlier = each.tie && kept.find((other) => other.tie === each.tie && pipelineOf(other) < pipelineOf(each));
    if (earlier) earlier.finding.jobs.push(...each.finding.jobs);
    else kept.push(each);
  }
  return kept;
}

function findingBeside(tie: TimelineBreak, findings: Finding[]): TiedFinding | null {
  const { first, occurrences } = tie.break;
  const jobIds = new Set(occurrences.map(({ attempt }) => attempt.job.id));
  const host = findings.find(({ jobs }) => jobs.some(({ id }) => jobIds.has(id)));
  if (!host) return null;
  const { line, error, signature } = first.failure;
  const failures = occurrences
    .filter(({ pipeline }) => pipeline === first.pipeline)
    .slice(0, CLUES)
    .map(({ failure }) => failure);
  const clues = {
    reason: line ?? ('' as Redacted),
    tests: failures.flatMap(({ test }) => test?.id ?? []),
    files: failures.flatMap(({ file }) => file ?? []),
  };
  const finding: Finding = {
    ...host,
    key: hash('sha256', `${host.project.id} ${signature}`, 'base64url').slice(0, 12),
    cluster: error.includes('/') && error !== host.cluster ? error : null,
    jobs: findings.flatMap(({ jobs }) => jobs).filter(({ id }) => jobIds.has(id)),
    history: undefined,
    detail: {
      description: host.detail?.description ?? '',
      advice: null,
      truncated: false,
      quote: line ? { line, excerpt: [] } : null,
      clues,
    },
  };
  return { finding, tie };
}

function withCourse(
  finding: Finding,
  { break: { first, occurrences, since, fix }, origin }: TimelineBreak,
  beside: boolean,
): Finding {
  const link = ({ id, url }: BranchPipeline): PipelineLink => ({ id, url });
  const failedOnIt = (pipeline: BranchPipeline): boolean =>
    occurrences.some((each) => each.pipeline.sha === pipeline.sha);
  const onRetry = occurrences.some(({ pipeline }) => pipeline === fix?.pipeline);
  const fixedBy: FixedBy | null = fix && {
    kind: onRetry ? 'retry' : failedOnIt(fix.pipeline) ? 'same_commit' : 'change',
    pipeline: link(fix.pipeline),
    at: fix.at,
    change: null,
  };
  const own =
    occurrences.find(({ attempt, failure }) => attempt.job.id === finding.jobs[0]?.id && failure.leading) ?? first;
  const tests = new Set(
    occurrences.flatMap(({ pipeline, failure }) =>
      failure.test && pipeline === first.pipeline ? [failure.signature] : [],
    ),
  ).size;
  const later = fixedBy && !passedOnRetry(finding) ? fixedBy.pipeline : null;
  return {
    ...finding,
    course: {
      began: link(first.pipeline),
      since,
      test: own.failure.test?.id ?? null,
      tests,
      beside: beside || undefined,
      origin,
      fixedBy,
    },
    passedLater: later ? { newest: later, sameCommit: fixedBy?.kind === 'change' ? null : later } : undefined,
  };
}
