import type { Analysis } from '../../../diagnosis/analysis.js';
import { isFixed } from '../../../diagnosis/judge/rank-findings.js';
import type { Change } from '../../../diagnosis/suspects.js';
import { whoToRemind } from '../../../incidents/mentions.js';
import type { MergeRequest } from '../../../model/change.js';
import type { Project } from '../../../model/pipeline.js';
import { HOUR, MINUTE, SECOND } from '../../../model/time.js';
import type { RevertPlan } from './revert-plan.js';
import { revertBranch } from './revert-plan.js';
import type { CheckedCommand, FollowUp, Situation } from './situation.js';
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
  if (analysis.findings.every(isFixed)) return refuse('nothing_fails');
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
  if (!commit) return refuse('several_commits', { change });
  return { type: 'revert', plan, reply: answer('opened', detailsOf(plan)) };
}

export function revertUnasked({ issue, conversation, revert, analysis, commands, config, now }: Situation): FollowUp {
  if (!revert || issue.closed) return {};
  const { finding, change, existing, commit, isRevert, openedToday } = revert;
  const isFresh = now < (finding.course?.since ?? 0) + LOOK_FOR_REVERT.within;
  const lookAgainAt = isFresh && !existing ? now + LOOK_FOR_REVERT.every : undefined;

  const { revert: enabled, maxRevertsPerDay } = config.automation;
  const sure = analysis.guess.suspects[0]?.confidence === 'high' && finding.regression?.confirmed;
  const tried =
    commands.some(({ verb }) => verb === 'revert') ||
    conversation.markers.some(({ kind, data }) => kind === 'revert' && data.change === change.url);
  // A revert of the bot's own that no reply tells of was cut short, and is taken up again.
  const cutShort = existing?.state === 'opened' && existing.sourceBranch === revertBranch(change);
  const mayOpen = !existing && openedToday < maxRevertsPerDay;
  if (!enabled || config.quiet || !sure || tried || !commit || isRevert || !(mayOpen || cutShort))
    return { lookAgainAt };
  const reply: Reply = {
    kind: 'revert',
    mentions: whoToRemind(issue, config.triagers),
    data: { change: change.url },
    details: { outcome: 'opened', ...detailsOf(revert) },
  };
  return { steps: [{ type: 'revert', plan: revert, reply }], lookAgainAt: now + SECOND };
}

function detailsOf({ change, commit }: RevertPlan): Details {
  return { change, byHand: `git revert ${commit?.isMerge ? '-m 1 ' : ''}${commit?.sha}` };
}

export function linkToRequest({ path }: Project, { iid, url }: MergeRequest): Pick<Change, 'reference' | 'url'> {
  return { reference: `${path}!${iid}`, url };
}
