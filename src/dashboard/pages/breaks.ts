import type { BreakRecord } from '../../history/break-record.js';
import { breakRows, durationOf } from '../break-rows.js';
import type { Page, PageRequest } from '../page.js';
import { type RowColumn, tableOf } from '../table.js';
import { timelinesOf } from '../timelines.js';

export function breakTabs({ selection: { link } }: PageRequest, current: 'all' | 'failing' | 'red'): object[] {
  return [
    { name: 'All', href: link('breaks'), current: current === 'all' },
    { name: 'Failing now', href: link('breaks', { kind: 'failing' }), current: current === 'failing' },
    { name: 'Red periods', href: link('red'), current: current === 'red' },
  ];
}

export function breakColumns({ now }: PageRequest): RowColumn<BreakRecord>[] {
  return [
    { name: 'Failure', sort: 'failure', by: ({ test, job }) => test ?? job },
    { name: 'Branch', sort: 'project', by: ({ projectPath, branch }) => `${projectPath} ${branch}` },
    { name: 'Since', sort: 'since', type: 'time', by: ({ since }) => since },
    { name: 'Red for', sort: 'duration', type: 'number', by: (each) => durationOf(each, now()) },
    { name: 'Suspect' },
    { name: 'Incident' },
  ];
}

export const breaks: Page = async (request) => {
  const { store, selection, filter, now } = request;
  const onlyFailing = selection.query.kind === 'failing';
  const all = await (onlyFailing ? store.breaks.failingAt(now(), selection.place) : store.breaks.during(filter));
  const { rows, table } = tableOf(request, all, breakColumns(request), 'since');
  return {
    heading: 'Breaks',
    tabs: breakTabs(request, onlyFailing ? 'failing' : 'all'),
    onlyFailing,
    timelines: !onlyFailing && timelinesOf(request, all),
    rows: await breakRows(request, rows),
    table,
  };
};
