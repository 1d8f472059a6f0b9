import type { Markdown } from '../../markdown/escape.js';
import { quickAction, url } from '../../markdown/escape.js';
import { groupedBy } from '../../model/grouped.js';
import type { Issue } from '../../model/incident.js';
import type { Gap, Hidden, LogState } from '../../model/pipeline.js';
import { causeById, type LabelScheme } from '../../model/root-cause.js';
import type { Confidence } from '../../model/verdict.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Analysis, Diagnosis, Guess, Symptom } from '../analysis.js';
import { asChosen } from '../judge/as-chosen.js';
import type { ChosenCause } from '../judge/chosen-cause.js';
import { hasRecovered } from '../judge/recovery.js';
import type { BreakView } from './break-view.js';
import { breakView, tellingsOf } from './break-view.js';
import { type CauseView, causeView } from './cause-view.js';
import { recoveryUrl } from './guess-view.js';
import { type FailureView, failureView, type JobLinkView, jobLinks, type RowView, rowView } from './symptom-view.js';

const SINGLE_ROWS = 8;
const MERGED_ROWS = 4;
const GAP_LIMIT = 8;
const LINKS_PER_GAP = 3;
const MISSING_LOGS = [
  'erased',
  'empty',
  'unreadable',
  'forbidden',
  'unavailable',
  'debug',
] as const satisfies LogState[];

export interface GapView {
  kind: Gap['kind'] | `log_${(typeof MISSING_LOGS)[number]}` | `missing_${string}`;
  project: string | null;
  message: string | null;
  jobs: JobLinkView[];
  moreJobs: number;
  /** For `less_visible`: what is withheld, whether an internal note has it, and of how many further projects. */
  hidden?: Hidden;
  inInternalNote?: boolean;
  moreProjects?: number;
  /** In an answer that is never updated. */
  once?: boolean;
}

export interface ThreadView {
  guess: CauseView & { confidence: Confidence; basis: Guess['basis'] };
  /** The worst break that still fails or, when all are fixed, the worst of them. */
  leading: BreakView | null;
  /** `later` counts the further times that a test failed and passed with no change to mend it. */
  otherBreaks: (BreakView & { later: number })[];
  bot: string | null;
  openRevert: { reference: string; url: Markdown } | null;
  /** The breaks have different causes, so the guess has to say which one it is for. */
  mixedCauses: boolean;
  /** No change is to blame, so there is no green merge request to ask about. */
  environmental: boolean;
  /** The pipeline in which the failed jobs passed again. */
  recoveryUrl: Markdown | null;
  chosen: CauseView | null;
  /** The earlier incident that has all these breaks. `command` is null once this one is closed. */
  duplicateOf: { reference: string; url: Markdown; closed: boolean; command: Markdown | null } | null;
  /** It was closed as a duplicate or moved, and so owes no label. */
  superseded: boolean;
  awaitsFindings: boolean;
  /** This note continues a thread that an earlier token wrote. */
  continued: boolean;
  /** An earlier token's notes that hold text which must now be withheld. */
  notesToDelete: Markdown[];
  rows: RowView[];
  /** Some row has a history or a retry to tell of. */
  hasHistory: boolean;
  /** Failed jobs beyond the last row. */
  moreJobs: number;
  failures: FailureView[];
  gaps: GapView[];
  causes: CauseView[];
}

export interface ThreadState {
  analysis: Analysis;
  /** The guess to show, which is frozen once the incident is labelled. */
  guess: Pick<Guess, 'cause' | 'confidence'> | null;
  chosen: ChosenCause | null;
  awaitsFindings: boolean;
  continued: boolean;
  duplicateOf?: Issue | null;
  closed?: Issue['closed'];
  notesToDelete?: string[];
  mentionAuthors: boolean;
  /** The bot's username, where its commands can be used. */
  bot?: string;
}

function withFlakesOnce(breaks: BreakView[]): ThreadView['otherBreaks'] {
  const isFlake = ({ isTest, name, fix }: BreakView) =>
    isTest && name && fix && !['change', 'revert'].includes(fix.kind);
  const rounds = groupedBy(breaks, (each) => (isFlake(each) ? each.name : each));
  return Array.from(rounds.values(), ([first, ...later]) => ({ ...first, later: later.length }));
}

