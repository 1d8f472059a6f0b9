import { z } from 'zod';
import { DEFAULT_CHAT_VARIABLE } from '../../config/chat-settings.js';
import { ourIssues } from '../../incidents/gather/our-issues.js';
import type { Outcome } from '../../model/task.js';
import { MINUTE } from '../../model/time.js';
import { publish } from '../../publish/actions.js';
import { latestDueWeek, parseWeek, weekBefore } from '../../reports/week.js';
import type { Context } from '../context.js';
import { decideSummary } from './decide.js';
import { readSummaryHistory, readWeeklyFigures } from './gather.js';

const LATEST_POSTED = 'summary';

/** The week of the latest Monday's summary, unless that is known to have been posted. */
export async function missedSummaryWeek({ config, store, now }: Context): Promise<string | null> {
  const { id } = latestDueWeek(now(), config.summary.at, config.timezone);
  return id > ((await store.checkpoints.get(LATEST_POSTED, z.string())) ?? '') ? id : null;
}

/** Creates the week's summary issue, or brings the existing one up to date. */
export async function postSummary(context: Context, weekId: string): Promise<Outcome> {
  const { scope, config, writer, store, now } = context;
  const week = parseWeek(weekId, config.timezone);
  if (!week) throw new Error(`There is no week ${weekId}.`);

  const figures = await readWeeklyFigures(context, week);
  const history = await readSummaryHistory(context, week, figures);
  // Looked for last, so that the look is fresh when the issue is created.
  const summaries = await ourIssues(context, 'summary', { createdAfter: weekBefore(week, config.timezone).start });
  const hasChat = DEFAULT_CHAT_VARIABLE in writer.chatReadyAt;
  const actions = decideSummary(
    { week, figures, history, summaries, hasChat, home: await scope.home(), now: now() },
    context,
  );
  await publish(writer, actions);

  if (week.end <= now() && week.id > ((await store.checkpoints.get(LATEST_POSTED, z.string())) ?? ''))
    await store.checkpoints.set(LATEST_POSTED, week.id);
  // An earlier attempt whose outcome is unknown may still land.
  return { lookAgainAt: actions.some(({ type }) => type === 'create-issue') ? now() + 2 * MINUTE : null };
}
