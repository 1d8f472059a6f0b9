import { type RankedCluster, rankedIn, redHoursIn } from '../../history/history-figures.js';
import type { IncidentRecord } from '../../history/incident-record.js';
import { formatDuration, toTenths } from '../../model/duration.js';
import { causeTitle } from '../../model/root-cause.js';
import { type Count, incidentFigures, openedIn, type Spread } from '../../reports/incident-figures.js';
import { actionRows } from '../actions.js';
import { breakList } from '../break-rows.js';
import { type Bar, CHARTED_ROWS, colorOf, columnChart, rowChart } from '../charts.js';
import { clusterChart, MEASURES } from '../cluster-rows.js';
import type { Page, PageRequest } from '../page.js';
import { breaksOfTeam, Selected, unplacedNote } from '../selected.js';
import type { Query } from '../selection.js';

const FAILING_IN_SIGHT = 10;

interface Series {
  /** Null for the unlabelled incidents. */
  id: string | null;
  title: string;
  color: string;
  query: Query;
}

export const overview: Page = async (request) => {
  const { store, selection, now } = request;
  const { period, before, buckets, place, link } = selection;
  const both = new Selected(request, { start: before.start, end: period.end });
  const { counted: incidents, unplaced } = await both.incidents(period);
  const { counted: earlierIncidents } = await both.incidents(before);
  const [figures, earlier] = [incidentFigures(incidents), incidentFigures(earlierIncidents)];
  const [red = null, redBefore = null, ...redByBucket] = (
    await redHoursIn(store, [period, before, ...buckets], place, now(), () => both.redSpans())
  ).map((hours) => (hours === null ? null : toTenths(hours)));

  const comparable = earlier.total > 0 || redBefore !== null;
  const series = causeSeries(request, [...figures.causes, ...earlier.causes]);
  const causes = series.map(({ id, title, color, query }) => ({
    ...{ title, color, href: link('incidents', query) },
    count: countOf(id, incidents),
    before: countOf(id, earlierIncidents),
  }));
  const median = (spread: Spread | null): string | null => spread && formatDuration(spread.median);
  const redBars = buckets.map((bucket, index): Bar => {
    const value = redByBucket[index] ?? 0;
    const href = link('red', { period: bucket.id });
    return { period: bucket, value, color: 'var(--red)', href, description: `red for ${value} h` };
  });
  const categoryBars = figures.categories.map(({ id, count }) => ({
    label: id,
    value: count,
    href: link('incidents', { category: id }),
  }));
  const labelled: Query = { labelled: '1' };
  return {
    heading: 'What breaks the branch',
    redNow: await redNow(request),
    actions: await actionRows(request),
    comparable,
    nothingRecorded: figures.total === 0 && earlier.total === 0 && red === null,
    unplaced: unplacedNote(request, unplaced),
    cards: [
      card('Incidents', figures.total, comparable ? earlier.total : null, link('incidents')),
      card('Hours red', red, redBefore, link('red'), ' h'),
      card('Labelled', figures.percentLabelled, earlier.percentLabelled, link('incidents', labelled), '%'),
      card(
        'Median time to label',
        median(figures.timeToLabel),
        median(earlier.timeToLabel),
        link('incidents', { ...labelled, sort: 'labelled' }),
      ),
    ],
    causes: causes.filter((cause) => cause.count + cause.before > 0),
    causeChart:
      figures.total > 0 &&
      columnChart(causeBars(request, incidents, series), 'Incidents over time, by root cause', now(), true),
    redChart: red !== null && columnChart(redBars, 'Hours red over time', now()),
    categoryChart: rowChart(categoryBars, 'Incidents by failure category'),
    ...(await costliest(request)),
    agreement: figures.agreement.map((row) => ({ ...row, href: link('incidents', { confidence: row.confidence }) })),
  };
};

/** Whatever the period. The oldest comes first. */
async function redNow(request: PageRequest): Promise<object> {
  const { store, selection, now } = request;
  const failing = await breaksOfTeam(request, await store.breaks.failingAt(now(), selection.place));
  return {
    ...(await breakList(request, failing.slice(0, FAILING_IN_SIGHT))),
    count: failing.length,
    href: selection.link('breaks', { kind: 'failing' }),
  };
}

/** By reason, unless no failure with a reason cost anything. */
async function costliest({ store, filter, selection }: PageRequest): Promise<object> {
  const top = (kind: 'reason' | 'category') => rankedIn(store, [kind], filter, 'impact', CHARTED_ROWS);
  const isCostly = ({ impact }: RankedCluster): boolean => MEASURES.impact.of(impact) > 0;
  const reasons = await top('reason');
  const categories = reasons.some(isCostly) ? [] : await top('category');
  const byCategory = categories.some(isCostly) || (reasons.length === 0 && categories.length > 0);
  const ranked = byCategory ? categories : reasons;
  const charted = ranked.some(isCostly) ? ranked.filter(isCostly) : ranked;
  return { byCategory, clusterChart: clusterChart(charted, selection, 'impact') };
}

function card<Value>(name: string, value: Value, before: Value, href: string, unit = ''): object {
  return { name, value, before, href, unit };
}

function countOf(cause: string | null, incidents: IncidentRecord[]): number {
  return incidents.filter((incident) => incident.cause === cause).length;
}

/** The legend: the ranked causes, and then the incidents without one. */
function causeSeries({ scheme }: PageRequest, ranked: Count[]): Series[] {
  return [
    ...[...new Set(ranked.map(({ id }) => id))].map((id, rank) => ({
      id,
      title: causeTitle(scheme, id),
      color: colorOf(rank),
      query: { cause: id },
    })),
    { id: null, title: 'unlabelled', color: 'var(--unlabelled)', query: { unlabelled: '1' } },
  ];
}

function causeBars({ selection }: PageRequest, incidents: IncidentRecord[], series: Series[]): Bar[] {
  return selection.buckets.flatMap((bucket) => {
    const own = openedIn(bucket, incidents);
    return series.map(({ id, title, color, query }) => {
      const value = countOf(id, own);
      const href = selection.link('incidents', { period: bucket.id, ...query });
      const labelHref = selection.link('incidents', { period: bucket.id });
      return { period: bucket, labelHref, value, color, href, description: `${value} ${title}` };
    });
  });
}
