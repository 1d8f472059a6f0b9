import { causeTitle } from '../../model/root-cause.js';
import { formatDuration } from '../../model/duration.js';
import { judgesTheGuess, openedIn } from '../../reports/incident-figures.js';
import { listingOf } from '../../reports/weekly-figures.js';
import { localTime, PAGE_SIZE, type Page, pager, skipped, webLink } from '../page.js';

export const incidents: Page = async (request) => {
  const { store, scheme, selection, filter } = request;
  const { period, link } = selection;
  const { cause, category, confidence, unlabelled } = selection.query;
  const matching = openedIn(period, await store.incidents.openedIn(filter)).filter(
    (incident) =>
      (!unlabelled || incident.cause === null) &&
      (!cause || incident.cause === cause) &&
      (!category || incident.category === category) &&
      (!confidence || (judgesTheGuess(incident) && incident.guessConfidence === confidence)),
  );
  const { listed, count, confidential } = listingOf(matching, Number.POSITIVE_INFINITY);
  const from = skipped(selection);
  return {
    heading: 'Incidents',
    count,
    confidential,
    narrowedTo: [cause && causeTitle(scheme, cause), category, confidence && `guessed at ${confidence} confidence`]
      .filter(Boolean)
      .join(', '),
    tabs: [
      { name: 'All', href: link('incidents'), current: !unlabelled && !cause && !category && !confidence },
      { name: 'Unlabelled', href: link('incidents', { unlabelled: '1' }), current: Boolean(unlabelled) },
    ],
    rows: listed.slice(from, from + PAGE_SIZE).map((incident) => ({
      iid: incident.iid,
      title: incident.title.replaceAll('`', ''),
      url: webLink(incident.url),
      opened: localTime(request, incident.createdAt),
      open: incident.closedAt === null,
      cause: incident.cause && causeTitle(scheme, incident.cause),
      guess: incident.guess && causeTitle(scheme, incident.guess),
      category: incident.category,
      timeToLabel: incident.labelledAt === null ? null : formatDuration(incident.labelledAt - incident.createdAt),
      writeUpUrl: incident.writeUpNoteId === null ? null : webLink(`${incident.url}#note_${incident.writeUpNoteId}`),
    })),
    pager: pager(selection, 'incidents', { cause, category, confidence, unlabelled }, listed.length > from + PAGE_SIZE),
  };
};
