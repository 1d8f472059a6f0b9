import { hasRecovered, redSince } from '../../../diagnosis/judge/recovery.js';
import type { Instant } from '../../../model/time.js';
import { earliest, MINUTE } from '../../../model/time.js';
import type { RuleDecision, Situation } from './situation.js';
import { threadStart } from './situation.js';

/** Mentions more people while the branch stays red and nobody has said a word. Overdue steps become one reply. */
export function escalate(situation: Situation): RuleDecision {
  const { issue, conversation, chosen, analysis, config, now } = situation;
  const answered = conversation.comments.length > 0 || (chosen !== null && !chosen.by?.bot);
  if (situation.duplicateOf && !situation.duplicateOf.closed) return {};
  if (issue.closed || answered || config.quiet || hasRecovered(analysis) || analysis.guess.basis === 'no_evidence')
    return {};

  const taken = Math.max(
    0,
    ...conversation.markers.map(({ kind, data }) => (kind === 'escalation' ? Number(data.minutes) : 0)),
  );
  // The time for which the branch was green before a relapse does not count.
  const start = Math.max(threadStart(situation), redSince(analysis.breaks) ?? 0);
  const dueAt = ({ afterMinutes }: { afterMinutes: number }): Instant => start + afterMinutes * MINUTE;
  const pending = config.escalation.filter(({ afterMinutes }) => afterMinutes > taken);
  const due = pending.filter((step) => dueAt(step) <= now);
  const lookAgainAt = earliest(...pending.map(dueAt).filter((at) => at > now)) ?? undefined;
  if (due.length === 0) return { lookAgainAt };

  const minutes = Math.max(...due.map(({ afterMinutes }) => afterMinutes));
  const mentions = [...new Set(due.flatMap(({ mention }) => mention))];
  return {
    steps: [{ type: 'reply', reply: { kind: 'escalation', mentions, data: { minutes }, details: { minutes } } }],
    lookAgainAt,
  };
}
