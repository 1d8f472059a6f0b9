import { z } from 'zod';
import { type OurIssue, onlyOne, ourIssues } from '../../incidents/gather/our-issues.js';
import { withMarker, withoutMarker } from '../../markdown/marker.js';
import { MINUTE } from '../../model/time.js';
import { latestDueWeek, parseWeek, weekBefore } from '../../reports/week.js';
import type { Context, Outcome } from '../context.js';
import { readSummaryHistory, readWeeklyFigures } from './gather.js';
import { summaryView } from './view/summary-view.js';

const LATEST_POSTED = 'summary';

/** Creates the week's summary issue, or brings the existing one up to date. */
export async function postSummary(context: Context, weekId: string): Promise<Outcome> {
  const { scope, config, scheme, templates, writer, store, now } = context;
  const week = parseWeek(weekId, config.timezone);
  if (!week) throw new Error(`There is no week ${weekId}.`);
  const previousWeek = weekBefore(week, config.timezone);
  const [figures, history] = await Promise.all([readWeeklyFigures(context, week), readSummaryHistory(context, week)]);

  // Looked for last, so that the look is fresh when the issue is created.
  const summaries = await ourIssues(context, 'summary', { createdAfter: previousWeek.start });
  const existing = await onlyOne(
    context,
    summaries.filter(({ data }) => data.week === week.id),
  );
  const previous = summaries.find(({ data }) => data.week === previousWeek.id);
  const view = summaryView(
    {
      figures,
      history,
      previousUrl: previous?.issue.url ?? null,
      notify: config.quiet ? [] : config.triagers,
      now: now(),
    },
    scheme,
  );
  const description = withMarker('summary', { ...existing?.data, week: week.id }, templates.render('summary', view));

  const projectId = (await scope.home()).id;
  if (!existing) {
    await writer.createIssue(projectId, {
      title: templates.renderTitle('summary-title', view),
      description,
      labels: config.summary.labels,
    });
  } else if (withoutMarker(existing.issue.description) !== withoutMarker(description)) {
    await writer.editIssue({ projectId, iid: existing.issue.iid }, { description });
  }

  if (week.end <= now()) {
    if (previous) await closeOnce(context, projectId, previous);
    if (week.id > ((await store.checkpoints.get(LATEST_POSTED, z.string())) ?? ''))
      await store.checkpoints.set(LATEST_POSTED, week.id);
  }
  // An earlier attempt whose outcome is unknown may still land.
  return { lookAgainAt: existing ? null : now() + 2 * MINUTE };
}

/** Its marker notes the close, so a person who reopens it has the last word. */
async function closeOnce({ writer }: Context, projectId: number, { issue, data }: OurIssue): Promise<void> {
  if (issue.closed || data.closed) return;
  const description = withMarker('summary', { ...data, closed: true }, withoutMarker(issue.description));
  await writer.editIssue({ projectId, iid: issue.iid }, { description, stateEvent: 'close' });
}

/** The week of the latest Monday's summary, unless that is known to have been posted. */
export async function missedSummaryWeek({ config, store, now }: Context): Promise<string | null> {
  const { id } = latestDueWeek(now(), config.summary.at, config.timezone);
  return id > ((await store.checkpoints.get(LATEST_POSTED, z.string())) ?? '') ? id : null;
}
