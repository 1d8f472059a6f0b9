import type { Analysis } from '../../../diagnosis/analysis.js';
import type { BreakView, FixView } from '../../../diagnosis/view/break-view.js';
import { breakView, fixView, lastFixOf, tellingsOf } from '../../../diagnosis/view/break-view.js';
import { type CauseView, causeView } from '../../../diagnosis/view/cause-view.js';
import type { ChangeView } from '../../../diagnosis/view/guess-view.js';
import { changeView, recoveryUrl } from '../../../diagnosis/view/guess-view.js';
import { labelCommand, type Markdown, mentions, url } from '../../../markdown/escape.js';
import { causeById, type LabelScheme } from '../../../model/root-cause.js';
import { shorten } from '../../../model/text.js';
import type { Confidence } from '../../../model/verdict.js';
import type { RetryCounts } from '../../../publish/retry-progress.js';
import type { Reply } from '../decide/step.js';
import { type BisectionView, bisectionView } from './bisection-view.js';
import { type RetryView, retryView } from './retry-view.js';

const REFUSAL_LENGTH = 300;

export interface ReplyView extends RetryCounts {
  mentions: Markdown | null;
  guess: CauseView & { confidence: Confidence };
  reopened: boolean;
  obstacles: { id: string; description: string; label: string; command: Markdown }[];
  recoveryUrl: Markdown | null;
  command: { verb: 'reanalyze' | 'retry'; allowed: boolean } | null;
  /** The bot's username. */
  bot: string;
  /** Which of its kind's sentences applies. The values below are nil where it needs none. */
  outcome: string | null;
  name: string | null;
  meant: string | null;
  link: { reference: string; url: Markdown } | null;
  change: ChangeView | null;
  candidates: ChangeView[];
  byHand: string | null;
  /** The name of the revert's branch, what else the revert undoes, and GitLab's reason for refusing it. */
  branch: string | null;
  carries: ChangeView[];
  refusal: string | null;
  /** What else a retry starts, and which jobs were not retried. */
  retry: RetryView;
  minutes: number | null;
  unasked: boolean;
  bisection: BisectionView | null;
  /** What made the branch green again. */
  fix: FixView | null;
  /** The worst break that still fails. */
  failing: BreakView | null;
}

export function replyView(
  reply: Reply,
  analysis: Analysis,
  scheme: LabelScheme,
  counts: RetryCounts = { retried: 0, refused: 0 },
  bot = 'rca-bot',
): ReplyView {
  const details = reply.details ?? {};
  const { outcome = null, name = null, meant = null, byHand = null, branch = null, minutes = null } = details;
  const { link, change, candidates = [], carries = [], refusal = null, retry, bisection } = details;
  const last = lastFixOf(analysis);
  const { cause, confidence } = analysis.guess;
  return {
    ...counts,
    ...{ bot, outcome, name, meant, byHand, branch, minutes },
    carries: carries.map(changeView),
    refusal: refusal && shorten(refusal, REFUSAL_LENGTH),
    retry: retryView(retry),
    bisection: bisection ? bisectionView(bisection) : null,
    link: link ? { reference: link.reference, url: url(link.url) } : null,
    change: change ? changeView(change) : null,
    candidates: candidates.map(changeView),
    unasked: reply.kind === 'revert' && reply.data.note === undefined,
    fix: last && fixView(last.fixedBy, last.since),
    failing: failingView(analysis, scheme),
    mentions: mentions(reply.mentions),
    guess: { ...causeView(causeById(scheme, cause)), confidence },
    reopened: reply.kind === 'close-reminder' && reply.data.reopensClosure !== null,
    obstacles: scheme.obstacles.map((each) => ({ ...each, command: labelCommand(each.label) })),
    recoveryUrl: recoveryUrl(analysis),
    command: reply.kind === 'command' ? { verb: reply.data.verb, allowed: reply.data.allowed } : null,
  };
}

/** A reply names it in a link to its job, by which the name is found if it must later be withheld. */
function failingView(analysis: Analysis, scheme: LabelScheme): BreakView | null {
  const telling = tellingsOf(analysis).find(([{ fixedBy }]) => !fixedBy);
  const view = telling && breakView(telling, analysis, scheme, false);
  return view?.name && view.failure?.job.url.source.includes('/-/jobs/') ? view : null;
}
