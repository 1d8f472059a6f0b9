import { SLACK_CHANNEL_VARIABLE } from '../../../config/chat-settings.js';
import { type Analysis, isFixed } from '../../../diagnosis/analysis.js';
import { isBisected } from '../../../diagnosis/judge/attribution.js';
import { hasRecovered } from '../../../diagnosis/judge/recovery.js';
import { isPartial } from '../../../diagnosis/judge/unanswered.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { inDoubt, type News, recordedFor, type Told, toldTo, withTold } from '../../../model/announced.js';
import { DAY, earliest, HOUR, type Instant, MINUTE } from '../../../model/time.js';
import { beginsToFlap, silentUntil } from './flapping.js';
import { routedTo } from './routed.js';
import { awaitsReaders, type RuleDecision, type Situation } from './situation.js';

/** Older news is not worth a message, as when chat is set up while a branch is red. */
const NEWS_FOR: Record<'red' | 'green', number> = { red: 6 * HOUR, green: DAY };
/** The end of another incident's break does not wake this one. */
export const WHILE_BROKEN_AGAIN = 10 * MINUTE;

const IS_OWED = { red: isOwedRed, 'bisected-red': isOwedBisection, flapping: isOwedFlapping, green: isOwedGreen };

/** Each channel is owed one message when its branches break, one for what a bisection finds, and one when they are green. */
export function announce(situation: Situation, record: ThreadRecord): RuleDecision {
  const { conversation, brokenAgain, chatReadyAt, config, now } = situation;
  if (config.quiet) return {};
  const told: Record<string, Told> = {};
  const news: Record<string, News> = {};
  const updates: Record<string, News> = {};
  const waits: Instant[] = [];
  for (const [variable, readyAt] of Object.entries(chatReadyAt)) {
    const routed = routedTo(variable, situation.analysis, config);
    const analysis = routed ?? situation.analysis;
    const isGreen = hasRecovered(analysis);
    // One that heard of the break hears of its end, even if the routes have changed.
    if (!routed && !(isGreen && recordedFor(record, variable))) continue;
    told[variable] = toldTo(record, variable);
    if (!isGreen && !situation.flapping && told[variable] !== 'nothing' && silentUntil(situation)) continue;
    const red = situation.flapping ? 'flapping' : 'red';
    const latest = isGreen ? 'green' : analysis.breaks.some(isBisected) ? 'bisected-red' : red;
    const isOwed = IS_OWED[latest]({ ...situation, analysis }, told[variable]);
    if (!isOwed && !(SLACK_CHANNEL_VARIABLE.test(variable) && isKeptTrue({ ...situation, analysis }, told[variable])))
      continue;

    const saysGreenAnew = isGreen && !(situation.issue.confidential && told[variable] === 'green');
    if (saysGreenAnew && brokenAgain.includes(variable)) {
      if (isOwed) waits.push(now + WHILE_BROKEN_AGAIN);
    } else if (readyAt > now) waits.push(readyAt);
    else (isOwed ? news : updates)[variable] = latest;
  }
  const lookAgainAt = earliest(...waits) ?? undefined;
  if (Object.keys(news).length === 0)
    return {
      steps: Object.keys(updates).length > 0 ? [{ type: 'announce', news, updates, told: {} }] : [],
      lookAgainAt,
    };
  return {
    steps: [{ type: 'announce', news, updates, told }],
    // It costs a new thread nothing to say so, and after a crash without a database nothing else could.
    record: conversation.thread ? {} : withTold(record, inDoubt(told, news)),
    lookAgainAt,
  };
}

/**
 * Whether a Slack message should follow the incident between news. One may be there although the record says
 * `nothing`, if the bot was killed as it posted and lost its database.
 */
function isKeptTrue(situation: Situation, told: Told): boolean {
  const { issue, analysis, flapping, now } = situation;
  if (awaitsGitLab(analysis) || awaitsReaders(situation)) return false;
  // However old it is, it must be cut down to the link.
  if (issue.confidential && told !== 'nothing') return true;
  if (flapping || told.endsWith('flapping')) return false;
  if (told === 'nothing' && now - issue.createdAt >= DAY) return false;
  if (hasRecovered(analysis)) return now - greenSince(situation) < NEWS_FOR.green;
  return !analysis.breaks.every(isFixed) && now - (issue.closed?.at ?? now) < DAY;
}

function awaitsGitLab(analysis: Analysis): boolean {
  const failing = analysis.breaks.find((each) => !isFixed(each));
  return (
    analysis.guess.missing.includes('unavailable') ||
    isPartial(analysis) ||
    failing?.symptoms[0].jobs[0]?.log === 'unavailable'
  );
}

function greenSince({ issue, analysis, now }: Situation): Instant {
  return Math.max(...analysis.breaks.map(({ fixedBy }) => fixedBy?.at ?? issue.closed?.at ?? now));
}

function isOwedRed({ issue, analysis, now }: Situation, told: Told): boolean {
  const failing = analysis.breaks.filter((each) => !isFixed(each));
  const since = Math.max(issue.createdAt, ...failing.map((each) => each.since ?? 0));
  // A team's own automation may open an incident for every red pipeline.
  const isReported = analysis.reportedIn !== undefined && analysis.reportedIn < issue.iid;
  const hasHeard = told === 'red' || told.endsWith('bisected-red');
  return (
    !hasHeard &&
    failing.length > 0 &&
    !issue.closed &&
    !awaitsGitLab(analysis) &&
    !isReported &&
    now - since < NEWS_FOR.red
  );
}

/** A channel that has heard of the break hears who did it, however long the search took. */
function isOwedBisection(situation: Situation, told: Told): boolean {
  if (awaitsReaders(situation)) return false;
  return told.endsWith('red') ? told !== 'bisected-red' : isOwedRed(situation, told);
}

function isOwedFlapping(situation: Situation, told: Told): boolean {
  return told !== 'flapping' && beginsToFlap(situation) && isOwedRed(situation, 'nothing');
}

function isOwedGreen(situation: Situation, told: Told): boolean {
  const age = situation.now - greenSince(situation);
  return told !== 'nothing' && told !== 'green' && !told.endsWith('flapping') && age < NEWS_FOR.green;
}
