import { breaksBy, type FlakyTest, flakyTestsAmong } from '../../breaks/gather/test-runs.js';
import type { BreakRecord } from '../../history/break-record.js';
import { failingTestsIn } from '../../history/history-figures.js';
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
  const flaky = await flakyTestsAmong(context, await failingTestsIn(context.store, filter, CANDIDATES), filter);
  const breaksOf = (tests: FlakyTest[]): BreakRecord[] => tests.flatMap((test) => breaksBy(test, recorded));
  const rows = flaky.map(({ cluster, flakes, tests }) => ({
    ...cluster,
    flakes,
    redHours: redHoursOf(breaksOf(tests), week.start, week.end),
  }));
  return { tests: rows, breaks: flaky.flatMap(({ tests }) => breaksOf(tests)) };
}
