import type { Announced } from '../../../model/announced.js';
import type { Announcement } from '../../../publish/announcements.js';
import type { Situation } from '../decide/situation.js';
import type { Step } from '../decide/step.js';
import { chatMessage } from './chat-message.js';

const MISSED_ALARM = 'A branch was broken, and the alarm may not have reached this channel.';

/** A channel that may have missed the alarm gets the whole story, and not "green again" alone. */
export function announcement(
  { news, told }: Extract<Step, { type: 'announce' }>,
  situation: Situation,
  recorded: Announced,
): Announcement {
  const messages = Object.entries(news).map(([variable, each]) => {
    const text = chatMessage(each, variable, situation);
    return { variable, text: each === 'green' && told[variable] === 'maybe-red' ? `${MISSED_ALARM}\n${text}` : text };
  });
  return { news, messages, told, recorded };
}
