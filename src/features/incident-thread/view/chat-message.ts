import type { Analysis, FixedBy } from '../../../diagnosis/analysis.js';
import { asChosen } from '../../../diagnosis/judge/as-chosen.js';
import { isBisected } from '../../../diagnosis/judge/attribution.js';
import { isAccused } from '../../../diagnosis/suspects.js';
import type { BreakView } from '../../../diagnosis/view/break-view.js';
import { breakView, lastFixOf, tellingsOf } from '../../../diagnosis/view/break-view.js';
import type { ChangeView, SuspectView } from '../../../diagnosis/view/guess-view.js';
import { changeView } from '../../../diagnosis/view/guess-view.js';
import type { MoveView } from '../../../diagnosis/view/move-view.js';
import { correctionsIn } from '../../../incidents/corrections.js';
import type { News } from '../../../model/announced.js';
import { type ChatIcon, type ChatLine, type ChatPost, joined, line } from '../../../model/chat-message.js';
import { formatDuration } from '../../../model/duration.js';
import { UNKNOWN_CAUSE } from '../../../model/root-cause.js';
import { shorten } from '../../../model/text.js';
import { routedTo } from '../decide/routed.js';
import type { Situation } from '../decide/situation.js';

const LINE_LENGTH = 160;
const PROJECTS_NAMED = 5;
/** As a guess without a suspect. */
const SAYS_NOTHING = ['code_change', UNKNOWN_CAUSE];

const WITHOUT_A_FIX: Partial<Record<FixedBy['kind'], string>> = {
  retry: 'It passed on retry.',
  flake: 'The test is flaky, and passed by itself.',
};

const NO_MORE = 'I will say no more here each time that it fails or passes.';

type Words = (where: ChatLine, view: BreakView, analysis: Analysis) => ChatLine[];

const NEWS: Record<News, { icon: ChatIcon; confidential: string; words: Words }> = {
  red: { icon: 'red_circle', confidential: 'A branch is broken.', words: redWords },
  'bisected-red': { icon: 'mag', confidential: 'Its bisection has an answer.', words: bisectedWords },
  flapping: { icon: 'repeat', confidential: `Its branch is flapping. ${NO_MORE}`, words: flappingWords },
  green: { icon: 'large_green_circle', confidential: 'Its branch is green again.', words: greenWords },
};

const code = (text: string): ChatLine => [{ code: text }];

/** Chat is told no more than the open thread says. Of a confidential incident, that is only where to find it. */
export function chatWords(
  news: News,
  variable: string,
  situation: Situation,
): Pick<ChatPost, 'message' | 'overview' | 'details'> {
  const { issue, shown, chosen, config, scheme } = situation;
  const whole = chosen ? asChosen(shown.thread, chosen.cause, scheme) : shown.thread;
  const analysis = routedTo(variable, whole, config) ?? whole;
  const { icon, confidential, words } = NEWS[news];
  const link = { url: issue.url, label: `Incident #${issue.iid}` };
  if (issue.confidential) return { message: [line`${{ icon }} ${link} is confidential. ${confidential}`] };
  const tellings = tellingsOf(analysis);
  const telling = (news === 'bisected-red' && tellings.find(([first]) => isBisected(first))) || tellings[0];
  if (!telling) return { message: [line`${{ icon }} GitLab rejected the CI configuration, so no job ran. ${link}`] };

  const view = breakView(telling, analysis, scheme, false);
  const where = view.outage
    ? [`An outage in ${view.outage.projects.length + view.outage.more} projects`]
    : joined([code(telling[0].symptoms[0].project.path), view.branch ? code(view.branch) : []]);
  // The open revert is that of the incident's leading break, which may be routed elsewhere.
  const revert = view.next === 'merge_revert' && telling[0].id === shown.thread.breaks[0]?.id && analysis.openRevert;
  const revertWords = revert ? line`Next: merge its revert, ${{ url: revert.url, label: revert.reference }}.` : [];
  const message = [joined([[{ icon }], ...words(where, view, analysis), revertWords, [link]])];
  if (news === 'green') return { message, overview: [...message, failureWords(view, 'failed')] };

  const accused = news === 'red' && view.accused;
  // The thread may have been about another break until now.
  const ofWhat = tellings.length > 1 ? failureWords(view, 'fails') : [];
  const details = {
    ...(news === 'red' && view.name && telling[0].id === whole.breaks[0]?.id && withdrawals(situation, view)),
    ...(accused && { [`suspect ${accused.url.source}`]: [joined([ofWhat, causeWords(view, analysis)])] }),
    ...(revert && { [`revert ${revert.url}`]: [revertWords] }),
  };
  return { message, details };
}

