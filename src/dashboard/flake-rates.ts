import type { FlakyTest } from '../breaks/gather/test-runs.js';
import { flakePercent } from '../history/records/flakiness.js';
import { localTime, type PageRequest, withBothEnds } from './page.js';

/** A cluster's tests have a rate each. `project` and `test` are set where they tell those apart. */
export function flakeRates(request: PageRequest, tests: FlakyTest[]): object[] {
  const differIn = (name: 'projectId' | 'testId'): boolean => new Set(tests.map((each) => each[name])).size > 1;
  return tests.map((each) => ({
    ...{ flakes: each.flakes, runs: each.runs, days: each.days, trend: each.trend, percent: flakePercent(each) },
    since: localTime(request, each.since),
    project: differIn('projectId') && each.latest.pipeline.projectPath,
    test: differIn('testId') && withBothEnds(each.testId),
  }));
}
