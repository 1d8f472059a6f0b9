import { isDeepStrictEqual } from 'node:util';
import { changeState, type OurIssue, onlyOne } from '../../incidents/our-issue.js';
import { readMarker, withMarker, withoutMarker } from '../../markdown/marker.js';
import { plainText } from '../../markdown/plain-text.js';
import type { ChatPost } from '../../model/chat-message.js';
import type { IssueRef } from '../../model/incident.js';
import type { Project } from '../../model/pipeline.js';
import { DAY } from '../../model/time.js';
import type { Action } from '../../publish/actions.js';
import { type Week, weekBefore } from '../../reports/week.js';
import type { Settings } from '../context.js';
import { type SummaryState, summaryView } from './view/summary-view.js';

export interface SummaryFacts extends Pick<SummaryState, 'figures' | 'history' | 'now'> {
  week: Week;
  home: Project;
  /** Those of this week and the one before. */
  summaries: OurIssue[];
  /** The variables of the channels that get the summary. */
  channels: string[];
  /** Those that the database says have accepted this week's lines, which the marker may not say yet. */
  told: string[];
}

/** A webhook cannot be read back, so the summary's marker says that it is owed until it has accepted the message. */
export interface TellChat {
  type: 'chat';
  /** They link the summary, whose address may be known only once it has been created. */
  posts: (createdUrl: string | undefined) => ChatPost[];
  /** Undefined if the summary is only now being created. */
  issue: IssueRef | undefined;
  descriptionOnceTold: (variables: string[]) => string;
}

export function decideSummary(
  { week, home, summaries, channels, told, ...facts }: SummaryFacts,
  { config, scheme, templates }: Settings,
): (Action | TellChat)[] {
  const { kept, discards: actions } = onlyOne(summaries.filter(({ data }) => data.week === week.id));
  const previous = summaries.find(({ data }) => data.week === weekBefore(week, config.timezone).id);
  const view = summaryView(
    {
      ...facts,
      previousUrl: previous?.issue.url ?? null,
      notify: config.quiet ? [] : config.triagers,
      teams: config.teams,
    },
    scheme,
  );
  const isLastWeek = week.end <= facts.now && facts.now < week.end + 7 * DAY;
  // One that was posted while its week ran is told when it is complete.
  const isNews = !kept || (!kept.data.announced && (kept.issue.createdAt < week.end || kept.data.owesChat === true));
  const heard = channels.filter((variable) => [told, kept?.data.told].flat().includes(variable));
  const owed = !config.quiet && isLastWeek && isNews ? channels.filter((variable) => !heard.includes(variable)) : [];
  const text = templates.render('summary', view);
  const title = templates.renderTitle('summary-title', view);
  const marker = { ...kept?.data, week: week.id };
  const descriptionOnceTold = (variables: string[]): string => {
    const all = [...heard, ...variables];
    const chat = channels.every((variable) => all.includes(variable))
      ? { owesChat: undefined, told: undefined, announced: true }
      : { owesChat: true, told: all.length > 0 ? all : undefined };
    return withMarker('summary', { ...marker, ...chat }, text);
  };
  const recordsChat = !kept?.data.announced && heard.length + owed.length > 0;
  const description = recordsChat ? descriptionOnceTold([]) : withMarker('summary', marker, text);
  const changesMarker = recordsChat && !isDeepStrictEqual(readMarker(description)?.data, kept?.data);

  if (!kept) {
    const issue = { title, description, labels: config.summary.labels };
    actions.push({ type: 'create-issue', projectId: home.id, issue });
  } else if (changesMarker || withoutMarker(kept.issue.description) !== withoutMarker(description)) {
    actions.push({ type: 'edit-issue', issue: kept.ref, change: { description } });
  }
  if (week.end <= facts.now && previous && !previous.issue.closed && !previous.data.closed)
    actions.push(changeState(previous, 'summary', 'close'));
  if (owed.length === 0) return actions;
  const lines = plainText(templates.render('summary-lines', view)).replace(/^- /gm, '').split('\n').filter(Boolean);
  const post = { subject: `${home.url} ${week.id}`, since: week.end, news: 'summary' };
  const posts = (url = kept?.issue.url): ChatPost[] => {
    const message = [[url ? { url, label: plainText(title) } : plainText(title)], ...lines.map((each) => [each])];
    return owed.map((variable) => ({ ...post, message, variable }));
  };
  return [...actions, { type: 'chat', posts, issue: kept?.ref, descriptionOnceTold }];
}
