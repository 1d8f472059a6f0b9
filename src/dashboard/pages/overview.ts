import { filterFor, rankedIn, redHoursIn } from '../../history/history-figures.js';
import type { IncidentRecord } from '../../history/incident-record.js';
import { causeTitle } from '../../model/root-cause.js';
import { formatDuration, toTenths } from '../../model/duration.js';
import { type Count, incidentFigures, openedIn, type Spread } from '../../reports/incident-figures.js';
import { type Bar, CHARTED_ROWS, columnChart, rowChart } from '../charts.js';
import type { Page, PageRequest } from '../page.js';
import type { Query } from '../selection.js';
import { clusterChart } from './clusters.js';

/** The causes from this rank on share a colour. */
const OTHER_SERIES = 7;
const UNLABELLED_SERIES = 8;
const RED_SERIES = 9;

export const overview: Page = async (request) => {
  const { store, selection, now } = request;
  const { period, before, buckets, place, link } = selection;
  const all = await store.incidents.openedIn(filterFor({ start: before.start, end: period.end }, place));
  const incidents = openedIn(period, all);
  const [figures, earlier] = [incidentFigures(incidents), incidentFigures(openedIn(before, all))];
  const [red = null, redBefore = null, ...redByBucket] = (
    await redHoursIn(store, [period, before, ...buckets], place, now())
  ).map((hours) => (hours === null ? null : toTenths(hours)));
  const clusters = await rankedIn(store, ['reason', 'rule'], request.filter, 'impact', CHARTED_ROWS);

  const comparable = earlier.total > 0 || redBefore !== null;

  const causes = causeSeries(request, figures.causes).map(({ id, title, series, query }) => ({
    title,
    count: countOf(id, incidents),
    before: countOf(id, openedIn(before, all)),
    series,
    href: link('incidents', query),
  }));
  const median = (spread: Spread | null): string | null => spread && formatDuration(spread.median);
  const redBars = buckets.map(({ id, short }, index): Bar => {
    const value = redByBucket[index] ?? 0;
    const href = link('red', { period: id });
    return { label: short, value, series: RED_SERIES, href, description: `${id}: red for ${value} h` };
  });
  const categoryBars = figures.categories.map(({ id, count }) => ({
    label: id,
    value: count,
    series: 0,
    href: link('incidents', { category: id }),
    description: `${id}: ${count} incidents`,
  }));
  return {
    heading: 'What breaks the branch',
    comparable,
    nothingRecorded: figures.total === 0 && red === null,
    cards: [
      card('Incidents', figures.total, comparable ? earlier.total : null, link('incidents')),
      card('Hours red', red, redBefore, link('red'), ' h'),
      card('Labelled', figures.percentLabelled, earlier.percentLabelled, link('incidents', { unlabelled: '1' }), '%'),
      card('Median time to label', median(figures.timeToLabel), median(earlier.timeToLabel), link('incidents')),
    ],
    causes: causes.filter(({ count }) => count > 0),
    causeChart:
      figures.total > 0
        ? columnChart(causeBars(request, incidents, figures.causes), 'Incidents over time, by root cause', true)
        : null,
    redChart: red === null ? null : columnChart(redBars, 'Hours red over time'),
    categoryChart: rowChart(categoryBars, 'Incidents by failure category'),
    clusterChart: clusterChart(clusters, selection),
    agreement: figures.agreement.map((row) => ({ ...row, href: link('incidents', { confidence: row.confidence }) })),
  };
};

function card<Value>(name: string, value: Value, before: Value, href: string, unit = ''): object {
  return { name, value, before, href, unit };
}

function countOf(cause: string | null, incidents: IncidentRecord[]): number {
  return incidents.filter((incident) => incident.cause === cause).length;
}

/** The legend: the ranked causes, and then the incidents without one. */
function causeSeries(
  { scheme }: PageRequest,
  ranked: Count[],
): (Pick<Bar, 'series'> & { id: string | null; title: string; query: Query })[] {
  return [
    ...ranked.map(({ id }, rank) => ({
      id,
      title: causeTitle(scheme, id),
      series: Math.min(rank, OTHER_SERIES),
      query: { cause: id },
    })),
    { id: null, title: 'unlabelled', series: UNLABELLED_SERIES, query: { unlabelled: '1' } },
  ];
}

function causeBars(request: PageRequest, incidents: IncidentRecord[], ranked: Count[]): Bar[] {
  return request.selection.buckets.flatMap((bucket) =>
    causeSeries(request, ranked).map(({ id, title, series, query }) => {
      const value = countOf(id, openedIn(bucket, incidents));
      const href = request.selection.link('incidents', { period: bucket.id, ...query });
      return { label: bucket.short, value, series, href, description: `${bucket.id}: ${value} ${title}` };
    }),
  );
}
