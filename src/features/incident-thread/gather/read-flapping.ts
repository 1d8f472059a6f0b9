import { breaksOf } from '../../../breaks/timeline/breaks.js';
import { earlierRounds, isFlapping } from '../../../breaks/timeline/flapping.js';
import type { Streak, TimelineStreak } from '../../../breaks/timeline/streaks.js';
import type { Analysis } from '../../../diagnosis/analysis.js';
import { accusedIn } from '../../../diagnosis/suspects.js';
import { passedByItself } from '../../../history/break-record.js';
import type { IssueRef } from '../../../model/incident.js';
import { indexKey } from '../../../model/test-identity.js';
import type { Context } from '../../context.js';
import type { Flapping } from '../decide/situation.js';

/** Null unless all that the incident has failing keeps coming back. It asks only the database. */
export async function readFlapping(context: Context, ref: IssueRef, analysis: Analysis): Promise<Flapping | null> {
  const { failing = [], breaks, outage } = analysis;
  const fixed = breaks.flatMap(({ fixedBy }) => fixedBy ?? []).sort((a, b) => b.at - a.at);
  // What used to pass by itself, and now has a culprit, is news.
  if (outage || (hasCulprit(analysis) && passedByItself(fixed[0]?.kind))) return null;
  const found: Flapping[] = [];
  for (const each of failing) {
    const flapping = await flappingOf(context, ref, analysis, each);
    if (!flapping) return null;
    found.push(flapping);
  }
  return found[0] ?? null;
}

function hasCulprit({ breaks }: Analysis): boolean {
  return breaks.some(({ fixedBy, regression }) => !fixedBy && accusedIn(regression));
}

async function flappingOf(
  { store }: Context,
  { iid }: IssueRef,
  analysis: Analysis,
  { timeline, streak }: TimelineStreak,
): Promise<Flapping | null> {
  const all = earlierRounds(streak, timeline.streaks);
  if (!isFlapping(streak, all)) return null;
  const idOf = new Map(breaksOf(timeline.streaks).flatMap(({ id, streaks }) => streaks.map((each) => [each, id])));
  const told = await store.incidentBreaks.of(all.flatMap((each) => idOf.get(each) ?? []));
  const isHere = (round: Streak): boolean => analysis.breaks.some(({ began }) => began.id === round.first.pipeline.id);
  const isElsewhere = (round: Streak): boolean =>
    told.some((each) => each.breakId === idOf.get(round) && each.iid !== iid);
  // A round that had no incident troubled nobody.
  const rounds = all.filter((each) => isHere(each) || isElsewhere(each));
  if (!isFlapping(streak, rounds)) return null;
  // The round that passed by itself may be in another incident.
  const lastRound = told.find(({ breakId }) => breakId === (rounds[0] && idOf.get(rounds[0])));
  if (hasCulprit(analysis) && passedByItself(lastRound?.fixedBy)) return null;
  const { job, failure, pipeline } = streak.first;
  return {
    failure: indexKey(job, failure.signature, failure.error),
    pipeline: pipeline.id,
    toldElsewhere: rounds.some((each, index) => isElsewhere(each) && isFlapping(each, rounds.slice(index + 1))),
  };
}
