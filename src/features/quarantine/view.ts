import type { Markdown } from '../../markdown/escape.js';

/** For the title and the description of a merge request. */
export interface RequestView {
  entries: { test: string; error: string; owner: string; expires: string }[];
  issueUrl: Markdown | null;
  /** Null for a request that adds the entries. The figures are null if its readers may not see the project's jobs. */
  release: { figures: Figures | null } | null;
}

export interface Figures {
  /** In a row, lately. */
  passes: number;
  failures: number;
  /** It used to fail in `flakes` of `runs`. */
  flakes: number;
  runs: number;
}

/** For the answer to a command. It names no test, so that everybody who reads the issue may read it. */
export interface AnswerView {
  mentions: Markdown | null;
  outcome: string;
  link: { reference: string; url: Markdown } | null;
  /** Some of the failures are not in the merge request. */
  leftOut: boolean;
  issueUrl: string;
  /** GitLab's reason for refusing, and the branch's name if that is to blame. */
  refusal: string | null;
  branch: string | null;
}

/** For a comment on a quarantined test's issue. */
export interface NoticeView {
  about: 'failing' | 'expiring' | 'releasable';
  mentions: Markdown | null;
  /** These are null if the issue's readers may not see the project's code and jobs. */
  test: string | null;
  figures: Figures | null;
  expires: string;
  expired: boolean;
}
