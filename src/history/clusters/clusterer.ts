import { createHash } from 'node:crypto';
import { compileMasks, type Mask } from '../../logs/masks.js';
import { formerReasonCluster, REASON_ALGORITHM, REASON_SEPARATOR, reasonCluster } from '../../logs/reason-cluster.js';
import type { Redacted } from '../../model/redacted.js';
import { variantOf } from '../../model/variant.js';
import type { Verdict } from '../../model/verdict.js';
import type { Cluster, Failure, KnownIssue } from '../types.js';
import { likePatternOf } from './rule-language/like.js';
import { type Matcher, parseRule, type RuleSubject } from './rule-language/parse.js';
import { quote } from './rule-language/tokens.js';
import { TEST_ALGORITHM, testCluster } from './test-cluster.js';

/** Raise it when stored failures would be clustered otherwise, although each reason keeps its cluster's id. */
const REVISION = 3;

/** The part of a failure that its clusters depend on. */
export type Clusterable = Pick<Failure, 'origin' | 'testId' | 'reason' | 'log'> & { job: { name: string } };

export function knownIssueId(rule: string): string {
  return `rule/${createHash('sha256').update(rule).digest('hex').slice(0, 16)}`;
}

export function logClusterId(reasonClusterId: string): string {
  return `log/${reasonClusterId}`;
}

/** Says which clusters a failure belongs to, under a project's masks and association rules. */
export class Clusterer {
  /** Differs whenever stored failures would now be clustered otherwise. */
  readonly version: string;
  readonly #mask: Mask;
  #lastLog: { reason: Redacted; cluster: Cluster | null } | undefined;
  readonly #rules: { known: KnownIssue; matches: Matcher }[];

  constructor(masks: readonly string[], knownIssues: readonly KnownIssue[]) {
    this.#mask = compileMasks(masks);
    this.#rules = knownIssues.map((known) => ({ known, matches: parseRule(known.rule) }));
    const inputs = [REVISION, REASON_ALGORITHM, TEST_ALGORITHM, masks, knownIssues.map(({ rule }) => rule).sort()];
    this.version = createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 16);
  }

  clustersOf(failure: Clusterable): Cluster[] {
    const { origin, testId, reason, log } = failure;
    const ofLog = log && this.#byLogReason(log.reason);
    const own = origin === 'report' ? reason : log?.testReason;
    const clusters = [
      own === undefined ? ofLog : this.byReason(own),
      origin === 'job' ? null : byTest(testId),
      ...this.knownIssuesOf(failure).map(({ id, rule }): Cluster => ({ id, kind: 'rule', title: rule, rule })),
      ofLog && { ...ofLog, id: logClusterId(ofLog.id), kind: 'log' as const },
      log && {
        id: `category/${log.category}`,
        kind: 'category' as const,
        title: log.category,
        rule: `category = ${quote(log.category)}`,
      },
    ];
    return clusters.filter((cluster) => cluster !== null);
  }

  /** Null for a reason too generic to mean anything. */
  byReason(reason: Redacted): Cluster | null {
    const cluster = reasonCluster(this.#mask(reason));
    return (
      cluster && {
        id: cluster.id,
        kind: 'reason',
        title: cluster.key,
        rule: `reason LIKE ${quote(likePatternOf(cluster.key))}`,
      }
    );
  }

  /** The ids under which incidents and failures with this log's reason are stored, by this version or by 0.1. */
  idsOf({ reason, formerReason }: Pick<Verdict, 'reason' | 'formerReason'>): string[] {
    const masked = [reason, formerReason].flatMap((each) => (each ? this.#mask(each) : []));
    const clusters = masked.flatMap((each) => [reasonCluster(each), formerReasonCluster(each)]);
    return [...new Set(clusters.flatMap((cluster) => cluster?.id ?? []))];
  }

  /** A job's failures come one after another, and share their log's reason. */
  #byLogReason(reason: Redacted): Cluster | null {
    if (this.#lastLog?.reason !== reason) this.#lastLog = { reason, cluster: this.byReason(reason) };
    return this.#lastLog.cluster;
  }

  get hasRules(): boolean {
    return this.#rules.length > 0;
  }

  knownIssuesOf(failure: Clusterable): KnownIssue[] {
    if (this.#rules.length === 0) return [];
    const subject = subjectOf(failure);
    return this.#rules.filter(({ matches }) => matches(subject)).map(({ known }) => known);
  }
}

function byTest(testId: string): Cluster {
  const { id, key } = testCluster(testId);
  return {
    id,
    kind: 'test',
    title: key,
    rule: key === testId ? `test = ${quote(key)}` : `test LIKE ${quote(likePatternOf(key))}`,
  };
}

/**
 * A log's reason is offered in every form that it is or was clustered by, so that a cluster's own rule matches. A job
 * with several errors matches the rule of each.
 */
function subjectOf({ origin, testId, reason, log, job }: Clusterable): RuleSubject {
  const parts = origin === 'job' ? (log?.reason.split(REASON_SEPARATOR) ?? []) : [];
  const ofLog = origin === 'report' ? [] : [log?.testReason, log?.reason, log?.formerReason, log?.evidence, ...parts];
  const reasons = new Set([reason, ...ofLog.flatMap((each) => each?.replace(/\s+/g, ' ').trim() || [])]);
  return { test: testId, reasons: [...reasons], category: log?.category ?? '', variant: variantOf(job.name) };
}
