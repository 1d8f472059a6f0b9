import { reasonCluster } from '../../logs/reason-cluster.js';
import { groupedBy } from '../../model/grouped.js';
import type { Redacted } from '../../model/redacted.js';
import { DAY, type Instant } from '../../model/time.js';
import { isSameError, saysTooLittle, VARYING_VALUES } from '../../quarantine/same-error.js';

/** So many failures in a row are a break, whatever the test's past. */
export const FAILURES_OF_A_BREAK = 3;
/** A test that flakes more rarely than this, and fails twice in a row, is more likely broken. */
const RATE_OF_A_REPEAT = 0.05;
/** A rate is taken over this long at most, and a test that has not flaked for so long is no longer flaky. */
export const FLAKY_FOR = 30 * DAY;
/** An unrelated change may have broken and mended a test in a way that paths do not show, but hardly three times. */
const FLAKES_WITHOUT_PROOF = 3;
const TREND_PERIOD = 7 * DAY;
/** Standard errors by which two rates must differ. */
const CLEAR_DIFFERENCE = 2;

/** What lay between a failure and the next pass: nothing, only docs and comments, or code that has no link to the test. */
export type FlakeEvidence = 'same_commit' | 'harmless_change' | 'unrelated_change';

export interface TestError {
  text: Redacted;
  inReport: boolean;
  /** The log's words for it, since a retried attempt may have no report. */
  logged?: Redacted | undefined;
}

/** One test in one job of one pipeline, with all the job's attempts. */
export interface TestRun {
  pipelineId: number;
  /** Without its shard. */
  job: string;
  ref: string;
  mergeRequest: number | null;
  /** When the pipeline was created. */
  at: Instant;
  /** In the end. A run that passed on retry has a `failure` too. */
  passed: boolean;
  /** A report lists it as passed. Otherwise a pass may be taken from a green job, which says nothing of a quarantined test. */
  reported?: boolean;
  /** Its first, even if the job was green. */
  failure: {
    jobId: number;
    error: TestError;
    evidence: FlakeEvidence | null;
    /** It is one of two failures in a row. */
    repeated?: boolean;
  } | null;
}

export type FailedTestRun = TestRun & { failure: NonNullable<TestRun['failure']> };

export interface Flakiness {
  /** It flaked in `flakes` of the `runs` pipelines that ran it in the last `days`. */
  flakes: number;
  runs: number;
  days: number;
  rate: number;
  /** When it began to flake. */
  since: Instant;
  /** The last 7 days against those before. */
  trend: 'new' | 'rising' | 'steady' | 'falling';
  /** The runs that count as flakes in those days, with their errors, newest first. */
  examples: [FailedTestRun, ...FailedTestRun[]];
}

/** The one rule for whether a test is flaky at `now`: with this error or, without one, at all. Null if it is not. */
export function flakinessOf(runs: readonly TestRun[], now: Instant, error?: TestError): Flakiness | null {
  const past = runs.filter(({ at }) => at <= now).sort((a, b) => b.at - a.at);
  const candidates = past.filter((run): run is FailedTestRun => Boolean(run.failure?.evidence));
  const sure = candidates.filter((run) => isProven(run) || !run.failure.repeated);
  const figures = figuresOf(sure, past, now, error);
  // Two failures, and a pass only after a change to code, are what a short break looks like too.
  const countsAll = figures && sure.length < candidates.length && explainsFailures(figures, 2);
  return countsAll ? figuresOf(candidates, past, now, error) : figures;
}

/**
 * A quarantined test's failures are no breaks, so nobody reads the changes around them. Once a test has flaked, those of
 * these jobs count as flakes without proof if it passed soon after. `runs` are oldest first.
 */
export function withExcusedFlakes(runs: TestRun[], excusedJobs: ReadonlySet<number>): TestRun[] {
  if (excusedJobs.size === 0 || !runs.some(({ failure }) => failure?.evidence)) return runs;
  const inARow = new Map<TestRun, number>();
  for (const own of groupedBy(runs, ({ ref, job }) => `${ref} ${job}`).values()) {
    let failed: TestRun[] = [];
    for (const run of own) {
      if (!run.passed) failed.push(run);
      else if (run.reported) {
        for (const each of failed) inARow.set(each, failed.length);
        failed = [];
      }
    }
  }
  return runs.map((run) => {
    const { failure } = run;
    const times = inARow.get(run) ?? FAILURES_OF_A_BREAK;
    if (!failure || failure.evidence || !excusedJobs.has(failure.jobId) || times >= FAILURES_OF_A_BREAK) return run;
    return { ...run, failure: { ...failure, evidence: 'unrelated_change', repeated: times > 1 } };
  });
}

