import type { Analysis } from '../../../diagnosis/analysis.js';
import { type CauseView, causeView } from '../../../diagnosis/view/cause-view.js';
import { recoveryUrl } from '../../../diagnosis/view/guess-view.js';
import type { CommandVerb } from '../../../incidents/commands.js';
import { labelCommand, type Markdown, mentions } from '../../../markdown/escape.js';
import { causeById, type LabelScheme } from '../../../model/root-cause.js';
import type { Confidence } from '../../../model/verdict.js';
import type { RetryCounts } from '../../../publish/thread.js';
import type { Reply } from '../decide/step.js';

export interface ReplyView extends RetryCounts {
  mentions: Markdown | null;
  guess: CauseView & { confidence: Confidence };
  reopened: boolean;
  obstacles: { id: string; description: string; label: string; command: Markdown }[];
  recoveryUrl: Markdown | null;
  command: { verb: CommandVerb; allowed: boolean } | null;
}

export function replyView(
  reply: Reply,
  analysis: Analysis,
  scheme: LabelScheme,
  counts: RetryCounts = { retried: 0, refused: 0 },
): ReplyView {
  const { cause, confidence } = analysis.guess;
  return {
    ...counts,
    mentions: mentions(reply.mentions),
    guess: { ...causeView(causeById(scheme, cause)), confidence },
    reopened: reply.kind === 'close-reminder' && reply.data.reopensClosure !== null,
    obstacles: scheme.obstacles.map(({ id, description, label }) => ({
      id,
      description,
      label,
      command: labelCommand(label),
    })),
    recoveryUrl: recoveryUrl(analysis),
    command: reply.kind === 'command' ? { verb: reply.data.verb, allowed: reply.data.allowed } : null,
  };
}
