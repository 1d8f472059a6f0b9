import type { FlakyTest } from '../../breaks/gather/test-runs.js';
import { flakePercent } from '../../history/records/flakiness.js';
import type { Cluster, Impact, StoredFailure } from '../../history/types.js';
import { mentions, url } from '../../markdown/escape.js';
import { formatDuration } from '../../model/duration.js';
import { shorten } from '../../model/text.js';
import { HOUR, type Instant } from '../../model/time.js';
import type { Settings } from '../context.js';

const TITLE_LENGTH = 120;
export const EXAMPLES = 5;
/** A flaky test may fail only once a week, so its issue stays open for longer. */
export const QUIET_DAYS = 14;

/** What an issue tells of. */
export interface Subject {
  cluster: Cluster;
  /** Over the last 7 days. */
  impact: Impact;
  /** Those that the issue's readers may see. */
  examples: StoredFailure[];
  /** Set for a flaky test whose logs they may read. `mention` is its code owner. */
  flaky: (FlakyTest & { redHours: number; mention: string | null; quarantined: boolean }) | null;
}

export function issueText(subject: Subject, { config, templates }: Settings): { title: string; text: string } {
  const { impact, examples, flaky } = subject;
  // A cluster's title has `%` for a subtest or a parameter, but the figures are those of one test.
  const cluster = { ...subject.cluster, title: shorten(flaky?.testId ?? subject.cluster.title, TITLE_LENGTH) };
  if (!flaky) {
    const view = {
      ...{ cluster, impact, closeBelow: config.history.fileIssues.closeBelow },
      examples: examples.map(({ pipeline, failure: { job, reason } }) => example(pipeline, job, reason)),
    };
    return { title: templates.renderTitle('cluster-issue-title', view), text: templates.render('cluster-issue', view) };
  }
  const { flakes, runs, days, since, trend, owner, mention, redHours, latest, quarantined } = flaky;
  const view = {
    ...{ cluster, impact, quietDays: QUIET_DAYS },
    flaky: {
      ...{ flakes, runs, days, trend, owner, quarantined, percent: flakePercent(flaky), since: dateOf(since) },
      mention: mention && !config.quiet ? mentions([mention]) : null,
      redFor: redHours > 0 ? formatDuration(redHours * HOUR) : null,
    },
    examples: flaky.examples.slice(0, EXAMPLES).map(({ at, job: name, failure: { jobId: id, error, evidence } }) => ({
      ...example(latest.pipeline, { id, name }, error.text),
      date: dateOf(at),
      evidence,
    })),
  };
  return {
    title: templates.renderTitle('flaky-test-issue-title', view),
    text: templates.render('flaky-test-issue', view),
  };
}

function example({ projectUrl }: StoredFailure['pipeline'], job: { id: number; name: string }, reason: string): object {
  return { job: job.name, url: url(`${projectUrl}/-/jobs/${job.id}`), reason: shorten(reason, 2 * TITLE_LENGTH) };
}

const dateOf = (instant: Instant): string => new Date(instant).toISOString().slice(0, 10);