export function threadView(state: ThreadState, scheme: LabelScheme): ThreadView {
  const { chosen, duplicateOf, closed } = state;
  const analysis = chosen ? asChosen(state.analysis, chosen.cause, scheme) : state.analysis;
  const tellings = tellingsOf(analysis);
  const [leading = null, ...others] = tellings.map((each) => breakView(each, analysis, scheme, state.mentionAuthors));
  const otherBreaks = withFlakesOnce(others);
  const symptoms = tellings.flat().flatMap(rowsOf);
  const { cause, confidence } = state.guess ?? state.analysis.guess;
  const groups = rowGroups(symptoms);
  const shown = groups.slice(0, SINGLE_ROWS + MERGED_ROWS);
  const rows = shown.map((group) => rowView(group, scheme));
  const worthShowing = (failure: FailureView): boolean => Boolean(failure.line || failure.advice);
  return {
    guess: { ...causeView(causeById(scheme, cause)), confidence, basis: state.analysis.guess.basis },
    leading,
    bot: state.bot ?? null,
    openRevert: analysis.openRevert ? { ...analysis.openRevert, url: url(analysis.openRevert.url) } : null,
    otherBreaks: otherBreaks.slice(0, SINGLE_ROWS),
    mixedCauses: otherBreaks.some((each) => each.cause.id !== leading?.cause.id),
    environmental:
      causeById(scheme, analysis.guess.cause).transient ||
      Boolean(leading?.reason.blamed?.sure) ||
      (symptoms[0] !== undefined && blamesEnvironment(symptoms[0])),
    recoveryUrl: hasRecovered(analysis) && !analysis.staysRed ? recoveryUrl(analysis) : null,
    chosen: chosen && causeView({ ...chosen.cause, label: chosen.label }),
    duplicateOf: duplicateOf
      ? {
          reference: `#${duplicateOf.iid}`,
          url: url(duplicateOf.url),
          closed: duplicateOf.closed !== null,
          command: closed ? null : quickAction(`/duplicate #${duplicateOf.iid}`),
        }
      : null,
    superseded: closed?.superseded ?? false,
    awaitsFindings: state.awaitsFindings,
    continued: state.continued,
    notesToDelete: (state.notesToDelete ?? []).map((each) => url(each)),
    rows,
    hasHistory: rows.some((row) => row.retry || row.history),
    moreJobs: jobLinks(groups.slice(shown.length).flat()).length,
    failures: symptoms.flatMap((symptom) => failureView(symptom) ?? []).filter(worthShowing),
    gaps: gapViews(analysis),
    causes: scheme.causes.map(causeView),
  };
}

/** A job gets no second row in one break. */
function rowsOf({ symptoms }: Diagnosis): Symptom[] {
  const listed = new Set<number>();
  return symptoms.filter(({ jobs }) => {
    const isNew = jobs.some(({ id }) => !listed.has(id));
    for (const { id } of jobs) listed.add(id);
    return isNew;
  });
}

/** The leading symptoms get a row each, and the rest one per category. */
function rowGroups(symptoms: Symptom[]): Symptom[][] {
  const rest = new Map<string, Symptom[]>();
  for (const symptom of symptoms.slice(SINGLE_ROWS)) {
    rest.set(symptom.category, [...(rest.get(symptom.category) ?? []), symptom]);
  }
  return [...symptoms.slice(0, SINGLE_ROWS).map((symptom) => [symptom]), ...rest.values()];
}

function gapViews({ breaks, gaps, guess }: Analysis): GapView[] {
  const blank = { project: null, message: null, jobs: [], moreJobs: 0 };
  const links = jobLinks(breaks.flatMap(rowsOf));
  const missingLogs = MISSING_LOGS.flatMap((state): GapView[] => {
    const jobs = links.filter((link) => link.log === state);
    const shown = jobs.slice(0, LINKS_PER_GAP);
    return jobs.length ? [{ ...blank, kind: `log_${state}`, jobs: shown, moreJobs: jobs.length - shown.length }] : [];
  });
  const [withheld, ...alike] = gaps.filter((gap) => gap.kind === 'less_visible');
  const others = gaps.filter(({ kind }) => kind !== 'less_visible').map((gap): GapView => ({ ...blank, ...gap }));
  return [
    ...(withheld ? [{ ...blank, ...withheld, moreProjects: alike.length }] : []),
    ...others.slice(0, GAP_LIMIT),
    ...missingLogs,
    ...guess.missing.map((what): GapView => ({ ...blank, kind: `missing_${what}` })),
  ];
}

/** A thread as it would begin. */
export function unpostedThread(analysis: Analysis): ThreadState {
  return { analysis, guess: null, chosen: null, awaitsFindings: false, continued: false, mentionAuthors: false };
}
