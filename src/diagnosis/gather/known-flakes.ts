import type { BreakSources } from '../../breaks/gather/sources.js';
import { readKnownFlake } from '../../breaks/gather/test-runs.js';
import type { Streak, Timeline } from '../../breaks/timeline/streaks.js';
import type { Flakiness } from '../../history/records/flakiness.js';
import { passedAsFlake, rulesOutFlake } from '../judge/flaky.js';
import type { InvestigatedBreak } from '../judge/investigation.js';

/** Marks the streaks of a break that are known flakes. If all are, no change is said to have fixed it. */
export async function withKnownFlakes(
  sources: BreakSources,
  timelines: Timeline[],
  part: InvestigatedBreak,
): Promise<InvestigatedBreak> {
  const { streaks, investigation } = part;
  if (rulesOutFlake(investigation.regression)) return part;
  const flakes = new Map<Streak, Flakiness>();
  for (const streak of streaks) {
    const flakiness = await readKnownFlake(sources, streak, timelines);
    if (flakiness) flakes.set(streak, flakiness);
  }
  const { fixedBy } = investigation;
  if (!fixedBy || flakes.size < streaks.length) return { ...part, flakes };
  return { ...part, flakes, investigation: { ...investigation, fixedBy: passedAsFlake(fixedBy) } };
}
