import type { IncidentRecord } from '../../history/incident-record.js';
import { formatDuration } from '../../model/duration.js';
import { causeTitle } from '../../model/root-cause.js';
import { judgesTheGuess } from '../../reports/incident-figures.js';
import { incidentLink, localTime, type Page, shareWords, webLink } from '../page.js';
import { Selected, unplacedNote } from '../selected.js';
import { tableOf } from '../table.js';

export const incidents: Page = async (request) => {
  const { scheme, selection } = request;
  const { link } = selection;
  const { cause, category, confidence, labelled, unlabelled, share } = selection.query;
  const { counted: all, further, unplaced } = await new Selected(request).incidents();
  const matches = (incident: IncidentRecord): boolean =>
    (!unlabelled || incident.cause === null) &&
    (!labelled || incident.cause !== null) &&
    (!cause || incident.cause === cause) &&
    (!category || incident.category === category) &&
    (!confidence || (judgesTheGuess(incident) && incident.guessConfidence === confidence));
  const counted = all.filter(matches);
  const furtherOf = (iid: number): IncidentRecord[] => further.get(iid) ?? [];
  const inPeriod = new Set(all.map(({ iid }) => iid));
  const elsewhere = [...further].flatMap(([iid, others]) => (inPeriod.has(iid) ? [] : others.filter(matches)));

  const titleOf = (id: string | null): string | null => id && causeTitle(scheme, id);
  const timeToLabel = ({ labelledAt, createdAt }: IncidentRecord): number | null =>
    labelledAt && labelledAt - createdAt;
  const { rows, table } = tableOf(
    request,
    counted.filter(({ confidential }) => !confidential).reverse(),
    [
      { name: 'Incident', sort: 'number', type: 'time', by: ({ iid }) => iid },
      { name: 'Opened', sort: 'opened', type: 'time', by: ({ createdAt }) => createdAt },
      { name: 'Root cause', sort: 'cause', by: (each) => titleOf(each.cause) },
      { name: 'Guess', sort: 'guess', by: (each) => titleOf(each.guess) },
      { name: 'Category', sort: 'category', by: (each) => each.category },
      { name: 'Labelled after', sort: 'labelled', type: 'number', by: timeToLabel },
      { name: 'Write-up' },
    ],
    'opened',
  );
  const narrowedTo = [
    cause && `with the root cause ${scheme.causes.some(({ id }) => id === cause) ? titleOf(cause) : cause}`,
    category && `in the category ${category}`,
    share && shareWords(share),
    confidence && `guessed at ${confidence} confidence`,
  ].filter(Boolean);
  return {
    heading: 'Incidents',
    count: counted.length,
    ofOutages: counted.flatMap(({ iid }) => furtherOf(iid)).length + elsewhere.length,
    confidential: counted.filter(({ confidential }) => confidential).length,
    unplaced: unplacedNote(request, unplaced.filter(matches)),
    narrowedTo: narrowedTo.map((words) => ` ${words}`).join(''),
    state: labelled ? 'labelled ' : unlabelled ? 'unlabelled ' : '',
    tabs: [
      { name: 'All', href: link('incidents'), current: !unlabelled && !labelled && narrowedTo.length === 0 },
      { name: 'Labelled', href: link('incidents', { labelled: '1' }), current: Boolean(labelled) },
      { name: 'Unlabelled', href: link('incidents', { unlabelled: '1' }), current: Boolean(unlabelled) },
    ],
    rows: rows.map((incident) => ({
      ...incidentLink(incident),
      opened: localTime(request, incident.createdAt),
      open: incident.closedAt === null,
      sameOutage: furtherOf(incident.iid)
        .filter(({ confidential }) => !confidential)
        .map(incidentLink),
      cause: titleOf(incident.cause),
      guess: titleOf(incident.guess),
      category: incident.category,
      categoryHref: incident.category && link('clusters', { q: `category/${incident.category}` }),
      timeToLabel: incident.labelledAt === null ? null : formatDuration(incident.labelledAt - incident.createdAt),
      writeUpUrl: incident.writeUpNoteId === null ? null : webLink(`${incident.url}#note_${incident.writeUpNoteId}`),
    })),
    table,
  };
};
