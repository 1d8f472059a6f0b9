import type { BreakSources } from '../../breaks/gather/sources.js';
import { readKnownFlake } from '../../breaks/gather/test-runs.js';
import { touchesFailure } from '../../breaks/timeline/flakes.js';
import type { Streak, Timeline } from '../../breaks/timeline/streaks.js';
import { latestOf } from '../../breaks/timeline/streaks.js';
import { isDenied, isUnavailable } from '../../gitlab/errors.js';
import { BudgetSpent, type GitLabReader } from '../../gitlab/reader.js';
import type { Flakiness } from '../../history/records/flakiness.js';
import { rulesOutFlake, withoutFixer } from '../judge/flaky.js';
import type { InvestigatedBreak } from '../judge/investigation.js';

/** Marks the streaks of a break that look like known flakes. If all are, no change is said to have fixed it. */
export async function withKnownFlakes(
  { sources, reader }: { sources: BreakSources; reader: GitLabReader },
  timelines: Timeline[],
  part: InvestigatedBreak,
): Promise<InvestigatedBreak> {
  const { streaks, investigation } = part;
  if (rulesOutFlake(investigation.regression)) return part;
  const flakes = new Map<Streak, Flakiness>();
  for (const streak of streaks) {
    const flakiness = await readKnownFlake(sources, streak, timelines);
    if (flakiness && !(await wasTouchedSince(reader, timelines, streak))) flakes.set(streak, flakiness);
  }
  const { fixedBy } = investigation;
  if (!fixedBy || flakes.size < streaks.length) return { ...part, flakes };
  return { ...part, flakes, investigation: { ...investigation, fixedBy: withoutFixer(fixedBy) } };
}

/** Suspects come from before the first failure. A change that landed on top of a flake may be why it failed again. */
export async function wasTouchedSince(
  reader: GitLabReader,
  [timeline]: Timeline[],
  streak: Streak,
  from = streak.first.pipeline.sha,
): Promise<boolean> {
  const to = latestOf(streak).pipeline.sha;
  if (!timeline || from === to) return false;
  try {
    const { diffs, complete } = await reader.compare(timeline.branch.projectId, from, to);
    return !complete || touchesFailure(diffs, streak);
  } catch (error) {
    if (error instanceof BudgetSpent || isDenied(error) || isUnavailable(error)) return true;
    throw error;
  }
}
