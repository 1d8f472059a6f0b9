import { findReply } from '../../../incidents/conversation.js';
import { peopleAmong } from '../../../incidents/mentions.js';
import { meantCause } from '../../../model/root-cause.js';
import type { RuleDecision, Situation } from './situation.js';
import type { Reply } from './step.js';

/** Any label under the prefix is a root cause, so a slip of the finger makes one of its own. */
export function pointOutMisspelling({ conversation, chosen, config, scheme }: Situation): RuleDecision {
  const meant = chosen && meantCause(scheme, chosen.cause.id);
  if (!chosen || !meant || config.quiet) return {};
  const { label, by } = chosen;
  if (findReply(conversation, 'misspelt-label', { label })) return {};
  const reply: Reply = {
    kind: 'misspelt-label',
    mentions: peopleAmong([by]),
    data: { label },
    details: { name: label, meant: meant.label },
  };
  return { steps: [{ type: 'reply', reply }] };
}
