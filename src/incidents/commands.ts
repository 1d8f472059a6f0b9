import type { Note } from '../model/incident.js';
import { HOUR, MINUTE } from '../model/time.js';

export const COMMAND_VERBS = [
  'help',
  'reanalyze',
  'retry',
  'revert',
  'bisect',
  'quarantine',
  'blame',
  'not',
  'category',
  'track',
] as const;
export type CommandVerb = (typeof COMMAND_VERBS)[number];
/** Only these are offered for a word that is no command. A guess must not lead anybody to change something. */
export const HARMLESS_VERBS: readonly CommandVerb[] = ['help', 'reanalyze'];

/** So that a bot that was down, or has just been installed, does not act on what has gone stale. */
export const COMMAND_LIFETIME = HOUR;
/** After this long a command is answered from whatever could be read. */
export const COMMAND_PATIENCE = 30 * MINUTE;

const COMMAND = /^\s*@([\w.-]*\w)[\s:,]+(\w+)[ \t]*(.*)(\n\s*\S)?/;
/** "Not sure", "category is wrong" and "track this" are talk, and only the shape of what follows tells. */
const ARGUMENTS: Partial<Record<CommandVerb, RegExp>> = {
  revert: /!\d+|\/merge_requests\/\d+|^#?\d+\b/,
  blame: /!\d+|\/merge_requests\/\d+|^#?\d+\b/,
  not: /!\d+|\/merge_requests\/\d+/,
};
/** The rest of `!2 !3` or `!2 and !3`. In "!2, which came after !3" the second is only talk. */
const ANOTHER_REQUEST = /^(?:\S*[\s,]+(?:(?:and|or|&|\+) +)?)?(?:\S*(?:!|\/merge_requests\/)\d|#?\d+\.?\s*$)/;
/** What stands before the number in `acme/app!2`, and in a merge request's address. */
const PROJECT_BEFORE = /([\w.+/-]*\w)(?:\/-)?$/;
/** These start something, and need no argument. So "revert did not help" and "bisect stop" must not pass for them. */
const STARTS_WORK: readonly string[] = ['retry', 'revert', 'bisect', 'quarantine'];
const TALKS_OF_IT =
  /^(?:(?:is|was|has|does|did|would|could|should)(?:n['’]t)?|will|won['’]t|cannot|can['’]t|not|failed|fails|says|said|takes|took|worked|seems)\b/i;
const CALLS_IT_OFF = /^(?:stop|cancel|abort|off)\b/i;
/** A longer comment that begins with the bot's name is written to people. */
const LONGEST_UNKNOWN = 3;
const LONGEST_LIST = 300;

export interface Command {
  note: Note;
  /** Null for one that does not exist. */
  verb: CommandVerb | null;
  word: string;
  argument: string;
  /** All that follows the verb on its line. */
  rest: string;
  /** The merge request that it names. */
  iid: number | null;
  /** The path that it gives for that merge request's project. It may lack its groups, or begin with a host. */
  project: string | null;
  /** It lists more than one, and no command takes more. */
  namesSeveral: boolean;
}

export function commandIn(note: Note, botName: string): Command | null {
  const [, name, typed, rest = '', moreLines] = COMMAND.exec(note.body) ?? [];
  if (!typed || name?.toLowerCase() !== botName.toLowerCase()) return null;
  const first = typed.toLowerCase().replace('reanalyse', 'reanalyze');
  const startsWork = STARTS_WORK.includes(first);
  if (startsWork && TALKS_OF_IT.test(rest)) return null;
  const word = [first, ...((startsWork && CALLS_IT_OFF.exec(rest)) || [])].join(' ').toLowerCase();
  const verb = COMMAND_VERBS.find((each) => each === word) ?? null;
  const words = rest.split(/\s+/).filter(Boolean);
  const named = verb && ARGUMENTS[verb]?.exec(rest);
  const iid = Number(named?.[0].replace(/\D/g, '')) || null;
  const project = (named && PROJECT_BEFORE.exec(rest.slice(0, named.index).slice(-LONGEST_LIST))?.[1]) || null;
  const namesSeveral = named
    ? ANOTHER_REQUEST.test(rest.slice(named.index + named[0].length).slice(0, LONGEST_LIST))
    : false;
  const isTalk = verb === null || ((verb === 'not' || verb === 'blame') && iid === null);
  if (isTalk && (moreLines || words.length >= LONGEST_UNKNOWN)) return null;
  const argument = (words[0] ?? '').replace(/^[`"']+|[`"'.,]+$/g, '');
  return { note, verb, word, argument, rest, iid, project, namesSeveral };
}
