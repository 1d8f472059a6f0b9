import pLimit from 'p-limit';
import { filterFor, rankedIn, redHoursIn } from '../../history/history-figures.js';
import type { IncidentRecord } from '../../history/incident-record.js';
import { readIncidentFacts, readLabelEvents } from '../../incidents/gather/read-incident.js';
import { type IncidentFacts, incidentRecord } from '../../incidents/incident-record.js';
import { isMasterBroken } from '../../incidents/selection.js';
import type { Issue } from '../../model/incident.js';
import { causeOfLabel } from '../../model/root-cause.js';
import { Readers } from '../../model/visibility.js';
import { type Week, weekBefore, weeksUpTo } from '../../reports/week.js';
import { TREND_WEEKS, type WeeklyFigures, weeklyFigures } from '../../reports/weekly-figures.js';
import type { Context } from '../context.js';
import type { SummaryHistory } from './view/summary-view.js';

const PARALLEL_READS = 5;
const TOP = 5;

/** From GitLab alone, so that it is current and needs no database. Threads are read only for the incidents that are shown. */
export async function readWeeklyFigures(context: Context, week: Week): Promise<WeeklyFigures> {
  const { gitlab, scope, config, scheme } = context;
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const trendStart = weeksUpTo(week, TREND_WEEKS, config.timezone)[0]?.start ?? week.start;
  const recordOf = (facts: IncidentFacts): IncidentRecord =>
    incidentRecord(facts, scheme, config.reminders.onClose.exemptLabels);
  const refOf = ({ iid }: Issue): { projectId: number; iid: number } => ({ projectId: home.id, iid });

  const incidents = new Map<number, { issue: Issue; record: IncidentRecord }>();
  for (const type of config.incidents.types) {
    for await (const listed of gitlab.issues.list(home.id, { type, createdBefore: week.end })) {
      const causes = listed.labels.filter((label) => causeOfLabel(scheme, label)).length;
      if (!isMasterBroken(listed, config.incidents, identity) || (causes > 0 && listed.createdAt < trendStart))
        continue;
      const issue = { ...listed, description: '' };
      const labelEvents = causes > 1 ? await readLabelEvents(context, refOf(issue), issue) : [];
      incidents.set(issue.iid, { issue, record: recordOf({ issue, labelEvents, thread: null }) });
    }
  }

  const figures = (): WeeklyFigures =>
    weeklyFigures(
      [...incidents.values()].map(({ record }) => record),
      week,
      config.timezone,
      config.summary.backlogLimit,
    );
  const outline = figures();
  const limit = pLimit(PARALLEL_READS);
  const shown = [...outline.incidents, ...outline.backlog.listed].flatMap(({ iid }) => incidents.get(iid) ?? []);
  await Promise.all(
    shown.map((entry) =>
      limit(async () => {
        entry.record = recordOf(await readIncidentFacts(context, refOf(entry.issue), entry.issue));
      }),
    ),
  );
  return figures();
}

/** What only the recorded failures can tell. Null where there are none of that week. */
export async function readSummaryHistory(context: Context, week: Week): Promise<SummaryHistory | null> {
  const { store, scope, config, now } = context;
  if (!(await store.pipelines.covers(filterFor(week, {})))) return null;
  const [hours = null, hoursBefore = null] = await redHoursIn(
    store,
    [week, weekBefore(week, config.timezone)],
    {},
    now(),
  );

  const quotable = (await scope.projectsFor(config.history)).filter(Readers.of(await scope.home(), config).mayQuote);
  const quoted = filterFor(week, { projectIds: quotable.map(({ id }) => id) });
  return {
    redHours: hours ?? 0,
    redHoursBefore: hoursBefore,
    categories: await rankedIn(store, ['category'], filterFor(week, {}), 'impact', TOP),
    clusters: await rankedIn(store, ['reason', 'test'], quoted, 'impact', TOP),
    flakyTests: await rankedIn(store, ['test'], quoted, 'flakes', TOP),
  };
}
