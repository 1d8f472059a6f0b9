import type { FollowUpRecord } from '../../history/incident-record.js';
import { NO_END } from '../../history/red-hours.js';
import { teamFinder } from '../../history/teams.js';
import { formatDuration } from '../../model/duration.js';
import { causeTitle } from '../../model/root-cause.js';
import { distinctFollowUps, withoutFollowUp } from '../../reports/follow-ups.js';
import { REPEAT_WINDOW, repeatsAmong } from '../../reports/repeats.js';
import { followUpLink, incidentLink, localTime, type Page, type PageRequest, tabsOf, withBothEnds } from '../page.js';
import { Selected, selectedAmong, unplacedNote } from '../selected.js';
import { type RowColumn, tableOf } from '../table.js';

const TABS = { open: 'Open', missing: 'Lasting causes without one', repeats: 'Repeats', done: 'Done' };
const CLOSED: RowColumn<FollowUpRecord> = {
  name: 'Done',
  sort: 'closed',
  type: 'time',
  by: ({ closedAt }) => closedAt,
};

export const followUps: Page = async (request) => {
  const { kind, tabs } = tabsOf(request, TABS);
  const list = kind === 'missing' ? missing(request) : kind === 'repeats' ? repeats(request) : linked(request, kind);
  return { heading: 'Follow-ups', kind, tabs, ...(await list) };
};

/** An open one stays in sight however old it is. */
async function linked(request: PageRequest, kind: 'open' | 'done'): Promise<object> {
  const { store, selection, now } = request;
  const wanted = await (kind === 'open' ? store.followUps.current(NO_END) : store.followUps.doneIn(selection.period));
  const selected = await selectedAmong(
    request,
    wanted.map(({ incidentIid }) => incidentIid),
  );
  const all = distinctFollowUps(wanted.filter(({ incidentIid }) => selected.has(incidentIid)));
  const ageOf = ({ linkedAt, closedAt }: FollowUpRecord): number => Math.max(0, (closedAt ?? now()) - linkedAt);
  const { rows, table } = tableOf<(typeof all)[number]>(
    request,
    all.filter(({ audience }) => audience !== 'nobody'),
    [
      { name: 'Follow-up', sort: 'title', by: ({ title }) => title || null },
      { name: 'Owner', sort: 'owner', by: ({ owner }) => owner },
      { name: 'State', sort: 'state', by: ({ state }) => state },
      { name: kind === 'open' ? 'Age' : 'Took', sort: 'age', type: 'number', by: ageOf },
      ...(kind === 'done' ? [CLOSED] : []),
      { name: 'Incidents' },
    ],
    kind === 'done' ? 'closed' : 'age',
  );
  const incidents = await store.incidents.numbered(rows.flatMap(({ incidentIids }) => incidentIids));
  return {
    confidential: all.filter(({ audience }) => audience === 'nobody').length,
    rows: rows.map((each) => ({
      ...followUpLink(each),
      age: formatDuration(ageOf(each)),
      closed: each.closedAt && localTime(request, each.closedAt),
      incidents: incidents.filter(({ iid }) => each.incidentIids.includes(iid)).map(incidentLink),
    })),
    table,
  };
}

async function missing(request: PageRequest): Promise<object> {
  const { store, selection, scheme } = request;
  const { counted, unplaced } = await new Selected(request).incidents();
  const known = await store.followUps.current(selection.period.start);
  const all = withoutFollowUp(counted, known, scheme);
  const { rows, table } = tableOf(
    request,
    all.filter(({ confidential }) => !confidential),
    [
      { name: 'Incident', sort: 'number', type: 'time', by: ({ iid }) => iid },
      { name: 'Opened', sort: 'opened', type: 'time', by: ({ createdAt }) => createdAt },
      { name: 'Root cause', sort: 'cause', by: ({ cause }) => cause },
      { name: 'Team' },
      { name: 'Assignee', sort: 'owner', by: ({ assignees }) => assignees[0] },
    ],
    'opened',
  );
  const told = await store.incidentBreaks.placesOf(
    'iid',
    rows.map(({ iid }) => iid),
  );
  const teamOf = teamFinder(request.config.teams);
  return {
    confidential: all.filter(({ confidential }) => confidential).length,
    unplaced: unplacedNote(request, withoutFollowUp(unplaced, known, scheme)),
    rows: rows.map((each) => ({
      ...incidentLink(each),
      opened: localTime(request, each.createdAt),
      cause: causeTitle(scheme, each.cause ?? ''),
      teams: [...new Set(told.flatMap((place) => (place.iid === each.iid && teamOf(place)) || []))].join(', '),
      assignees: each.assignees.join(', '),
    })),
    table,
  };
}

async function repeats(request: PageRequest): Promise<object> {
  const { store, selection, scheme } = request;
  const { start, end } = selection.period;
  const earliest = start - REPEAT_WINDOW;
  const { counted } = await new Selected(request).incidents();
  const all = repeatsAmong(counted, {
    incidents: await store.incidents.openedIn({ since: earliest, until: end }),
    breaks: await store.incidentBreaks.repeatClues({ start: earliest, end }),
    followUps: await store.followUps.current(earliest),
  });
  const { rows, table } = tableOf(
    request,
    all.filter(({ incident }) => !incident.confidential),
    [
      { name: 'Incident', sort: 'number', type: 'time', by: ({ incident }) => incident.iid },
      { name: 'Opened', sort: 'opened', type: 'time', by: ({ incident }) => incident.createdAt },
      { name: 'What came back', sort: 'failure', by: ({ broken }) => broken.test ?? broken.job },
      { name: 'Times before', sort: 'times', type: 'number', by: ({ times }) => times },
      { name: 'Repeats' },
      { name: 'Its follow-up', sort: 'state', by: (each) => each.followUps[0]?.state },
    ],
    'opened',
  );
  return {
    confidential: all.filter(({ incident }) => incident.confidential).length,
    rows: rows.map(({ incident, broken, same, earlier, times, ...repeat }) => ({
      ...incidentLink(incident),
      opened: localTime(request, incident.createdAt),
      href: selection.link('break', { id: broken.breakId }),
      gap: same === 'gap' && causeTitle(scheme, broken.checkGap ?? ''),
      name: withBothEnds((same === 'failure' && broken.test) || broken.job || ''),
      times,
      earlier: incidentLink(earlier),
      followUps: repeat.followUps.map(followUpLink),
    })),
    table,
  };
}
