import { LONGEST_SILENCE } from '../../../breaks/timeline/flakes.js';
import { isFixed, symptomsIn } from '../../../diagnosis/analysis.js';
import { findReply } from '../../../incidents/conversation.js';
import { whoToRemind } from '../../../incidents/mentions.js';
import type { Marker } from '../../../markdown/marker.js';
import type { Instant } from '../../../model/time.js';
import type { RuleDecision, Situation } from './situation.js';
import type { Reply } from './step.js';

/** Said once, in place of all the later relapses and recoveries. */
export function noteFlapping(situation: Situation): RuleDecision {
  const { flapping, issue, config } = situation;
  if (issue.closed) return {};
  if (!flapping) return { lookAgainAt: silentUntil(situation) };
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

/** A known flake that comes back to its incident is no news at first. Undefined if anything else fails, or once it has lasted. */
export function silentUntil(situation: Situation): Instant | undefined {
  const { breaks } = situation.analysis;
  if (!breaks.some(isFixed) || !onlyKnownFlakesFail(situation)) return undefined;
  const end = Math.min(...breaks.filter((each) => !isFixed(each)).map(({ since }) => since ?? 0)) + LONGEST_SILENCE;
  return situation.now < end ? end : undefined;
}

function onlyKnownFlakesFail({ analysis }: Situation): boolean {
  const failing = symptomsIn(analysis.breaks.filter((each) => !isFixed(each)));
  return failing.length > 0 && failing.every(({ history }) => history?.flaky);
}

/** Once will do for all the known flakes of an incident. */
function saidSo(situation: Situation): Marker | undefined {
  const about = onlyKnownFlakesFail(situation) ? {} : { failure: situation.flapping?.failure };
  return findReply(situation.conversation, 'flapping', about);
}
