import { failureId } from '../../../breaks/timeline/breaks.js';
import type { Episode } from './episodes.js';
import type { PastIncident } from './labels.js';
import type { ChangeLink, ReplayedBreak } from './replayed-break.js';

/**
 * What a bisection or a person has last said of one of an episode's breaks, or null. Where the episode has several,
 * `diagnosis` tells which is meant.
 */
export function knownCulprit(
  { streaks, timeline }: Episode,
  incidents: PastIncident[],
  diagnosis: ReplayedBreak['diagnosis'] | null,
): ChangeLink | 'no_change' | null {
  const failures = streaks
    .flatMap(({ occurrences }) => occurrences)
    .filter(
      ({ failure, attempt }) =>
        diagnosis === null ||
        (typeof diagnosis !== 'string' &&
          (diagnosis.test ? diagnosis.test === failure.test?.id : diagnosis.job === attempt.job.name)),
    )
    .map(failureId);
  const said = incidents
    .flatMap(({ attributions = [] }) => attributions)
    .findLast(({ failure }) => failures.includes(failure));
  if (!said?.culprit) return said ? 'no_change' : null;
  const { iid, url } = said.culprit;
  return { reference: iid ? `${timeline.project.path}!${iid}` : url.slice(url.lastIndexOf('/') + 1).slice(0, 8), url };
}
