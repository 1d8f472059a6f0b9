import { createHash } from 'node:crypto';
import { reasonCluster } from '../../logs/reason-cluster.js';
import type { Project } from '../../model/pipeline.js';
import type { Redacted } from '../../model/redacted.js';
import { shorten } from '../../model/text.js';
import type { Verdict } from '../../model/verdict.js';
import type { Finding, FindingDetail, FindingJob } from '../analysis.js';

const LINE_LENGTH = 300;
const EXCERPT_LINE_LENGTH = 200;
const CLUES = 10;

const alike = (one: Redacted, other: Redacted): boolean => reasonCluster(one)?.id === reasonCluster(other)?.id;

export function detailOf(verdict: Verdict): FindingDetail {
  const {
    description,
    advice,
    evidence,
    excerpt,
    truncated,
    reason,
    formerReason,
    tests,
    files,
    failures = [],
  } = verdict;
  const quote = evidence && {
    line: shorten(evidence.text, LINE_LENGTH),
    ...(verdict.headline && { headline: shorten(verdict.headline, LINE_LENGTH) }),
    excerpt: excerpt.map((line) => shorten(line, EXCERPT_LINE_LENGTH)),
  };
  const sole = tests.length <= 1 && failures.every((failure, index) => index === 0 && alike(failure.reason, reason));
  const clues = { reason, formerReason, tests: tests.slice(0, CLUES), files: files.slice(0, CLUES) };
  return { description, advice, quote, truncated, clues, sole };
}

/** The finding of a single job. Jobs that failed the same way get the same key. */
export function findingOf(
  { id, path, url }: Project,
  branch: string | null,
  job: FindingJob,
  verdict: Verdict,
): Finding {
  const { category, family, transient, confidence, rootCause, cluster } = verdict;
  const sameness = [id, category, verdict.cluster ?? verdict.evidence?.text ?? ''].join('\n');
  const key = createHash('sha256').update(sameness).digest('base64url').slice(0, 12);
  const project = { id, path, url };
  return {
    key,
    project,
    category,
    family,
    transient,
    confidence,
    rootCause,
    cluster,
    branch,
    jobs: [job],
    detail: detailOf(verdict),
  };
}

/** Joins the findings that share a key. The earliest speaks for all. */
export function mergeFindings(findings: Finding[]): Finding[] {
  const merged = new Map<string, Finding>();
  for (const finding of findings) {
    const first = merged.get(finding.key);
    const jobs = [...(first?.jobs ?? []), ...finding.jobs].sort((a, b) => a.id - b.id);
    merged.set(finding.key, { ...(first ?? finding), jobs });
  }
  return [...merged.values()].filter((finding) => finding.jobs.length > 0);
}
