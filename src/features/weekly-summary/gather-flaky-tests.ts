import { breaksBy, flakyTestOf } from '../../breaks/gather/test-runs.js';
import type { BreakRecord } from '../../history/break-record.js';
import { failingTestsIn, type RankedCluster } from '../../history/history-figures.js';
import { flakesSince } from '../../history/records/flakiness.js';
import { redHoursOf } from '../../history/red-hours.js';
import type { HistoryFilter } from '../../history/types.js';
import type { Week } from '../../reports/week.js';
import type { Context } from '../context.js';
import type { SummaryHistory } from './view/summary-view.js';

const CANDIDATES = 20;

/** The week's flaky tests, the flakiest first, and those of the `recorded` breaks that were their flakes. */
export async function readFlakyTests(
  context: Context,
  week: Week,
  filter: HistoryFilter,
  recorded: BreakRecord[],
): Promise<{ tests: SummaryHistory['flakyTests']; breaks: BreakRecord[] }> {
  const atItsEnd = { ...context, now: () => Math.min(context.now(), week.end - 1) };
  const tests: SummaryHistory['flakyTests'] = [];
  const breaks: BreakRecord[] = [];
  for (const cluster of await failingTestsIn(context.store, filter, CANDIDATES)) {
    const flaky = await flakyTestOf(atItsEnd, cluster.id, filter);
    // The cluster's own count takes in the test's other parameters and projects.
    const flakes = flaky ? Math.max(flakesSince(flaky, week.start), cluster.impact.flakes) : 0;
    if (!flaky || flakes === 0) continue;
    const own = breaksBy(flaky, recorded);
    breaks.push(...own);
    tests.push({ ...cluster, impact: { ...cluster.impact, flakes }, redHours: redHoursOf(own, week.start, week.end) });
  }
  return { tests: tests.sort((a, b) => b.impact.flakes - a.impact.flakes), breaks };
}

/** The history takes a pipeline that a retry made green for one that never broke, but the branch was red until then. */
export function withRetriedFlakes(categories: RankedCluster[], flakes: BreakRecord[]): RankedCluster[] {
  return categories.map((each) => {
    const retried = flakes.filter(({ category, fixedBy }) => category === each.title && fixedBy === 'retry');
    const pipelinesBroken = each.impact.pipelinesBroken + new Set(retried.map(({ pipelineId }) => pipelineId)).size;
    return { ...each, impact: { ...each.impact, pipelinesBroken } };
  });
}
