import { Readers } from '../../gitlab/readers.js';
import { type QuarantinedTest, quarantinedTests } from '../../history/quarantined-tests.js';
import { groupedBy } from '../../model/grouped.js';
import type { Project } from '../../model/pipeline.js';
import { shorten } from '../../model/text.js';
import { DAY, type Instant } from '../../model/time.js';
import { FAILS_EVERY_TIME, hasExpired } from '../../quarantine/entry.js';
import type { Context } from '../context.js';
import type { QuarantineView } from './view/summary-view.js';

const MOST_TESTS = 10;
const NAME_LENGTH = 100;

/** The tests that are in quarantine now, of those projects whose code and jobs the summary's readers may see. */
export async function readQuarantined(context: Context, quotable: Project[]): Promise<QuarantinedTest[]> {
  const readers = Readers.ofIssue(context, await context.scope.home());
  const all = await quarantinedTests(context.store.checkpoints);
  const readable: number[] = [];
  for (const project of quotable.filter(({ id }) => all.some((test) => test.project.id === id)))
    if (await readers.mayRead(project, 'code')) readable.push(project.id);
  return all.filter(({ project }) => readable.includes(project.id));
}

export function quarantineView(tests: QuarantinedTest[], now: Instant): QuarantineView {
  return {
    count: tests.length,
    owners: [...groupedBy(tests, ({ owner }) => owner)]
      .map(([owner, own]) => ({ owner, count: own.length }))
      .sort((a, b) => b.count - a.count),
    oldest: tests.slice(0, MOST_TESTS).map((each) => ({
      test: shorten(each.test, NAME_LENGTH),
      project: each.project.path,
      owner: each.owner,
      days: Math.floor((now - each.since) / DAY),
      expires: each.expires,
      expired: hasExpired(each, now),
      failing: each.failures >= FAILS_EVERY_TIME,
    })),
  };
}
