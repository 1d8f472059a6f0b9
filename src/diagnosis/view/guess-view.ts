import { passedByItself } from '../../history/break-record.js';
import { type Markdown, mentions, url } from '../../markdown/escape.js';
import { shorten } from '../../model/text.js';
import type { Analysis, Guess } from '../analysis.js';
import { type Diagnosis, passedOnRetry } from '../analysis.js';
import {
  type Change,
  isAccused,
  type PipelineLink,
  type Regression,
  type Review,
  type Suspect,
  type Tie,
} from '../suspects.js';
import { type BlamedView, blamedView, type MoveView, moveView } from './move-view.js';

export interface ChangeView {
  /** Null for a commit that was pushed directly. */
  iid: number | null;
  reference: string;
  url: Markdown;
  title: string | null;
}

export interface TieView extends Omit<Tie, 'weight'> {
  /** Such as `src/tax.py:41`. */
  place: string | null;
}

export interface SuspectView extends ChangeView {
  /** Its author, if it is accused and the configuration asks for that. */
  mention: Markdown | null;
  /** Its author's name, as text that mentions nobody. */
  author: string | null;
  confidence: Suspect['confidence'];
  fromFork: boolean;
  ties: TieView[];
  unread: NonNullable<Suspect['unread']>;
  review: Pick<Review, 'kind' | 'status'> & {
    pipelineUrl: Markdown | null;
    mergedBetween: (ChangeView & { file: string }) | null;
  };
}

/** What the guess rests on. */
export interface ReasonView {
  basis: Guess['basis'];
  /** There is more to say than what failed. */
  hasSentence: boolean;
  /** The suspect that the sentence is about. */
  suspect: SuspectView | null;
  /** Likeliest first. Unless one is accused, they are the range's changes. */
  changes: SuspectView[];
  accuses: boolean;
  /** The changes say more than the sentence about the suspect does. */
  hasList: boolean;
  /** `touchingCode` is null unless it is known, and fewer than all. */
  range: { changes: number; touchingCode: number | null; url: Markdown } | null;
  lastPassUrl: Markdown | null;
  firstFailureUrl: Markdown | null;
  /** A later pipeline of the same commit in which the job passed. */
  sameCommitUrl: Markdown | null;
  flaky: { flaky: number; total: number; days?: number } | null;
  /** It looks like a known flake, and has not passed by itself. */
  mayBeReal: boolean;
  /** What moved outside the repository, if the guess rests on that. */
  blamed: BlamedView | null;
  /** What else moved. */
  moves: MoveView[];
}

const TITLE_LENGTH = 80;
const QUOTE_LENGTH = 120;
const EXPLAINED: Guess['basis'][] = [
  'flaky_history',
  'passed_unaffected',
  'unchanged',
  'not_the_code',
  'moved',
  'labelled_before',
];

const urlOf = (pipeline: PipelineLink | null | undefined): Markdown | null => (pipeline ? url(pipeline.url) : null);

export function changeView({ iid, reference, url: address, title }: Change): ChangeView {
  return { iid, reference, url: url(address), title: title ? shorten(title, TITLE_LENGTH) : null };
}

export function tieView({ kind, file, namedFile, line, verb }: Tie): TieView {
  const place = file && line !== undefined ? `${file}:${line}` : null;
  return { kind, file, namedFile: namedFile && shorten(namedFile, QUOTE_LENGTH), line, verb, place };
}

export function reasonView(diagnosis: Diagnosis, guess: Guess, mentionAuthors: boolean): ReasonView {
  const sameCommit =
    diagnosis.fixedBy?.kind === 'change' || diagnosis.fixedBy?.kind === 'revert' ? null : laterPassOf(diagnosis);
  const accuses = guess.suspects.some(isAccused);
  const suspectView = (suspect: Suspect): SuspectView => {
    const { kind, status, pipeline, mergedBetween } = suspect.review;
    return {
      ...changeView(suspect),
      mention: mentionAuthors && suspect.author && isAccused(suspect) ? mentions([suspect.author]) : null,
      fromFork: suspect.fromFork,
      author: suspect.author,
      confidence: suspect.confidence,
      ties: suspect.ties.map(tieView),
      // An empty diff is as often an empty file, so it is named only when there is nothing better to go by.
      unread: suspect.unread?.filter(({ why }) => why !== 'empty' || !accuses) ?? [],
      review: {
        kind,
        status,
        pipelineUrl: urlOf(pipeline),
        mergedBetween: mergedBetween && { ...changeView(mergedBetween), file: mergedBetween.file },
      },
    };
  };
  const changes = guess.suspects.map(suspectView);
  const blamed = guess.basis === 'moved' ? blamedView(diagnosis.regression) : null;
  return {
    basis: guess.basis,
    hasSentence:
      Boolean(guess.suspect) ||
      EXPLAINED.includes(guess.basis) ||
      (guess.basis === 'passed_on_retry' && sameCommit !== null),
    suspect: guess.suspect ? suspectView(guess.suspect) : null,
    changes,
    accuses,
    hasList: changes.length > (guess.suspect ? 1 : 0) || changes.some(({ unread }) => unread.length > 0),
    range: rangeView(diagnosis.regression?.range),
    lastPassUrl: urlOf(diagnosis.regression?.lastPass),
    firstFailureUrl: urlOf(diagnosis.regression?.firstFailure),
    sameCommitUrl: urlOf(sameCommit),
    flaky: diagnosis.symptoms[0].history?.flaky ?? null,
    mayBeReal: guess.basis === 'flaky_history' && !passedByItself(diagnosis.fixedBy?.kind),
    blamed,
    moves: (diagnosis.regression?.moves ?? []).slice(blamed?.moves.length).map(moveView),
  };
}

function rangeView(range: Regression['range']): ReasonView['range'] {
  if (!range) return null;
  const { changes, touchingCode = changes } = range;
  return { changes, touchingCode: touchingCode < changes ? touchingCode : null, url: url(range.url) };
}

/** The newest pipeline that shows the failed jobs passing again. Null if retries cured them all. */
export function recoveryUrl({ breaks }: Analysis): Markdown | null {
  return urlOf(breaks.flatMap((each) => laterPassOf(each) ?? []).sort((a, b) => b.id - a.id)[0]);
}

function laterPassOf(diagnosis: Diagnosis): PipelineLink | null {
  return diagnosis.fixedBy && !passedOnRetry(diagnosis) ? diagnosis.fixedBy.pipeline : null;
}