/** An edit notifies nobody, so whoever was accused would not hear that people have cleared them. */
function withdrawals({ shown, conversation, commands }: Situation, view: BreakView): ChatPost['details'] {
  if (view.accused) return {};
  const [guessed] = shown.thread.breaks[0]?.guess.suspects ?? [];
  if (guessed && isAccused(guessed))
    return {
      [`cleared ${guessed.url}`]: [
        line`I no longer suspect ${changeWords(changeView(guessed))}: the root cause is labelled ${view.cause.title}.`,
      ],
    };
  const answers = commands.flatMap(({ answer }) => answer?.correction ?? []);
  const last = correctionsIn(conversation, answers).cleared.at(-1);
  return last ? { [`cleared ${last}`]: [[`!${last} has been ruled out.`]] } : {};
}

function redWords(where: ChatLine, view: BreakView, analysis: Analysis): ChatLine[] {
  const state = view.outage ? line`: ${projectWords(view.outage)}` : ' is broken';
  return [line`${where}${state}.`, failureWords(view, 'fails'), causeWords(view, analysis)];
}

function projectWords({ projects, more }: NonNullable<BreakView['outage']>): ChatLine {
  const unnamed = projects.slice(PROJECTS_NAMED).length + more;
  return joined([joined(projects.slice(0, PROJECTS_NAMED).map(code), ', '), unnamed ? [`and ${unnamed} more`] : []]);
}

function failureWords({ name, failure, more, isTest }: BreakView, verb: string): ChatLine {
  const quote = failure?.line ? line`: ${code(shorten(failure.line, LINE_LENGTH))}` : [];
  const others = more > 0 ? ` (with ${more} more ${isTest ? 'test' : 'job'}${more > 1 ? 's' : ''})` : '';
  return line`${name ? code(name) : 'A job'}${others} ${verb}${quote}.`;
}

/** It is the last word, so it must stay true while the branch is green. */
function flappingWords(where: ChatLine, view: BreakView, analysis: Analysis): ChatLine[] {
  return [line`${where} is flapping.`, failureWords(view, 'fails on and off'), causeWords(view, analysis), [NO_MORE]];
}

function causeWords({ accused, attribution, reason, cause }: BreakView, { gaps }: Analysis): ChatLine {
  const { blamed, mayBeReal, basis } = reason;
  if (accused && attribution?.kind === 'stated')
    return line`According to ${attribution.statedBy ?? 'a team member'}, the culprit is ${suspectWords(accused)}.`;
  if (accused) return line`Most likely ${suspectWords(accused)}.`;
  if (blamed) {
    const moves = joined(
      [...blamed.moves.map(moveWords), blamed.more > 0 ? [`and ${blamed.more} more moved`] : []],
      ', ',
    );
    return line`${blamed.sure ? 'No' : 'It may be that no'} change did this: ${moves}.`;
  }
  if (gaps.some((gap) => gap.kind === 'less_visible' && gap.hidden !== 'mergeRequests'))
    return ['Not everyone may read the details.'];
  if (basis === 'chosen') return line`The root cause is labelled ${cause.title}.`;
  if (mayBeReal) return ['It may be a known flake, which a retry will tell.'];
  return SAYS_NOTHING.includes(cause.id) ? [] : line`My guess is ${cause.title}.`;
}

function moveWords({ kind, name, from, to }: MoveView): ChatLine {
  if (!from || !to) return line`the date ${code(name)} was reached`;
  const what = kind === 'image' || kind === 'service' ? `the ${kind} ` : '';
  return line`${what}${code(name)} moved from ${code(from)} to ${code(to)}`;
}

function bisectedWords(where: ChatLine, { name, accused, attribution }: BreakView): ChatLine[] {
  const { failedUrl, passedUrl } = attribution ?? {};
  const fails = line`${where}: ${name ? code(name) : 'a job'} still fails.`;
  if (!failedUrl) return [fails, ['Its bisection has an answer, which not everyone may read.']];
  const failed = (label: string): ChatLine => [{ url: failedUrl.source, label }];
  if (!accused || !passedUrl)
    return [fails, line`No change did this: the last good commit now ${failed('fails in the same way')}.`];
  return [
    fails,
    line`Confirmed: ${suspectWords(accused)}.`,
    line`The job ${failed('fails on that change')} and ${{ url: passedUrl.source, label: 'passes on its parent' }}.`,
  ];
}

function greenWords(where: ChatLine, { outage }: BreakView, analysis: Analysis): ChatLine[] {
  const { fixedBy: last, since = 0 } = lastFixOf(analysis) ?? {};
  return [
    line`${where} ${outage ? 'is over' : 'is green again'}${last ? `, after ${formatDuration(last.at - since)}` : ''}.`,
    last?.change
      ? line`Fixed by ${changeWords(changeView(last.change))}.`
      : line`${(last && WITHOUT_A_FIX[last.kind]) ?? ''}`,
  ];
}

function suspectWords(suspect: SuspectView): ChatLine {
  return joined([changeWords(suspect), suspect.author ? line`(by ${{ person: suspect.author }})` : []]);
}

function changeWords({ reference, url, title }: ChangeView): ChatLine {
  return joined([[{ url: url.source, label: reference }], title ? line`"${title}"` : []]);
}
