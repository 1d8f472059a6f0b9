import type { Analysis } from '../diagnosis/analysis.js';
import type { Bisection, BisectionReport } from '../diagnosis/bisection.js';
import type { Issue, IssueRef, Note } from '../model/incident.js';
import type { Instant } from '../model/time.js';
import type { Conversation } from './conversation.js';

/** What an incident's thread hands to its bisection. */
export interface BisectFacts {
  ref: IssueRef;
  issue: Issue;
  conversation: Conversation;
  analysis: Analysis;
  /** As the thread has recorded them. Only a run that is recorded may start, so a crash leaves no branch unknown. */
  bisections: Bisection[];
  /** The comments that ask for one. */
  requests: Note[];
}

/** What the thread is to record and to say. */
export interface BisectProgress {
  bisections: Bisection[];
  reports: BisectionReport[];
  /** The ids of the requests that are dealt with. */
  accepted: number[];
  lookAgainAt: Instant | null;
}
