import type { Analysis, FixedBy } from '../../../diagnosis/analysis.js';
import { isBisected } from '../../../diagnosis/judge/attribution.js';
import type { BreakView } from '../../../diagnosis/view/break-view.js';
import { breakView, lastFixOf, tellingsOf } from '../../../diagnosis/view/break-view.js';
import type { ChangeView } from '../../../diagnosis/view/guess-view.js';
import { changeView } from '../../../diagnosis/view/guess-view.js';
import type { MoveView } from '../../../diagnosis/view/move-view.js';
import { chatCode, chatLink, chatText } from '../../../markdown/chat-text.js';
import type { News } from '../../../model/announced.js';
import { formatDuration } from '../../../model/duration.js';
import { UNKNOWN_CAUSE } from '../../../model/root-cause.js';
import { shorten } from '../../../model/text.js';
import { routedTo } from '../decide/routed.js';
import type { Situation } from '../decide/situation.js';

const LINE_LENGTH = 160;
/** As a guess without a suspect. */
const SAYS_NOTHING = ['code_change', UNKNOWN_CAUSE];

const WITHOUT_A_FIX: Partial<Record<FixedBy['kind'], string>> = {
  retry: 'It passed on retry.',
  flake: 'The test is flaky, and passed by itself.',
};

const NO_MORE = 'I will say no more here each time that it fails or passes.';

const NEWS = {
  red: { icon: ':red_circle:', confidential: 'A branch is broken.', words: redWords },
  'bisected-red': { icon: ':mag:', confidential: 'Its bisection has an answer.', words: bisectedWords },
  flapping: { icon: ':repeat:', confidential: `Its branch is flapping. ${NO_MORE}`, words: flappingWords },
  green: { icon: ':large_green_circle:', confidential: 'Its branch is green again.', words: greenWords },
};

/** Chat is told no more than the open thread says. Of a confidential incident, that is only where to find it. */
export function chatMessage(news: News, variable: string, { issue, shown, config, scheme }: Situation): string {
  const analysis = routedTo(variable, shown.thread, config) ?? shown.thread;
  const { icon, confidential } = NEWS[news];
  const link = chatLink(issue.url, `Incident #${issue.iid}`);
  if (issue.confidential) return `${icon} ${link} is confidential. ${confidential}`;
  const tellings = tellingsOf(analysis);
  const telling = (news === 'bisected-red' && tellings.find(([first]) => isBisected(first))) || tellings[0];
  if (!telling) return `${icon} GitLab rejected the CI configuration, so no job ran. ${link}`;

  const view = breakView(telling, analysis, scheme, false);
  const where = view.outage
    ? `An outage in ${view.outage.projects.length + view.outage.more} projects`
    : `${chatCode(telling[0].symptoms[0].project.path)}${view.branch ? ` ${chatCode(view.branch)}` : ''}`;
  return [icon, ...NEWS[news].words(where, view, analysis), link].filter(Boolean).join(' ');
}

function redWords(where: string, view: BreakView, analysis: Analysis): string[] {
  const { name, failure, outage } = view;
  const line = failure?.line ? `: ${chatCode(shorten(failure.line, LINE_LENGTH))}` : '';
  return [
    `${where}${outage ? '' : ' is broken'}. ${name ? chatCode(name) : 'A job'} fails${line}.`,
    causeWords(view, analysis),
  ];
}

function flappingWords(where: string, view: BreakView, analysis: Analysis): string[] {
  return [...redWords(where, view, analysis), 'This is flapping: it keeps coming back.', NO_MORE];
}

function causeWords({ accused, reason: { blamed, mayBeReal }, cause }: BreakView, { gaps }: Analysis): string {
  if (accused)
    return `Most likely ${changeWords(accused)}${accused.author ? ` (by ${chatText(accused.author)})` : ''}.`;
  if (blamed) {
    const moves = [...blamed.moves.map(moveWords), ...(blamed.more > 0 ? [`and ${blamed.more} more moved`] : [])];
    return `${blamed.sure ? 'No' : 'It may be that no'} change did this: ${moves.join(', ')}.`;
  }
  if (gaps.some((gap) => gap.kind === 'less_visible' && gap.hidden !== 'mergeRequests'))
    return 'Not everyone may read the details.';
  if (mayBeReal) return 'It may be a known flake, which a retry will tell.';
  return SAYS_NOTHING.includes(cause.id) ? '' : `My guess is ${chatText(cause.title)}.`;
}

function moveWords({ kind, name, from, to }: MoveView): string {
  if (!from || !to) return `the date ${chatCode(name)} was reached`;
  const what = kind === 'image' || kind === 'service' ? `the ${kind} ` : '';
  return `${what}${chatCode(name)} moved from ${chatCode(from)} to ${chatCode(to)}`;
}

function bisectedWords(where: string, { name, accused, attribution }: BreakView): string[] {
  const { failedUrl, passedUrl } = attribution ?? {};
  const fails = `${where}: ${name ? chatCode(name) : 'a job'} still fails.`;
  if (!failedUrl) return [fails, 'Its bisection has an answer, which not everyone may read.'];
  if (!accused || !passedUrl)
    return [
      fails,
      `No change did this: the last good commit now ${chatLink(failedUrl.source, 'fails in the same way')}.`,
    ];
  return [
    fails,
    `Confirmed: ${changeWords(accused)}${accused.author ? ` (by ${chatText(accused.author)})` : ''}.`,
    `The job ${chatLink(failedUrl.source, 'fails on that change')} and ${chatLink(passedUrl.source, 'passes on its parent')}.`,
  ];
}

function greenWords(where: string, { outage }: BreakView, analysis: Analysis): string[] {
  const { fixedBy: last, since = 0 } = lastFixOf(analysis) ?? {};
  const how = last?.change ? `Fixed by ${changeWords(changeView(last.change))}.` : last && WITHOUT_A_FIX[last.kind];
  return [
    `${where} ${outage ? 'is over' : 'is green again'}${last ? `, after ${formatDuration(last.at - since)}` : ''}.`,
    how ?? '',
  ];
}

function changeWords({ reference, url, title }: ChangeView): string {
  return `${chatLink(url.source, reference)}${title ? ` "${chatText(title)}"` : ''}`;
}
