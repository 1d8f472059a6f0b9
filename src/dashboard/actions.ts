import { quarantinedTests } from '../history/quarantined-tests.js';
import { quarantinedSeenBy } from '../history/queries/seen-by.js';
import { NOBODY, teamFinder } from '../history/teams.js';
import { MOST_ACTIONS, recommendedActions } from '../reports/recommended-actions.js';
import { type PageRequest, webLink, wordsOf } from './page.js';
import { atPlace } from './selected.js';

/** For the template `actions`. A week's are those of its summary. A team's are those that it owns. */
export async function actionRows(request: PageRequest): Promise<object[]> {
  const { store, selection, filter, config, templates, now } = request;
  const { period } = selection;
  const recorded = await store.breaks.during(filter, { besideRemedy: true });
  const start = Math.min(period.start, recorded[0]?.since ?? period.start);
  const told = atPlace(request, await store.incidentBreaks.besideRemedy({ start, end: period.end }));
  const actions = recommendedActions({
    ...{ period, now: now(), recorded, told },
    incidents: await store.incidents.numbered(told.map(({ iid }) => iid)),
    followUps: await store.followUps.current(start),
    quarantined: quarantinedSeenBy(request.viewer, await quarantinedTests(store.checkpoints)),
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
