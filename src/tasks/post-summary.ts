import pLimit from 'p-limit';
import { z } from 'zod';
import { unlessDenied } from '../gitlab/errors.js';
import type { BotIdentity } from '../model/incident.js';
import { withMarker, withoutMarker } from '../model/marker.js';
import { MINUTE } from '../model/time.js';
import { type ListedIncident, summaryView } from '../render/summary-view.js';
import { latestDueWeek, parseWeek, type Week, weekBefore } from '../reports/week.js';
import { type CountedIncident, weeklyFigures } from '../reports/weekly-figures.js';
import { chosenCause } from '../triage/chosen-cause.js';
import { readConversation, type Thread } from '../triage/conversation.js';
import { hasRcaLabel, isExcused, isMasterBroken } from '../triage/selection.js';
import type { Context, Outcome } from './context.js';
import { onlyOne, ourIssues } from './our-issues.js';
import { readLabelEvents } from './record-incident.js';

const LATEST_POSTED = 'summary';
const PARALLEL_READS = 5;

type SummaryIncident = CountedIncident & ListedIncident;

/** Creates the week's summary issue, or brings the existing one up to date. */
export async function postSummary(context: Context, weekId: string): Promise<Outcome> {
  const { gitlab, scope, config, scheme, templates, writer } = context;
  const week = parseWeek(weekId, config.timezone);
  if (!week) throw new Error(`There is no week ${weekId}.`);
  const previousWeek = weekBefore(week, config.timezone);
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);

  const incidents = await readIncidents(context, home.id, identity, previousWeek, week);
  const figures = weeklyFigures(incidents, week, previousWeek, config.summary.backlogLimit);
  const threads = await readThreads(context, home.id, identity, [
    ...figures.unlabelled.listed,
    ...figures.backlog.listed,
  ]);
  const view = summaryView(
    { figures, threads, notify: config.quiet ? [] : config.triagers, now: context.now() },
    scheme,
  );

  const existing = await onlyOne(
    context,
    (await ourIssues(context, 'summary', { createdAfter: week.start })).filter(({ data }) => data.week === week.id),
  );
  const data = { ...existing?.data, week: week.id };
  const description = withMarker('summary', data, templates.render('summary', view));
  if (!existing) {
    const title = templates.renderTitle('summary-title', view);
    await writer.createIssue(home.id, { title, description, labels: config.summary.labels });
  } else if (withoutMarker(existing.issue.description) !== withoutMarker(description)) {
    await writer.editIssue({ projectId: home.id, iid: existing.issue.iid }, { description });
  }

  const latest = await context.store.checkpoints.get(LATEST_POSTED, z.string());
  if (week.end <= context.now() && week.id > (latest ?? ''))
    await context.store.checkpoints.set(LATEST_POSTED, week.id);
  // An earlier attempt whose outcome is unknown may still land.
  return { lookAgainAt: existing ? null : context.now() + 2 * MINUTE };
}

/** The week of the latest Monday's summary, unless that is known to have been posted. */
export async function missedSummaryWeek({ config, store, now }: Context): Promise<string | null> {
  const { id } = latestDueWeek(now(), config.summary.at, config.timezone);
  return id > ((await store.checkpoints.get(LATEST_POSTED, z.string())) ?? '') ? id : null;
}

/** Every incident of the two weeks, and the unlabelled ones from before. */
async function readIncidents(
  context: Context,
  projectId: number,
  identity: BotIdentity,
  previousWeek: Week,
  week: Week,
): Promise<SummaryIncident[]> {
  const { gitlab, config, scheme } = context;
  const incidents = new Map<number, SummaryIncident>();
  for (const type of config.incidents.types) {
    for await (const issue of gitlab.issues.list(projectId, { type, createdBefore: week.end })) {
      if (!isMasterBroken(issue, config.incidents, identity)) continue;
      const labelled = hasRcaLabel(issue, scheme);
      if (labelled ? issue.createdAt < previousWeek.start : isExcused(issue, config.reminders.onClose.exemptLabels))
        continue;
      const { iid, title, url, createdAt, assignees, confidential } = issue;
      const chosen = chosenCause(issue, await readLabelEvents(context, { projectId, iid }, issue), scheme);
      incidents.set(iid, {
        iid,
        title,
        url,
        createdAt,
        assignees,
        confidential,
        open: !issue.closed,
        cause: chosen?.cause ?? null,
      });
    }
  }
  return [...incidents.values()];
}

async function readThreads(
  { gitlab }: Context,
  projectId: number,
  identity: BotIdentity,
  incidents: ListedIncident[],
): Promise<Map<number, Thread>> {
  const threads = new Map<number, Thread>();
  const limit = pLimit(PARALLEL_READS);
  const read = async (iid: number): Promise<void> => {
    const discussions = await unlessDenied(gitlab.issues.discussions({ projectId, iid }));
    const { thread } = readConversation(discussions ?? [], identity);
    if (thread) threads.set(iid, thread);
  };
  await Promise.all(incidents.map(({ iid }) => limit(read, iid)));
  return threads;
}
