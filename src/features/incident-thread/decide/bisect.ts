import { findReply } from '../../../incidents/conversation.js';
import { whoToRemind } from '../../../incidents/mentions.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { MINUTE } from '../../../model/time.js';
import { awaitsReaders, type RuleDecision, type Situation } from './situation.js';
import type { Step } from './step.js';

/** A bisection shows its progress in the thread's first paragraph, and gets one reply when it ends. */
export function reportBisection(situation: Situation, record: ThreadRecord): RuleDecision {
  const { bisecting, conversation, issue, config } = situation;
  const { bisections, reports, accepted, lookAgainAt } = bisecting;
  // Unrecorded, the same ending is worked out again at the next look.
  if (reports.length > 0 && awaitsReaders(situation)) return { lookAgainAt: situation.now + MINUTE };
  // After a crash, the reply can be there while the thread's marker lacks its bisection.
  const untold = reports.filter(
    ({ askedIn: note, failure, round }) => !findReply(conversation, 'bisect', { note, failure, round }),
  );
  const steps = untold.map((bisection): Step => {
    const { askedIn, failure, round, attribution } = bisection;
    const asker = conversation.comments.find(({ id }) => id === askedIn)?.author.username;
    const mentions = config.quiet ? [] : asker ? [asker] : whoToRemind(issue, config.triagers);
    const data = { note: askedIn, failure, round, attribution };
    return { type: 'reply', reply: { kind: 'bisect', mentions, data, details: { bisection } } };
  });
  return {
    steps,
    record: {
      ...(bisections.length > 0 && { bisections }),
      ...(accepted.length > 0 && { commands: [...(record.commands ?? []), ...accepted] }),
    },
    lookAgainAt: lookAgainAt ?? undefined,
  };
}
