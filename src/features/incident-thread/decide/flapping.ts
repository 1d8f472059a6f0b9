import { findReply } from '../../../incidents/conversation.js';
import { whoToRemind } from '../../../incidents/mentions.js';
import type { Marker } from '../../../markdown/marker.js';
import type { RuleDecision, Situation } from './situation.js';
import type { Reply } from './step.js';

/** Said once, in place of all the later relapses and recoveries. */
export function noteFlapping(situation: Situation): RuleDecision {
  const { flapping, issue, config } = situation;
  if (!flapping || issue.closed) return {};
  const { failure, pipeline, toldElsewhere } = flapping;
  const reply: Reply = { kind: 'flapping', mentions: whoToRemind(issue, config.triagers), data: { failure, pipeline } };
  const isOwed = !config.quiet && !toldElsewhere && !saidSo(situation);
  return { steps: isOwed ? [{ type: 'reply', reply }] : [], record: { recoveryNoted: true } };
}

/** This is the round in which it is said. */
export function beginsToFlap(situation: Situation): boolean {
  const { flapping } = situation;
  const said = saidSo(situation);
  return flapping?.toldElsewhere === false && (!said || said.data.pipeline === flapping.pipeline);
}

function saidSo({ conversation, flapping }: Situation): Marker | undefined {
  return findReply(conversation, 'flapping', { failure: flapping?.failure });
}
