import type { IncidentRecord } from '../../history/incident-record.js';
import { formatDuration } from '../../model/duration.js';
import { causeTitle } from '../../model/root-cause.js';
import { judgesTheGuess } from '../../reports/incident-figures.js';
import { teamFinder } from '../../reports/teams.js';
import { incidentLink, localTime, type Page, type PageRequest, webLink } from '../page.js';
import { breaksIn, selectedIncidents, unplacedNote } from '../selected-incidents.js';
import { tableOf } from '../table.js';

export const incidents: Page = async (request) => {
  const { scheme, selection } = request;
  const { period, link } = selection;
  const { cause, category, confidence, labelled, unlabelled, team } = selection.query;
  const { all, countedWith, unplaced } = await selectedIncidents(request, period);
  const ofTeam = team ? await incidentsOfTeam(request, all, team) : null;
  const matches = (incident: IncidentRecord): boolean =>
    (!unlabelled || incident.cause === null) &&
    (!labelled || incident.cause !== null) &&
    (!cause || incident.cause === cause) &&
    (!category || incident.category === category) &&
    (!ofTeam || ofTeam.has(incident.iid)) &&
    (!confidence || (judgesTheGuess(incident) && incident.guessConfidence === confidence));
  const matching = all.filter(matches);
  const counted = matching.filter(({ iid }) => !countedWith.has(iid));

  const titleOf = (id: string | null): string | null => id && causeTitle(scheme, id);
  const timeToLabel = ({ labelledAt, createdAt }: IncidentRecord): number | null =>
    labelledAt && labelledAt - createdAt;
  const { rows, table } = tableOf(
    request,
    matching.filter(({ confidential }) => !confidential).reverse(),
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
    cause && titleOf(cause),
    category,
    team,
    confidence && `guessed at ${confidence} confidence`,
  ].filter(Boolean);
  return {
    heading: 'Incidents',
    count: counted.length,
    ofOutages: matching.length - counted.length,
    confidential: counted.filter(({ confidential }) => confidential).length,
    unplaced: unplacedNote(request, unplaced.filter(matches)),
    narrowedTo: narrowedTo.join(', '),
    tabs: [
      { name: 'All', href: link('incidents'), current: !unlabelled && !labelled && narrowedTo.length === 0 },
      { name: 'Labelled', href: link('incidents', { labelled: '1' }), current: Boolean(labelled) },
      { name: 'Unlabelled', href: link('incidents', { unlabelled: '1' }), current: Boolean(unlabelled) },
    ],
    rows: rows.map((incident) => ({
      ...incidentLink(incident),
      opened: localTime(request, incident.createdAt),
      open: incident.closedAt === null,
      countedWith: countedWith.get(incident.iid),
      cause: titleOf(incident.cause),
      guess: titleOf(incident.guess),
      category: incident.category,
      timeToLabel: incident.labelledAt === null ? null : formatDuration(incident.labelledAt - incident.createdAt),
      writeUpUrl: incident.writeUpNoteId === null ? null : webLink(`${incident.url}#note_${incident.writeUpNoteId}`),
    })),
    table,
  };
};

async function incidentsOfTeam(request: PageRequest, among: IncidentRecord[], team: string): Promise<Set<number>> {
  const teamOf = teamFinder(request.config.teams);
  return new Set((await breaksIn(request, among)).flatMap((each) => (teamOf(each) === team ? [each.iid] : [])));
}
