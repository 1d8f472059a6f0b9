import { z } from 'zod';
import { DEFAULT_CHAT_VARIABLES } from '../../config/chat-settings.js';
import { ourIssues } from '../../incidents/gather/our-issues.js';
import type { Outcome } from '../../model/task.js';
import { earliest, HOUR, MINUTE } from '../../model/time.js';
import { publish } from '../../publish/actions.js';
import { latestDueWeek, parseWeek, weekBefore } from '../../reports/week.js';
import type { Context } from '../context.js';
import { decideSummary, type TellChat } from './decide.js';
import { readSummaryHistory, readWeeklyFigures } from './gather.js';

const LATEST_POSTED = 'summary';
const latestToldTo = (variable: string): string =>
  variable === 'RCA_CHAT_WEBHOOK_URL' ? 'summary-told' : `summary-told:${variable}`;
/** Each try reads the whole week again, so the pause grows with the summary's age. */
const CHAT_PAUSE = { least: MINUTE, most: HOUR };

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
  const channels = DEFAULT_CHAT_VARIABLES.filter((variable) => variable in writer.chatReadyAt);
  const told: string[] = [];
  for (const variable of channels)
    if ((await store.checkpoints.get(latestToldTo(variable), z.string())) === week.id) told.push(variable);
  const home = await scope.home();
  const actions = decideSummary({ week, figures, history, summaries, channels, told, home, now: now() }, context);
  const [created] = await publish(
    writer,
    actions.filter((action) => action.type !== 'chat'),
  );
  const chat = actions.find((action) => action.type === 'chat');
  const issue = created ? { projectId: home.id, iid: created.iid } : chat?.issue;
  const owesChat = chat && !(await tellChat(context, week.id, { ...chat, issue }, created?.url));

  if (week.end <= now() && week.id > ((await store.checkpoints.get(LATEST_POSTED, z.string())) ?? ''))
    await store.checkpoints.set(LATEST_POSTED, week.id);
  const age = now() - (summaries.find(({ data }) => data.week === week.id)?.issue.createdAt ?? now());
  return {
    lookAgainAt: earliest(
      // An earlier attempt whose outcome is unknown may still land.
      actions.some(({ type }) => type === 'create-issue') ? now() + 2 * MINUTE : null,
      owesChat ? now() + Math.min(Math.max(Math.round(age / 10), CHAT_PAUSE.least), CHAT_PAUSE.most) : null,
    ),
  };
}

/** Returns whether every channel has accepted the message. */
async function tellChat(
  { writer, store, now }: Context,
  weekId: string,
  { posts: postsFor, issue, descriptionOnceTold }: TellChat,
  createdUrl: string | undefined,
): Promise<boolean> {
  const posts = postsFor(createdUrl);
  const told: string[] = [];
  for (const post of posts) {
    const isResting = (writer.chatReadyAt[post.variable] ?? 0) > now();
    if (isResting || (await writer.sendToChat(post)) !== 'accepted') continue;
    await store.checkpoints.set(latestToldTo(post.variable), weekId);
    told.push(post.variable);
  }
  if (issue && told.length > 0)
    await publish(writer, [{ type: 'edit-issue', issue, change: { description: descriptionOnceTold(told) } }]);
  return told.length === posts.length;
}
