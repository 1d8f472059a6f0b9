import { chatVariableFor, DEFAULT_CHAT_VARIABLE } from '../../../config/chat-settings.js';
import { isFixed, symptomsIn } from '../../../diagnosis/analysis.js';
import { hasRecovered } from '../../../diagnosis/judge/recovery.js';
import { isPartial } from '../../../diagnosis/judge/unanswered.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { HOUR } from '../../../model/time.js';
import type { FollowUp, Situation } from './situation.js';

/** Older news is not worth a message, as when chat is set up while a branch is red. */
const NEWS_FOR = 6 * HOUR;

/** One chat message when the branch breaks, and one when it is green. */
export function announce(situation: Situation, record: ThreadRecord): FollowUp {
  const {
    conversation: { thread },
    analysis,
    identity,
    chatReadyAt,
    config,
    now,
  } = situation;
  const news = newsOf(situation, record);
  const routed = symptomsIn(analysis.breaks).map(({ project }) => chatVariableFor(config.chat, project.path));
  const variables = [...new Set(routed.length > 0 ? routed : [DEFAULT_CHAT_VARIABLE])].filter(
    (variable) => variable in chatReadyAt,
  );
  // The marker is the only record of a message, and a former token's cannot be edited.
  if (!news || variables.length === 0 || config.quiet || (thread && thread.note.author.id !== identity.id)) return {};

  const readyAt = Math.min(...variables.map((variable) => chatReadyAt[variable] ?? 0));
  return readyAt > now
    ? { lookAgainAt: readyAt }
    : {
        steps: [{ type: 'announce', news, variables }],
        record: { announced: news, announcements: (record.announcements ?? 0) + 1 },
      };
}

function newsOf({ issue, analysis, now }: Situation, { announced }: ThreadRecord): 'red' | 'green' | null {
  if (announced === 'red') return hasRecovered(analysis) ? 'green' : null;
  const { breaks, guess } = analysis;
  const failing = breaks.filter((each) => !isFixed(each));
  const isRed = failing.length > 0 || (guess.basis === 'invalid_config' && !announced);
  const since = Math.max(issue.createdAt, ...failing.map((each) => each.since ?? 0));
  const awaitsGitLab =
    guess.missing.includes('unavailable') ||
    isPartial(analysis) ||
    failing[0]?.symptoms[0].jobs[0]?.log === 'unavailable';
  // A team's own automation may open an incident for every red pipeline.
  const told = analysis.reportedIn !== undefined && analysis.reportedIn < issue.iid;
  return isRed && !issue.closed && !awaitsGitLab && !told && now - since < NEWS_FOR ? 'red' : null;
}
