import type { Analysis } from '../../../diagnosis/analysis.js';
import { isFixed } from '../../../diagnosis/analysis.js';
import { asChosen } from '../../../diagnosis/judge/as-chosen.js';
import type { Change } from '../../../diagnosis/suspects.js';
import { findReply } from '../../../incidents/conversation.js';
import { whoToRemind } from '../../../incidents/mentions.js';
import type { MergeRequest } from '../../../model/change.js';
import type { Project } from '../../../model/pipeline.js';
import { HOUR, MINUTE, SECOND } from '../../../model/time.js';
import type { RequestResult } from '../../../publish/open-request.js';
import type { RevertPlan } from './revert-plan.js';
import type { CheckedCommand, RuleDecision, Situation } from './situation.js';
import type { Details, Reply, Step } from './step.js';

const CANDIDATES = 5;
/** No event says that somebody has opened a revert, so a fresh break is looked at this often, for this long. */
const LOOK_FOR_REVERT = { every: 15 * MINUTE, within: 2 * HOUR };

export function revertOnRequest(
  { note, allowed, plan, iid }: CheckedCommand,
  analysis: Analysis,
  mentions: string[],
): Step {
  const answer = (outcome: string, details: Details = {}): Reply => ({
    kind: 'revert',
    mentions,
    data: { note: note.id, change: plan?.change.url },
    details: { outcome, ...details },
  });
  const refuse = (outcome: string, details?: Details): Step => ({ type: 'reply', reply: answer(outcome, details) });

  if (!allowed) return refuse('not_allowed');
  if (analysis.breaks.every(isFixed)) return refuse('nothing_fails');
  if (!plan)
    return refuse(iid === null ? 'no_suspect' : 'not_in_range', {
      name: `!${iid}`,
      candidates: analysis.guess.suspects.slice(0, CANDIDATES),
    });
  const { change, existing, commit } = plan;
  if (existing && existing.state !== 'closed')
    return refuse(existing.state === 'merged' ? 'merged' : 'exists', {
      change,
      link: linkToRequest(plan.project, existing),
    });
  if (!commit) return refuse(plan.insideAnother ? 'inside_another' : 'several_commits', { change });
  return { type: 'revert', plan, reply: answer('opened', detailsOf(plan)) };
}

export function revertUnasked(situation: Situation): RuleDecision {
  const { issue, conversation, revert, chosen, commands, config, scheme, now } = situation;
  if (!revert || issue.closed) return {};
  const { diagnosis, change, existing, commit, isRevert, insideAnother, carries, openedToday } = revert;
  const isFresh = now < (diagnosis.since ?? 0) + LOOK_FOR_REVERT.within;
  const lookAgainAt = isFresh && !existing ? now + LOOK_FOR_REVERT.every : undefined;

  const { revert: enabled, maxRevertsPerDay } = config.automation;
  const { confirmed, attribution } = diagnosis.regression ?? {};
  // A Reporter may blame a change, and may not have it reverted.
  const isHearsay = attribution !== undefined && !attribution.failedIn;
  const { guess } = chosen ? asChosen(situation.analysis, chosen.cause, scheme) : situation.analysis;
  const sure = guess.suspects[0]?.confidence === 'high' && confirmed && !isHearsay;
  const tried =
    commands.some(({ verb }) => verb === 'revert') || findReply(conversation, 'revert', { change: change.url });
  if (!enabled || config.quiet || !sure || tried || isRevert) return { lookAgainAt };
  const reply: Reply = {
    kind: 'revert',
    mentions: whoToRemind(issue, config.triagers),
    data: { change: change.url },
    details: { outcome: 'opened', ...detailsOf(revert) },
  };
  // The bot was cut short between opening its revert and saying so.
  if (existing?.isOwn && existing.state === 'opened') {
    const details = { ...reply.details, link: linkToRequest(revert.project, existing) };
    return { steps: [{ type: 'reply', reply: { ...reply, details } }] };
  }
  // The evidence is about all that one merge commit brought, and does not tell which part of a stack is at fault.
  const isStacked = insideAnother || carries.length > 0;
  if (existing || !commit || isStacked || openedToday >= maxRevertsPerDay) return { lookAgainAt };
  return { steps: [{ type: 'revert', plan: revert, reply }], lookAgainAt: now + SECOND };
}

/** The reply that was planned, with what came of the attempt. */
export function revertReply({ plan, reply }: Extract<Step, { type: 'revert' }>, result: RequestResult): Reply {
  const link = 'request' in result && result.request ? linkToRequest(plan.project, result.request) : null;
  const refused = result.outcome === 'refused' && { refusal: result.refusal, branch: result.branch };
  return { ...reply, details: { ...reply.details, outcome: result.outcome, link, ...refused } };
}

function detailsOf({ change, commit, carries, branch }: RevertPlan): Details {
  return { change, carries, branch, byHand: `git revert ${commit?.isMerge ? '-m 1 ' : ''}${commit?.sha}` };
}

export function linkToRequest({ path }: Project, { iid, url }: MergeRequest): Pick<Change, 'reference' | 'url'> {
  return { reference: `${path}!${iid}`, url };
}
