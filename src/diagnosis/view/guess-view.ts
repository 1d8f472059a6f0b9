import { type Markdown, mentions, url } from '../../markdown/escape.js';
import type { Analysis, Guess } from '../analysis.js';
import type { Change, PipelineLink, Review, Suspect, Tie } from '../suspects.js';

export interface ChangeView {
  /** Null for a commit that was pushed directly. */
  iid: number | null;
  reference: string;
  url: Markdown;
}

export interface SuspectView extends ChangeView {
  /** Its author, if the configuration asks for that. */
  mention: Markdown | null;
  fromFork: boolean;
  ties: Omit<Tie, 'weight'>[];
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
  suspects: SuspectView[];
  lastPassUrl: Markdown | null;
  firstFailureUrl: Markdown | null;
  /** A later pipeline of the same commit in which the job passed. */
  sameCommitUrl: Markdown | null;
  flaky: { flaky: number; total: number } | null;
}

const EXPLAINED: Guess['basis'][] = ['flaky_history', 'unchanged', 'labelled_before'];

const urlOf = (pipeline: PipelineLink | null | undefined): Markdown | null => (pipeline ? url(pipeline.url) : null);

function changeView({ iid, reference, url: address }: Change): ChangeView {
  return { iid, reference, url: url(address) };
}

export function reasonView({ guess, findings: [lead] }: Analysis, mentionAuthors: boolean): ReasonView {
  const suspectView = (suspect: Suspect): SuspectView => {
    const { kind, status, pipeline, mergedBetween } = suspect.review;
    return {
      ...changeView(suspect),
      mention: mentionAuthors && suspect.author ? mentions([suspect.author]) : null,
      fromFork: suspect.fromFork,
      ties: suspect.ties.map(({ kind, file, namedFile }) => ({ kind, file, namedFile })),
      review: {
        kind,
        status,
        pipelineUrl: urlOf(pipeline),
        mergedBetween: mergedBetween && { ...changeView(mergedBetween), file: mergedBetween.file },
      },
    };
  };
  return {
    basis: guess.basis,
    hasSentence:
      Boolean(guess.suspect) ||
      EXPLAINED.includes(guess.basis) ||
      (guess.basis === 'passed_on_retry' && Boolean(lead?.passedLater?.sameCommit)),
    suspect: guess.suspect ? suspectView(guess.suspect) : null,
    suspects: guess.suspects.map(suspectView),
    lastPassUrl: urlOf(lead?.regression?.lastPass),
    firstFailureUrl: urlOf(lead?.regression?.firstFailure),
    sameCommitUrl: urlOf(lead?.passedLater?.sameCommit),
    flaky: lead?.history?.flaky ?? null,
  };
}

/** The newest pipeline that shows the failed jobs passing again. Null if retries cured them all. */
export function recoveryUrl({ findings }: Analysis): Markdown | null {
  return urlOf(findings.flatMap(({ passedLater }) => passedLater?.newest ?? []).sort((a, b) => b.id - a.id)[0]);
}
