import { filterFor, rankedIn, redHoursIn } from '../../history/history-figures.js';
import type { IncidentRecord } from '../../history/incident-record.js';
import { formatDuration, toTenths } from '../../model/duration.js';
import { causeTitle } from '../../model/root-cause.js';
import { type Count, countsOf, incidentFigures, openedIn, type Spread } from '../../reports/incident-figures.js';
import { type Bar, columnChart, rowChart } from '../charts.js';
import type { Page, PageRequest } from '../page.js';
import type { Query } from '../selection.js';
import { clusterChart } from './clusters.js';

const COLOURED_CAUSES = 7;
const OTHER_SERIES = 7;
const UNLABELLED_SERIES = 8;
const RED_SERIES = 9;
const TOP = 8;

export const overview: Page = async (request) => {
  const { store, scheme, selection, now } = request;
  const { period, before, buckets, place, link } = selection;
  const all = await store.incidents.openedIn(filterFor({ start: before.start, end: period.end }, place));
  const incidents = openedIn(period, all);
  const [figures, earlier] = [incidentFigures(incidents), incidentFigures(openedIn(before, all))];
  const [red = null, redBefore = null, ...redByBucket] = (
    await redHoursIn(store, [period, before, ...buckets], place, now())
  ).map((hours) => (hours === null ? null : toTenths(hours)));
  const clusters = await rankedIn(store, ['reason', 'rule'], filterFor(period, place), 'impact', TOP);

  const comparable = earlier.total > 0 || redBefore !== null;
  const unlabelled = figures.total - figures.labelled;
  const causes = figures.causes.map(({ id, count }, rank) => ({
    title: causeTitle(scheme, id),
    count,
    before: earlier.causes.find((each) => each.id === id)?.count ?? 0,
    series: rank < COLOURED_CAUSES ? rank : OTHER_SERIES,
    href: link('incidents', { cause: id }),
  }));
  const median = (spread: Spread | null): string | null => spread && formatDuration(spread.median);
  const axis = buckets.map(({ short }) => short);
  const redBars = buckets.map(({ id, short }, index): Bar => {
    const value = redByBucket[index] ?? 0;
    return {
      label: short,
      value,
      series: RED_SERIES,
      href: link('red', { period: id }),
      description: `${id}: red for ${value} h`,
    };
  });
  const categoryBars = figures.categories.slice(0, TOP).map(
    ({ id, count }): Bar => ({
      label: id,
      value: count,
      series: 0,
      href: link('incidents', { category: id }),
      description: `${id}: ${count} incidents`,
    }),
  );
  return {
    heading: 'What breaks the branch',
    comparable,
    nothingRecorded: figures.total === 0 && red === null,
    cards: [
      {
        name: 'Incidents',
        value: figures.total,
        before: comparable ? earlier.total : null,
        unit: '',
        href: link('incidents'),
      },
      { name: 'Hours red', value: red, before: redBefore, unit: ' h', href: link('red') },
      {
        name: 'Labelled',
        value: figures.percentLabelled,
        before: earlier.percentLabelled,
        unit: '%',
        href: link('incidents', { unlabelled: '1' }),
      },
      {
        name: 'Median time to label',
        value: median(figures.timeToLabel),
        before: median(earlier.timeToLabel),
        unit: '',
        href: link('incidents'),
      },
    ],
    causes: [
      ...causes,
      ...(unlabelled > 0
        ? [
            {
              title: 'unlabelled',
              count: unlabelled,
              before: earlier.total - earlier.labelled,
              series: UNLABELLED_SERIES,
              href: link('incidents', { unlabelled: '1' }),
            },
          ]
        : []),
    ],
    causeChart:
      figures.total > 0
        ? columnChart(causeBars(request, incidents, figures.causes), axis, 'Incidents over time, by root cause', true)
        : null,
    redChart: red === null ? null : columnChart(redBars, axis, 'Hours red over time'),
    categoryChart: categoryBars.length > 0 ? rowChart(categoryBars, 'Incidents by failure category') : null,
    clusterChart: clusterChart(clusters, selection),
    agreement: figures.agreement.map((row) => ({ ...row, href: link('incidents', { confidence: row.confidence }) })),
  };
};

function causeBars({ scheme, selection }: PageRequest, incidents: IncidentRecord[], ranked: Count[]): Bar[] {
  return selection.buckets.flatMap((bucket) => {
    const within = openedIn(bucket, incidents);
    const counts = new Map(countsOf(within.map(({ cause }) => cause)).map(({ id, count }) => [id, count]));
    const bar = (title: string, value: number, series: number, query: Query): Bar => ({
      label: bucket.short,
      value,
      series,
      href: selection.link('incidents', { period: bucket.id, ...query }),
      description: `${bucket.id}: ${value} ${title}`,
    });
    return [
      ...ranked.map(({ id }, rank) =>
        bar(causeTitle(scheme, id), counts.get(id) ?? 0, rank < COLOURED_CAUSES ? rank : OTHER_SERIES, { cause: id }),
      ),
      bar('unlabelled', within.filter(({ cause }) => cause === null).length, UNLABELLED_SERIES, { unlabelled: '1' }),
    ];
  });
}
