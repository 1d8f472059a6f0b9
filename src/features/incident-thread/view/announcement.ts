import type { Announced } from '../../../model/announced.js';
import type { Announcement } from '../../../publish/announcements.js';
import type { Step } from '../decide/step.js';

const MISSED_ALARM = 'A branch was broken, and the alarm may not have reached this channel.';

/** A channel that may have missed the alarm gets the whole story, and not "green again" alone. */
export function announcement(
  { news, variables, told }: Extract<Step, { type: 'announce' }>,
  text: string,
  recorded: Announced,
): Announcement {
  const messages = variables.map((variable) => ({
    variable,
    text: news === 'green' && told[variable] === 'maybe-red' ? `${MISSED_ALARM}\n${text}` : text,
  }));
  return { news, messages, told, recorded };
}
