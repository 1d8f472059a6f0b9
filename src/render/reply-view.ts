import type { Reply } from '../model/action.js';
import type { Guess } from '../model/analysis.js';
import { causeById, type LabelScheme } from '../model/root-cause.js';
import type { Confidence } from '../model/verdict.js';
import { type CauseView, causeView } from './cause-view.js';
import { labelCommand, type Markdown, mentions } from './markdown.js';

export interface ReplyView {
  mentions: Markdown | null;
  guess: CauseView & { confidence: Confidence };
  reopened: boolean;
  obstacles: { id: string; description: string; label: string; command: Markdown }[];
}

export function replyView(reply: Reply, guess: Pick<Guess, 'cause' | 'confidence'>, scheme: LabelScheme): ReplyView {
  return {
    mentions: mentions(reply.mentions),
    guess: { ...causeView(causeById(scheme, guess.cause)), confidence: guess.confidence },
    reopened: reply.kind === 'close-reminder' && reply.data.reopensClosure !== null,
    obstacles: scheme.obstacles.map(({ id, description, label }) => ({
      id,
      description,
      label,
      command: labelCommand(label),
    })),
  };
}