/** Whether so many failures in a row can be put down to flakes at this rate. */
export function explainsFailures({ rate }: Flakiness, inARow: number): boolean {
  return inARow < FAILURES_OF_A_BREAK && (inARow === 1 || rate >= RATE_OF_A_REPEAT);
}

function figuresOf(candidates: FailedTestRun[], past: TestRun[], now: Instant, error?: TestError): Flakiness | null {
  const recognised = error ? flakesWith(error, candidates) : flakesAmong(candidates);

  let since = now;
  for (const { at } of recognised) if (since - at <= FLAKY_FOR) since = at;
  const from = Math.max(since, now - FLAKY_FOR);
  const [latest, ...earlier] = recognised.filter(({ at }) => at >= from);
  if (!latest) return null;

  const examples: Flakiness['examples'] = [latest, ...earlier];
  const tallyIn = (start: Instant, end: Instant): Tally => {
    const count = (some: TestRun[]): number =>
      new Set(some.flatMap(({ at, pipelineId }) => (at >= start && at < end ? pipelineId : []))).size;
    return { flakes: count(examples), runs: count(past) };
  };
  const whole = tallyIn(from, now + 1);
  const lastWeek = now - TREND_PERIOD;
  return {
    ...whole,
    days: Math.max(1, Math.ceil((now - from) / DAY)),
    rate: whole.flakes / whole.runs,
    since,
    trend: since >= lastWeek ? 'new' : trendOf(tallyIn(from, lastWeek), tallyIn(lastWeek, now + 1)),
    examples,
  };
}

/** To two figures, so that a rare flake is not 0%. */
export function flakePercent({ rate }: Flakiness): number {
  return Number((100 * rate).toPrecision(2));
}

/** How many pipelines it flaked in from then on. */
export function flakesSince({ examples }: { examples: readonly TestRun[] }, since: Instant): number {
  return new Set(examples.flatMap(({ at, pipelineId }) => (at >= since ? pipelineId : []))).size;
}

function isProven({ failure }: FailedTestRun): boolean {
  return failure.evidence !== 'unrelated_change';
}

function flakesAmong(candidates: FailedTestRun[]): FailedTestRun[] {
  const flakes = new Set(candidates.filter(isProven));
  const errors = new Map(candidates.map((run) => [run.failure.error.text, run]));
  for (const run of errors.values())
    if (!flakes.has(run)) for (const each of flakesWith(run.failure.error, candidates)) flakes.add(each);
  const known = new Set([...flakes].map(({ failure }) => failure.error.text));
  return candidates.filter(({ failure }) => known.has(failure.error.text));
}

/** The flakes that have this error, if they are enough to go by. */
function flakesWith(error: TestError, candidates: FailedTestRun[]): FailedTestRun[] {
  const alike = (compare: Comparison): FailedTestRun[] =>
    candidates.filter(({ failure }) => hasWording(failure.error, error, compare));
  const similar = alike(isSameButForValues);
  if (differInValues(similar.filter(isProven).map(({ failure }) => failure.error.text))) return similar;
  const same = alike((known, seen) => isSameError(known, seen) && !saysTooLittle(seen));
  return same.some(isProven) || same.length >= FLAKES_WITHOUT_PROOF ? same : [];
}

type Comparison = (known: Redacted, seen: Redacted) => boolean;

const isSameButForValues: Comparison = (known, seen) => {
  const cluster = reasonCluster(seen);
  return cluster !== null && cluster.id === reasonCluster(known)?.id;
};

/** Texts that differ only in a port or a duration are one error. */
function differInValues(texts: Redacted[]): boolean {
  const distinct: Redacted[] = [];
  for (const text of texts) {
    if (!distinct.some((other) => isSameError(other, text))) distinct.push(text);
    if (distinct.length === VARYING_VALUES) return true;
  }
  return false;
}

/** A report and a log word one error differently. */
function hasWording(known: TestError, seen: TestError, compare: Comparison): boolean {
  if (compare(known.text, seen.text)) return true;
  return known.inReport !== seen.inReport && Boolean(known.logged && seen.logged && compare(known.logged, seen.logged));
}

type Tally = Pick<Flakiness, 'flakes' | 'runs'>;

/** A test of two proportions, so that chance is not called a trend. */
function trendOf(before: Tally, lately: Tally): Flakiness['trend'] {
  if (before.runs === 0 || lately.runs === 0) return 'steady';
  const rate = (before.flakes + lately.flakes) / (before.runs + lately.runs);
  const standardError = Math.sqrt(rate * (1 - rate) * (1 / before.runs + 1 / lately.runs));
  const difference = lately.flakes / lately.runs - before.flakes / before.runs;
  if (Math.abs(difference) <= CLEAR_DIFFERENCE * standardError) return 'steady';
  return difference > 0 ? 'rising' : 'falling';
}
