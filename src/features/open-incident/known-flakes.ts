import { readKnownFlake } from '../../breaks/gather/test-runs.js';
import { breaksOf } from '../../breaks/timeline/breaks.js';
import { LONGEST_SILENCE, MOST_FLAKY_TOGETHER } from '../../breaks/timeline/flakes.js';
import { type Streak, standingAttempts } from '../../breaks/timeline/streaks.js';
import type { Investigation } from '../../diagnosis/analysis.js';
import { investigate } from '../../diagnosis/gather/investigate.js';
import { SUSPECT_BUDGET } from '../../diagnosis/gather/ranges.js';
import type { Instant } from '../../model/time.js';
import type { Context } from '../context.js';
import type { NewBreaks } from './decide/unreported.js';

/** Without these, a change that is tied to the failure may have been missed. */
const HIDES_TIES = ['changes', 'budget', 'unavailable'];

/** Only a pass proves a flake. If none has come by then, it may be a real break, and the branch is red in any case. */
export function silenceEndsAt({ streaks }: NewBreaks): Instant {
  return Math.min(...streaks.map(({ since }) => since)) + LONGEST_SILENCE;
}

/** As far as the database tells. */
export async function knownFlakesAmong(context: Context, { timeline, streaks }: NewBreaks): Promise<Streak[]> {
  const flakes: Streak[] = [];
  for (const streak of streaks.slice(0, MOST_FLAKY_TOGETHER))
    if (await readKnownFlake(context, streak, [timeline])) flakes.push(streak);
  return flakes;
}

/** Whether these are all known flakes. In doubt they are not, since a break without an incident goes unseen. */
export async function areKnownFlakes(context: Context, { timeline, streaks }: NewBreaks): Promise<boolean> {
  // This takes only the database, and rules most out.
  for (const streak of streaks) if (!(await readKnownFlake(context, streak, [timeline]))) return false;

  const investigator = {
    sources: context,
    reader: (await context.reads.reader()).withBudget(SUSPECT_BUDGET),
    known: await context.store.investigations.beganIn<Investigation>(streaks.map(({ first }) => first.pipeline.id)),
    ...{ cleared: [], searchesAgain: false, findsSuspects: true },
  };
  for (const whole of breaksOf(streaks)) {
    for (const { flakes, investigation, ...part } of await investigate(investigator, timeline, whole)) {
      const { missing = [], lastPass } = investigation.regression ?? {};
      if (!lastPass || missing.some((what) => HIDES_TIES.includes(what))) return false;
      if (part.streaks.some((each) => !flakes?.has(each))) return false;
    }
  }
  return true;
}

/** A retry is of no use to a job that an older break fails too. */
export function failAlone({ timeline, streaks }: NewBreaks): boolean {
  const own = streaks.flatMap(standingAttempts);
  return timeline.streaks.every(
    (other) => streaks.includes(other) || !standingAttempts(other).some((attempt) => own.includes(attempt)),
  );
}
