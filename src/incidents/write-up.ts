import type { Note } from '../model/incident.js';

/** A clause that starts like this tells what somebody is doing, and not what they found. */
const STATUS =
  /^(?:(?:i|we|i'm|i'll|we're|we'll|am|are|will|let|me|just|still|now|also|ok|okay) )*(?:look(?:ing)?|tak(?:e|ing)|hav(?:e|ing) a look|check(?:ing)?|investigat(?:e|ing)|dig(?:ging)?|working on|pick(?:ing)?|on it|on this|retrying|retried|rerunning|reverting|closing|update|follow up|get back|report back|thanks?|ack)\b/;
/** A longer one has found something to say on the way. */
const LONGEST_STATUS = 8;
const FILLER = new Set(
  `a an the this that it its it's is was are be been i we you me my to of in on at for by with and or but so now again
  here there soon later today tomorrow please cc fyi see ok okay yes no same too done fixed resolved green good great
  thanks sorry should seems all follow up what why any anyone someone can could news update idea`.split(/\s+/),
);
const LEAST_WORDS = 3;
const LEAST_TELLING_WORDS = 2;

/** Without what it quotes from others, its quick actions and its commands to the bot. */
export function ownWords(body: string, botName: string): string {
  const isCommand = (line: string): boolean => line.split(/[\s:,]/)[0]?.toLowerCase() === `@${botName.toLowerCase()}`;
  return body
    .replace(/^>>>$[\s\S]*?^>>>$|<!--[\s\S]*?-->/gm, '')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !/^(?:>|\/[a-z_]+(?:\s|$))/i.test(line) && !isCommand(line))
    .join('\n');
}

/** "Looking", "on it", a bare link or a bare command say nothing. */
export function saysSomething(text: string): boolean {
  const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
  const words = text
    .slice(0, 2000)
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/https?:\/\/\S+|[\w./-]*[#!]\d+|@[\w./-]+|:[\w+-]+:|~"[^"]*"/g, ' ')
    .split(/[.,;:!?](?:\s|$)|\n| [-–—] /)
    .map((clause) => [...segmenter.segment(clause)].flatMap(({ segment, isWordLike }) => (isWordLike ? [segment] : [])))
    .flatMap((clause) => (clause.length <= LONGEST_STATUS && STATUS.test(clause.join(' ')) ? [] : clause));
  return words.length >= LEAST_WORDS && words.filter((word) => !FILLER.has(word)).length >= LEAST_TELLING_WORDS;
}

/** The longest reply that says something. */
export function writeUpAmong(replies: Note[]): Note | null {
  return replies.toSorted((a, b) => b.body.length - a.body.length).find(({ body }) => saysSomething(body)) ?? null;
}
