import type { EarlierBreak } from '../history/break-record.js';
import type { IncidentBreak, IncidentRecord } from '../history/incident-record.js';
import { currentClusterer } from '../history/sources.js';
import type { Redacted } from '../model/redacted.js';
import { REPEAT_WINDOW, repeatedBreak, repeatsAmong } from '../reports/repeats.js';
import { localTime, type PageRequest, webLink } from './page.js';

interface Repeated {
  /** Such as "the break of 2026-12-14 09:00". */
  name: string;
  href: string | null;
}

/** By a break's id, the earlier break that it repeats or, failing that, the incident that its own incident repeats. */
export async function repeatsOf(
  request: PageRequest,
  breaks: EarlierBreak[],
  told: IncidentBreak[],
  incidents: IncidentRecord[],
): Promise<Map<string, Repeated>> {
  const { store, selection } = request;
  const repeats = new Map<string, Repeated>();
  if (breaks.length === 0) return repeats;

  const times = [...breaks.map(({ since }) => since), ...incidents.map(({ createdAt }) => createdAt)];
  const period = { start: Math.min(...times) - REPEAT_WINDOW, end: Math.max(...times) + 1 };
  const [tests, jobs] = [breaks.flatMap(({ test }) => test ?? []), breaks.flatMap(({ job }) => job ?? [])];
  const fixed = await store.breaks.fixedIn(period, selection.readable, tests, jobs);
  const clusterer = await currentClusterer(request);
  // Without a telling error, only a test or a known category shows two failures to be the same.
  const errorOf = ({ line, test, category }: EarlierBreak): string | null =>
    (line && clusterer.byReason(line as Redacted)?.id) || (test || category !== 'unknown' ? category : null);
  for (const each of breaks) {
    const earlier = repeatedBreak(each, fixed, errorOf);
    if (!earlier) continue;
    const href = selection.link('break', { id: earlier.breakId });
    repeats.set(each.breakId, { name: `the break of ${localTime(request, earlier.since)}`, href });
  }

  const unmarked = told.filter(({ breakId }) => !repeats.has(breakId));
  if (unmarked.length === 0) return repeats;
  const clues = await store.incidentBreaks.repeatClues(period, unmarked);
  const known = {
    incidents: await store.incidents.numbered(clues.map(({ iid }) => iid)),
    breaks: clues,
    followUps: [],
  };
  const nameable = incidents.filter(({ confidential, excused }) => !confidential && !excused);
  for (const { broken, earlier } of repeatsAmong(nameable, known))
    if (!repeats.has(broken.breakId))
      repeats.set(broken.breakId, { name: `#${earlier.iid}`, href: webLink(earlier.url) });
  return repeats;
}
