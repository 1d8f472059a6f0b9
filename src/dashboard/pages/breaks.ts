import { type CountedBreak, fixOf, timeToFix } from '../../reports/break-figures.js';
import { breakColumns, breakRows, type ListedBreak, listed } from '../break-rows.js';
import { type Page, type PageRequest, shareWords } from '../page.js';
import { breaksOfTeam, Selected } from '../selected.js';
import { tableOf } from '../table.js';
import { timelinesOf } from '../timelines.js';

const FIX_WORDS = {
  fixed: 'with a fix',
  revert: 'with a revert',
  forward: 'with a fix forward',
  retry: 'with a pass on a retry, or once the cause had gone',
  failing: 'without a fix',
};

export function breakTabs({ selection: { link } }: PageRequest, current: string): object[] {
  return [
    { name: 'All', href: link('breaks'), current: current === 'all' },
    { name: 'Failing now', href: link('breaks', { kind: 'failing' }), current: current === 'failing' },
    { name: 'Began in the period', href: link('breaks', { kind: 'began' }), current: current === 'began' },
    { name: 'Red periods', href: link('red'), current: current === 'red' },
  ];
}

export const breaks: Page = async (request) => {
  const { store, selection, filter, now } = request;
  const { fix, share } = selection.query;
  const kind = fix || share ? 'began' : (['failing', 'began'].find((id) => id === selection.query.kind) ?? 'all');
  const view = async (all: ListedBreak[]): ReturnType<Page> => {
    const { rows, table } = tableOf(request, all, breakColumns(request), 'since');
    const tabs = breakTabs(request, kind);
    return { heading: 'Breaks', kind, tabs, count: all.length, rows: await breakRows(request, rows), table };
  };

  if (kind === 'failing')
    return view(await breaksOfTeam(request, await store.breaks.failingAt(now(), selection.place)));
  if (kind === 'all') {
    const all = await breaksOfTeam(request, await store.breaks.during(filter));
    return { ...(await view(all)), timelines: timelinesOf(request, all) };
  }
  const begun = (await new Selected(request).begunBreaks()).filter(
    (each) => !fix || (fix === 'fixed' ? timeToFix(each) !== null : fixOf(each) === fix),
  );
  const narrowedTo = [share && shareWords(share), fix && FIX_WORDS[fix]].flatMap((words) => (words ? ` ${words}` : []));
  return { ...(await view(begun.map(asOneRow))), narrowedTo: narrowedTo.join('') };
};

/** An outage lasts from its first failure to its last fix. */
function asOneRow({ breaks, outage }: CountedBreak): ListedBreak {
  const first = listed(breaks[0]);
  if (!outage) return first;
  const all = breaks.map(listed);
  const latest = (instants: (number | null)[]): number | null =>
    instants.reduce((a, b) => (a === null || b === null ? null : Math.max(a, b)));
  return {
    ...first,
    since: Math.min(...all.map(({ since }) => since)),
    fixedAt: latest(all.map(({ fixedAt }) => fixedAt)),
    endsAt: latest(all.map(({ endsAt }) => endsAt)),
    projects: new Set(all.map(({ projectId }) => projectId)).size,
  };
}
