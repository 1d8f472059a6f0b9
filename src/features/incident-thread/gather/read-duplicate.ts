import { incidentsByStreak } from '../../../breaks/timeline/break-links.js';
import { type Analysis, isFixed } from '../../../diagnosis/analysis.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import type { Readers } from '../../../gitlab/readers.js';
import { hasRcaLabel } from '../../../incidents/selection.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { Issue } from '../../../model/incident.js';
import type { Context } from '../../context.js';

const CANDIDATES = 5;

/** The open incidents that have every failing break of this one, oldest first. */
export async function incidentsOfFailing({ store }: Context, { failing = [] }: Analysis): Promise<number[]> {
  const holders: number[][] = [];
  for (const timeline of new Set(failing.map((each) => each.timeline))) {
    const incidents = incidentsByStreak(timeline.streaks, await store.incidentPipelines.watching(timeline.branch));
    for (const { streak } of failing.filter((each) => each.timeline === timeline))
      holders.push(incidents.get(streak)?.map(({ iid }) => iid) ?? []);
  }
  return inEach(holders);
}

/** The incidents, open or closed, that have every break of this one. It asks only the database. */
export async function incidentsOfAll(context: Context, analysis: Analysis): Promise<number[]> {
  const { breaks } = analysis;
  const told = await context.store.incidentBreaks.of(breaks.map(({ id }) => id));
  const recorded = inEach(breaks.map(({ id }) => told.flatMap(({ breakId, iid }) => (breakId === id ? iid : []))));
  // These are known before their threads are posted.
  const watching = breaks.some(isFixed) ? [] : await incidentsOfFailing(context, analysis);
  return [...new Set([...recorded, ...watching])];
}

/** The oldest earlier incident that has every break of this one, and so owes their label. */
export async function readOriginal(
  context: Context,
  issue: Issue,
  analysis: Analysis,
  { duplicateOf }: ThreadRecord,
  readers: Readers,
): Promise<Issue | null> {
  const { gitlab, scope, scheme } = context;
  const home = await scope.home();
  // What the thread says stands until it has a break of its own, so that an empty database changes nothing.
  const said =
    duplicateOf && analysis.breaks.every(({ id }) => duplicateOf.breaks.includes(id)) ? [duplicateOf.iid] : [];
  const earlier = [...new Set([...said, ...(await incidentsOfAll(context, analysis))])].filter(
    (iid) => iid < issue.iid,
  );
  for (const iid of earlier.sort((a, b) => a - b).slice(0, CANDIDATES)) {
    const other = await unlessDenied(gitlab.issues.show({ projectId: home.id, iid }));
    if (!other || other.closed?.superseded) continue;
    const wasAbandoned = other.closed && other.closed.at < issue.createdAt && !hasRcaLabel(other, scheme);
    if (!wasAbandoned && (await readers.mayName(other, home))) return other;
  }
  return null;
}

function inEach([first = [], ...others]: number[][]): number[] {
  return first.filter((iid) => others.every((each) => each.includes(iid)));
}
