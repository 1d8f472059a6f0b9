import { chatVariableFor, DEFAULT_CHAT_VARIABLE } from '../../../config/chat-settings.js';
import { isFixed, symptomsIn } from '../../../diagnosis/analysis.js';
import { hasRecovered } from '../../../diagnosis/judge/recovery.js';
import { isPartial } from '../../../diagnosis/judge/unanswered.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { inDoubt, type News, recordedFor, type Told, toldTo, withTold } from '../../../model/announced.js';
import { DAY, earliest, HOUR, MINUTE } from '../../../model/time.js';
import type { FollowUp, Situation } from './situation.js';

/** Older news is not worth a message, as when chat is set up while a branch is red. */
const NEWS_FOR: Record<News, number> = { red: 6 * HOUR, green: DAY };
/** The end of another incident's break does not wake this one. */
const WHILE_BROKEN_AGAIN = 10 * MINUTE;

/** Each webhook is owed one message when the branch breaks and one when it is green, until it accepts it. */
export function announce(situation: Situation, record: ThreadRecord): FollowUp {
  const { conversation, analysis, brokenAgain, chatReadyAt, config, now } = situation;
  const news = hasRecovered(analysis) ? 'green' : 'red';
  const routed = symptomsIn(analysis.breaks).map(({ project }) => chatVariableFor(config.chat, project.path));
  const isRouted = (variable: string): boolean =>
    routed.length > 0 ? routed.includes(variable) : variable === DEFAULT_CHAT_VARIABLE;
  const standings = Object.keys(chatReadyAt)
    // One that heard of the break hears of its end, even if the routes have changed.
    .filter((variable) => isRouted(variable) || (news === 'green' && recordedFor(record, variable)))
    .map((variable) => [variable, toldTo(record, variable)] as const);
  const isOwed = news === 'green' ? isOwedGreen : isOwedRed;
  const owed = standings.flatMap(([variable, told]) => (isOwed(situation, told) ? [variable] : []));
  if (owed.length === 0 || config.quiet) return {};
  if (news === 'green' && brokenAgain) return { lookAgainAt: now + WHILE_BROKEN_AGAIN };

  const readyAt = (variable: string): number => chatReadyAt[variable] ?? 0;
  const variables = owed.filter((variable) => readyAt(variable) <= now);
  const lookAgainAt = earliest(...owed.map(readyAt).filter((at) => at > now)) ?? undefined;
  if (variables.length === 0) return { lookAgainAt };
  const told = Object.fromEntries(standings);
  return {
    steps: [{ type: 'announce', news, variables, told }],
    // It costs a new thread nothing to say so, and after a crash without a database nothing else could.
    record: conversation.thread ? {} : withTold(record, inDoubt(told, variables, news)),
    lookAgainAt,
  };
}

function isOwedRed({ issue, analysis, now }: Situation, told: Told): boolean {
  const { breaks, guess } = analysis;
  const failing = breaks.filter((each) => !isFixed(each));
  const isRed = failing.length > 0 || (guess.basis === 'invalid_config' && !told.endsWith('green'));
  const since = Math.max(issue.createdAt, ...failing.map((each) => each.since ?? 0));
  const awaitsGitLab =
    guess.missing.includes('unavailable') ||
    isPartial(analysis) ||
    failing[0]?.symptoms[0].jobs[0]?.log === 'unavailable';
  // A team's own automation may open an incident for every red pipeline.
  const isReported = analysis.reportedIn !== undefined && analysis.reportedIn < issue.iid;
  return told !== 'red' && isRed && !issue.closed && !awaitsGitLab && !isReported && now - since < NEWS_FOR.red;
}

function isOwedGreen({ issue, analysis, now }: Situation, told: Told): boolean {
  const since = Math.max(...analysis.breaks.map(({ fixedBy }) => fixedBy?.at ?? issue.closed?.at ?? now));
  return told !== 'nothing' && told !== 'green' && now - since < NEWS_FOR.green;
}
