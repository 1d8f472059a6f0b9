import { hasRecovered } from '../../../diagnosis/judge/recovery.js';
import { peopleAmong } from '../../../incidents/mentions.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { writeUpAmong } from '../../../incidents/write-up.js';
import { hasAnyLabel, UNKNOWN_CAUSE } from '../../../model/root-cause.js';
import type { RuleDecision, Situation } from './situation.js';

export function askWhatStoodInTheWay({ issue, chosen, config, scheme }: Situation, record: ThreadRecord): RuleDecision {
  if (chosen?.cause.id !== UNKNOWN_CAUSE || record.obstacleAsked) return {};
  const obstacleLabels = scheme.obstacles.map((obstacle) => obstacle.label);
  // A bot that applied the label has nothing to tell.
  if (hasAnyLabel(issue.labels, obstacleLabels) || chosen.by?.bot) return {};
  if (config.quiet) return { record: { obstacleAsked: true } };
  return {
    steps: [{ type: 'reply', reply: { kind: 'obstacle-question', mentions: peopleAmong([chosen.by]), data: {} } }],
    record: { obstacleAsked: true },
  };
}

export function awaitsFindings({ chosen, conversation }: Pick<Situation, 'chosen' | 'conversation'>): boolean {
  return !chosen?.cause.transient && !writeUpAmong(conversation.thread?.replies ?? []);
}

/** Once only, so that a person who unresolves the thread has the last word. */
export function resolveWhenDone(situation: Situation, record: ThreadRecord): RuleDecision {
  if (!situation.chosen || record.resolved || awaitsFindings(situation)) return {};
  // Only a person's own word on a break of their own project outweighs that it still fails.
  const byItself = record.autoLabelled || record.autoRetried || situation.analysis.outage;
  if (byItself && !situation.issue.closed && !hasRecovered(situation.analysis)) return {};
  return { steps: situation.conversation.thread?.resolved ? [] : [{ type: 'resolve' }], record: { resolved: true } };
}
