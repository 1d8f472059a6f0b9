import { awaitsMembers, isPartial, lacksEvidence } from '../../../diagnosis/judge/unanswered.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import type { MarkerKind } from '../../../markdown/marker.js';
import { earliest, type Instant, MINUTE } from '../../../model/time.js';
import { askWhatStoodInTheWay, resolveWhenDone } from './after-label.js';
import { announce } from './announce.js';
import { applyLabel, closeAfterRetry, retryTransient } from './automation.js';
import { reportBisection } from './bisect.js';
import { obeyCommands } from './commands.js';
import { escalate } from './escalation.js';
import { noteFlapping } from './flapping.js';
import { pointOutMisspelling } from './misspelt-label.js';
import { noteRecovery, noteRelapse } from './recovery.js';
import { remindOnClose, remindWhileOpen } from './reminders.js';
import { revertUnasked } from './revert.js';
import { type RuleDecision, type Situation, type ThreadRule, threadStart } from './situation.js';
import type { Decision, Step } from './step.js';

const RULES: ThreadRule[] = [
  obeyCommands,
  reportBisection,
  retryTransient,
  revertUnasked,
  announce,
  applyLabel,
  pointOutMisspelling,
  noteFlapping,
  noteRelapse,
  escalate,
  noteRecovery,
  remindWhileOpen,
  remindOnClose,
  askWhatStoodInTheWay,
  closeAfterRetry,
  resolveWhenDone,
];

/** What should happen to an incident that has, or deserves, a thread. */
export function decide(situation: Situation): Decision {
  const record = currentRecord(situation);
  const decisions: RuleDecision[] = [];
  for (const rule of RULES) {
    // Each rule sees what those before it have decided.
    const decision = rule(situation, Object.assign({}, record, ...decisions.map((earlier) => earlier.record)));
    decisions.push(decision);
    if (decision.supersedes) break;
  }
  const finalRecord: ThreadRecord = Object.assign({}, record, ...decisions.map((decision) => decision.record));
  const all = decisions.flatMap((decision) => decision.steps ?? []);
  const [due, announcements] = [
    all.filter(({ type }) => type !== 'announce'),
    all.filter(({ type }) => type === 'announce'),
  ];

  // A step is recorded after it is taken. Should the bot stop in between, the reply's own marker tells.
  const opening: Step[] = !situation.conversation.thread && due.length > 0 ? [{ type: 'ensure-thread', record }] : [];
  return {
    steps: [...opening, ...due, { type: 'ensure-thread', record: finalRecord }, ...announcements],
    record: finalRecord,
    asksForDigest: decisions.some(({ asksForDigest }) => asksForDigest),
    lookAgainAt: earliest(evidenceRetryAt(situation), ...decisions.map((decision) => decision.lookAgainAt ?? null)),
  };
}

function currentRecord(situation: Situation): ThreadRecord {
  const { conversation, stored, chosen, analysis, shown, prevention, duplicateOf } = situation;
  const sent = (kind: MarkerKind): boolean => conversation.markers.some((marker) => marker.kind === kind);
  const reminded = [stored.remindedHours, ...conversation.markers.map((marker) => marker.data.hours)].filter(
    (hours) => typeof hours === 'number',
  );
  const lastWord = conversation.markers.findLast(({ kind }) => ['recovery', 'relapse', 'flapping'].includes(kind));
  const { cause, confidence } = analysis.guess;
  const fresh = { ...stored.guess, cause, confidence, afterLabel: chosen ? true : undefined };
  return {
    ...stored,
    guess: chosen && stored.guess ? stored.guess : fresh,
    breaks: analysis.breaks,
    internalNote: stored.internalNote || Boolean(conversation.internalNote ?? shown.internalNote) || undefined,
    repeats: prevention.repeats,
    duplicateOf: duplicateOf ? { iid: duplicateOf.iid, breaks: analysis.breaks.map(({ id }) => id) } : undefined,
    remindedHours: reminded.length > 0 ? Math.max(...reminded) : null,
    closeReminded: stored.closeReminded || sent('close-reminder'),
    obstacleAsked: stored.obstacleAsked || sent('obstacle-question'),
    recoveryNoted: (lastWord ? lastWord.kind !== 'relapse' : stored.recoveryNoted) || undefined,
    outageRetried: stored.outageRetried || conversation.markers.some(({ data }) => data.outage) || undefined,
    autoLabelled: stored.autoLabelled || sent('auto-label') || undefined,
    autoRetried: stored.autoRetried || sent('auto-retry') || undefined,
    autoClosed: stored.autoClosed || sent('auto-close') || undefined,
  };
}

/** No event says that GitLab has recovered, or that one job of a running pipeline failed. Asks less often with time. */
function evidenceRetryAt(situation: Situation): Instant | null {
  const { analysis, shown, now } = situation;
  const incomplete =
    [analysis, shown.thread].some(awaitsMembers) ||
    isPartial(analysis) ||
    lacksEvidence(analysis) ||
    analysis.gaps.some(({ kind }) => kind === 'still_running' || kind === 'catching_up');
  if (!incomplete) return null;
  const age = now - threadStart(situation);
  // While the branch cannot be read its recovery goes untold, however old the thread is.
  const longest = isPartial(analysis) ? 10 * MINUTE : 60 * MINUTE;
  return now + Math.min(Math.max(Math.round(age / 4), MINUTE / 12), longest);
}
