import { Readers } from '../../gitlab/readers.js';
import { type BreakRecord, failedProjectsOf } from '../../history/break-record.js';
import {
  costliestFailures,
  filterFor,
  mergeRequestsBlockedBy,
  rankedIn,
  redHoursIn,
} from '../../history/history-figures.js';
import type { IncidentRecord } from '../../history/incident-record.js';
import { redHoursOf } from '../../history/red-hours.js';
import { currentClusterer } from '../../history/sources.js';
import { readIncidentFacts, readLabelEvents } from '../../incidents/gather/read-incident.js';
import { type IncidentFacts, incidentRecord } from '../../incidents/incident-record.js';
import { isMasterBroken } from '../../incidents/selection.js';
import type { Issue } from '../../model/incident.js';
import { causeOfLabel } from '../../model/root-cause.js';
import { type Week, weekBefore, weeksUpTo } from '../../reports/week.js';
import { TREND_WEEKS, type WeeklyDetails, type WeeklyFigures, weeklyFigures } from '../../reports/weekly-figures.js';
import type { Context } from '../context.js';
import { inParallel, type ListedIncident, readDetails, withoutCode } from './gather-details.js';
import { readFlakyTests } from './gather-flaky-tests.js';
import { quarantineView, readQuarantined } from './quarantine-section.js';
import type { SummaryHistory } from './view/summary-view.js';

const TOP = 5;

/** From GitLab, so that it is current and needs no database. */
export async function readWeeklyFigures(context: Context, week: Week): Promise<WeeklyFigures> {
  const { gitlab, scope, config, scheme } = context;
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const trendStart = weeksUpTo(week, TREND_WEEKS, config.timezone)[0]?.start ?? week.start;
  const recordOf = (facts: IncidentFacts): IncidentRecord =>
    incidentRecord(facts, scheme, config.reminders.onClose.exemptLabels);
  const refOf = ({ iid }: Issue): { projectId: number; iid: number } => ({ projectId: home.id, iid });

  const incidents = new Map<number, ListedIncident>();
  for (const type of config.incidents.types) {
    for await (const listed of gitlab.issues.list(home.id, { type, createdBefore: week.end })) {
      const causes = listed.labels.filter((label) => causeOfLabel(scheme, label)).length;
      if (!isMasterBroken(listed, config.incidents, identity)) continue;
      const issue = { ...listed, description: '' };
      const labelEvents =
        causes > 1 && issue.createdAt >= trendStart ? await readLabelEvents(context, refOf(issue), issue) : [];
      incidents.set(issue.iid, { issue, record: recordOf({ issue, labelEvents, thread: null }) });
    }
  }

  const figures = (details?: WeeklyDetails): WeeklyFigures =>
    weeklyFigures(
      [...incidents.values()].map(({ record }) => record),
      week,
      config.timezone,
      config.summary.backlogLimit,
      details,
    );
  const outline = figures();
  const shown = [...outline.incidents, ...outline.backlog.listed].flatMap(({ iid }) => incidents.get(iid) ?? []);
  await inParallel(shown, async (entry) => {
    const facts = await readIncidentFacts(context, refOf(entry.issue), entry.issue);
    Object.assign(entry, { record: recordOf(facts), thread: facts.thread });
  });
  return figures(await readDetails(context, [...incidents.values()], week, trendStart));
}

/** What only the recorded failures can tell. Null where there are none of that week. */
export async function readSummaryHistory(
  context: Context,
  week: Week,
  { breaks }: WeeklyFigures,
): Promise<SummaryHistory | null> {
  const { store, scope, config, now } = context;
  if (!(await store.pipelines.covers(filterFor(week, {})))) return null;
  const [hours = null, hoursBefore = null] = await redHoursIn(
    store,
    [week, weekBefore(week, config.timezone)],
    {},
    now(),
  );

  const { projects } = await scope.survey(config.history);
  const readers = Readers.ofIssue(context, await scope.home());
  const projectIds = await readers.quotable(projects);
  const withCode = new Set<number>();
  for (const project of projects) if (await readers.mayRead(project, 'code')) withCode.add(project.id);
  const quoted = filterFor(week, { projectIds });
  const redHoursByProject = new Map<string, number>();
  for (const { id, path } of projects.filter((project) => projectIds.includes(project.id))) {
    const [own] = await redHoursIn(store, [week], { projectIds: [id] }, now());
    if (own) redHoursByProject.set(path, own);
  }
  const recorded = await store.breaks.during(filterFor(week, {}));
  const flaky = await readFlakyTests(context, week, quoted, recorded);
  const flakyTests = flaky.tests.slice(0, TOP);
  const unnamed = { branch: '', job: null, test: null, file: null, line: null, suspect: null, remedy: null };
  const shown = (record: BreakRecord): BreakRecord => {
    // Its job may have run in another project, which its pipeline triggered.
    const sources = [record.projectId, ...failedProjectsOf(record)];
    if (!sources.every((id) => projectIds.includes(id)))
      return { ...record, ...unnamed, projectPath: projectIds.includes(record.projectId) ? record.projectPath : '' };
    return sources.every((id) => withCode.has(id)) ? record : withoutCode(record);
  };
  const quarantined = await readQuarantined(
    context,
    projects.filter(({ id }) => projectIds.includes(id)),
  );
  return {
    breaks: recorded.map(shown),
    redHoursByProject,
    withheldProjects: projects.length - projectIds.length,
    mergeRequestsBlocked: (await mergeRequestsBlockedBy(store, breaks, now())).length,
    redHours: hours ?? 0,
    redHoursBefore: hoursBefore,
    categories: await rankedIn(store, ['category'], filterFor(week, {}), 'impact', TOP),
    clusters: await costliestFailures(store, await currentClusterer(context), quoted, TOP, flakyTests),
    flakyTests,
    flakyRedHours: redHoursOf(flaky.breaks, week.start, week.end),
    quarantined,
    quarantine: quarantineView(quarantined, now()),
  };
}
