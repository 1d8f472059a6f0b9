import { DEFAULT_CHAT_VARIABLE } from '../../config/chat-settings.js';
import { changeState, type OurIssue, onlyOne } from '../../incidents/our-issue.js';
import { chatText } from '../../markdown/chat-text.js';
import { withMarker, withoutMarker } from '../../markdown/marker.js';
import type { IssueRef } from '../../model/incident.js';
import type { Project } from '../../model/pipeline.js';
import { DAY } from '../../model/time.js';
import type { Action } from '../../publish/actions.js';
import type { ChatMessage } from '../../publish/chat.js';
import { type Week, weekBefore } from '../../reports/week.js';
import type { Settings } from '../context.js';
import { type SummaryState, summaryView } from './view/summary-view.js';

export interface SummaryFacts extends Pick<SummaryState, 'figures' | 'history' | 'now'> {
  week: Week;
  home: Project;
  /** Those of this week and the one before. */
  summaries: OurIssue[];
  hasChat: boolean;
  /** The database says that chat has accepted this week's lines, which the marker may not say yet. */
  told: boolean;
}

/** A webhook cannot be read back, so the summary's marker says that it is owed until it has accepted the message. */
export interface TellChat {
  type: 'chat';
  message: ChatMessage;
  /** Undefined if the summary is only now being created. */
  issue: IssueRef | undefined;
  descriptionOnceTold: string;
}

export function decideSummary(
  { week, home, summaries, hasChat, told, ...facts }: SummaryFacts,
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
  const announces = hasChat && !config.quiet && isLastWeek && isNews && !told;
  const text = templates.render('summary', view);
  const marker = { ...kept?.data, week: week.id };
  const descriptionOnceTold = withMarker('summary', { ...marker, owesChat: undefined, announced: true }, text);
  const description = told
    ? descriptionOnceTold
    : withMarker('summary', { ...marker, ...(announces && { owesChat: true }) }, text);
  const changesMarker = told ? !kept?.data.announced : announces && !kept?.data.owesChat;

  if (!kept) {
    const issue = { title: templates.renderTitle('summary-title', view), description, labels: config.summary.labels };
    actions.push({ type: 'create-issue', projectId: home.id, issue });
  } else if (changesMarker || withoutMarker(kept.issue.description) !== withoutMarker(description)) {
    actions.push({ type: 'edit-issue', issue: kept.ref, change: { description } });
  }
  if (week.end <= facts.now && previous && !previous.issue.closed && !previous.data.closed)
    actions.push(changeState(previous, 'summary', 'close'));
  if (!announces) return actions;
  const lines = templates.render('summary-lines', view).split('\n').map(plainText).filter(Boolean);
  const message = { variable: DEFAULT_CHAT_VARIABLE, text: lines.map(chatText).join('\n') };
  return [...actions, { type: 'chat', message, issue: kept?.ref, descriptionOnceTold }];
}

/** Without the bullet, the emphasis, and what escaping added. */
function plainText(line: string): string {
  return line.replace(/^- |\\(.)|\*\*|\u2060/g, '$1').trim();
}
