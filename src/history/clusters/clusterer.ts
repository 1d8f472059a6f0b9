import { createHash } from 'node:crypto';
import type { TeamSettings } from '../../config/team-settings.js';
import { reasonOfTest } from '../../logs/failures/test-error.js';
import { compileMasks, type Mask } from '../../logs/masks.js';
import { REASON_ALGORITHM, REASON_SEPARATOR, reasonCluster } from '../../logs/reason-cluster.js';
import type { Redacted } from '../../model/redacted.js';
import { shortDigest } from '../../model/short-digest.js';
import { variantOf } from '../../model/variant.js';
import { teamFinder } from '../teams.js';
import type { Cluster, IngestedFailure, KnownIssue } from '../types.js';
import { likePatternOf } from './rule-language/like.js';
import { type Matcher, parseRule, type RuleSubject } from './rule-language/parse.js';
import { quote } from './rule-language/tokens.js';
import { TEST_ALGORITHM, testCluster } from './test-cluster.js';

/** Raise it when stored failures would be clustered otherwise, although each reason keeps its cluster's id. */
const REVISION = 7;
const REASONS_REMEMBERED = 200;

/** The part of a failure that its clusters depend on. */
export type Clusterable = Pick<IngestedFailure, 'origin' | 'testId' | 'reason' | 'reportedAs' | 'log'> & {
  job: Pick<IngestedFailure['job'], 'name'>;
};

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
  readonly teamOf: ReturnType<typeof teamFinder>;
  readonly #mask: Mask;
  /** A job's failures come one after another, and share many of their reasons. */
  readonly #byReason = new Map<Redacted, Cluster | null>();
  readonly #rules: { known: KnownIssue; matchers: Matcher[] }[];

  constructor(masks: readonly string[], knownIssues: readonly KnownIssue[], teams: TeamSettings = {}) {
    const rulesOf = ({ rule, derivedRules = [] }: KnownIssue): string[] => [rule, ...derivedRules];
    this.#mask = compileMasks(masks);
    this.teamOf = teamFinder(teams);
    this.#rules = knownIssues.map((known) => ({ known, matchers: rulesOf(known).map(parseRule) }));
    const inputs = [REVISION, REASON_ALGORITHM, TEST_ALGORITHM, masks, knownIssues.map(rulesOf).sort(), teams];
    this.version = shortDigest(inputs);
  }

  clustersOf(failure: Clusterable): Cluster[] {
    const { origin, testId, log } = failure;
    const ofLog = this.#byReasons(log ? [...logReasonsOf(failure), log.reason] : []);
    const clusters = [
      ...this.reasonClustersOf(failure),
      origin === 'job' ? null : byTest(testId),
      ...this.knownIssuesOf(failure).map(({ id, rule }): Cluster => ({ id, kind: 'rule', title: rule, rule })),
      ...ofLog.map((cluster): Cluster => ({ ...cluster, id: logClusterId(cluster.id), kind: 'log' })),
      log && {
        id: `category/${log.category}`,
        kind: 'category' as const,
        title: log.category,
        rule: `category = ${quote(log.category)}`,
      },
    ];
    return clusters.filter((cluster) => cluster !== null);
  }

  /** One or none, except for a record in which an earlier version stored several errors. A report's wording wins. */
  reasonClustersOf(failure: Clusterable): Cluster[] {
    const { origin, testId, reason, reportedAs, log } = failure;
    const own = origin === 'report' ? reason : (reportedAs ?? log?.testReason);
    return this.#byReasons(own === undefined ? logReasonsOf(failure) : [reasonOfTest(testId, own)]);
  }

  /** Null for a reason too generic to mean anything. */
  byReason(reason: Redacted): Cluster | null {
    const known = this.#byReason.get(reason);
    if (known !== undefined) return known;
    const found = reasonCluster(this.#mask(reason));
    const cluster: Cluster | null = found && {
      id: found.id,
      kind: 'reason',
      title: found.key,
      rule: `reason LIKE ${quote(likePatternOf(found.key))}`,
    };
    if (this.#byReason.size === REASONS_REMEMBERED) this.#byReason.clear();
    this.#byReason.set(reason, cluster);
    return cluster;
  }

  knownIssuesOf(failure: Clusterable): KnownIssue[] {
    if (this.#rules.length === 0) return [];
    const subject = this.#subjectOf(failure);
    return this.#rules.filter(({ matchers }) => matchers.some((matches) => matches(subject))).map(({ known }) => known);
  }

  matches(rule: string, failure: Clusterable): boolean {
    return parseRule(rule)(this.#subjectOf(failure));
  }

  #byReasons(reasons: Redacted[]): Cluster[] {
    const clusters = reasons.flatMap((reason) => this.byReason(reason) ?? []);
    return [...new Map(clusters.map((cluster) => [cluster.id, cluster])).values()];
  }

  /** A rule sees every wording of the failure, and its cluster's title, so that a cluster's own rule always matches. */
  #subjectOf(failure: Clusterable): RuleSubject {
    const { origin, testId, reason, reportedAs, log, job } = failure;
    const ofJob =
      origin === 'report' || !log ? [] : [log.evidence, ...logReasonsOf(failure), log.ownReason ?? log.reason];
    const titles = this.reasonClustersOf(failure).map(({ title }) => title);
    const others = [reportedAs, log?.testReason, log?.ownReason, ...ofJob, ...titles];
    const reasons = new Set([reason, ...others.flatMap((each) => each?.replace(/\s+/g, ' ').trim() || [])]);
    return { test: testId, reasons: [...reasons], category: log?.category ?? '', variant: variantOf(job.name) };
  }
}

/** The failure's own reason in its log. Where that is not known, its job's, or one for each error of its job. */
export function logReasonsOf({ origin, log }: Clusterable): Redacted[] {
  if (!log) return [];
  if (log.ownReason !== undefined) return [log.ownReason];
  if (origin !== 'job') return [log.reason];
  const reasons = log.reason.split(REASON_SEPARATOR) as Redacted[];
  // A long list ends with a reason that was cut short, and a digest of the rest.
  return reasons.at(-1)?.startsWith('and more (') ? reasons.slice(0, -2) : reasons;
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
