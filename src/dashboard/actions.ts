import { NOBODY, teamFinder } from '../history/teams.js';
import { openedIn } from '../reports/incident-figures.js';
import { MOST_ACTIONS, recommendedActions } from '../reports/recommended-actions.js';
import { type PageRequest, webLink, wordsOf } from './page.js';
import { atPlace } from './selected.js';

/** For the template `actions`. A week's are those of its summary. A team's are those that it owns. */
export async function actionRows(request: PageRequest): Promise<object[]> {
  const { store, selection, filter, config, templates, now } = request;
  const { period } = selection;
  const rows = atPlace(request, await store.incidentBreaks.besideRemedy(period));
  const incidents = openedIn(period, await store.incidents.numbered(rows.map(({ iid }) => iid)));
  const iids = new Set(incidents.map(({ iid }) => iid));
  const actions = recommendedActions({
    ...{ period, now: now(), incidents },
    told: rows.filter(({ iid }) => iids.has(iid)),
    recorded: await store.breaks.during(filter, { besideRemedy: true }),
    followUps: await store.followUps.current(period.start),
    teamOf: teamFinder(config.teams),
  });
  return actions
    .filter(({ team }) => !filter.team || (team ?? NOBODY) === filter.team)
    .slice(0, MOST_ACTIONS)
    .map((action) => ({
      ...action,
      words: wordsOf(templates.render('action', { action })),
      url: webLink(action.evidence.url),
    }));
}
