import { SLACK_CHANNEL_VARIABLE } from '../../../config/chat-settings.js';
import type { Announced } from '../../../model/announced.js';
import type { ChatPost } from '../../../model/chat-message.js';
import type { IssueRef } from '../../../model/incident.js';
import type { Announcement } from '../../../publish/announcements.js';
import type { Situation } from '../decide/situation.js';
import type { Step } from '../decide/step.js';
import { chatWords } from './chat-message.js';

const MISSED_ALARM = 'A branch was broken, and the alarm may not have reached this channel.';

/** A webhook that may have missed the alarm gets the whole story, and not "green again" alone. */
export function announcement(
  { news, updates, told }: Extract<Step, { type: 'announce' }>,
  { projectId, iid }: IssueRef,
  situation: Situation,
  recorded: Announced,
): Announcement {
  const { url, createdAt } = situation.issue;
  const posts = Object.entries({ ...updates, ...news }).map(([variable, each]): ChatPost => {
    const words = chatWords(each, variable, situation);
    const missedAlarm = each === 'green' && told[variable] === 'maybe-red' && !SLACK_CHANNEL_VARIABLE.test(variable);
    return {
      ...words,
      variable,
      // A project keeps its id when it moves.
      subject: `${URL.canParse(url) ? new URL(url).host : ''} ${projectId}#${iid}`,
      since: createdAt,
      news: news[variable] ?? null,
      message: missedAlarm ? [[MISSED_ALARM], ...words.message] : words.message,
      isAlarm: each === 'red' || each === 'flapping',
    };
  });
  return { news, posts, told, recorded };
}
