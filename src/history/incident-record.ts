import type { Instant } from '../model/time.js';
import type { Confidence } from '../model/verdict.js';

/** What reports need to know of an incident, whether it was just read from GitLab or kept in the database. */
export interface IncidentRecord {
  iid: number;
  /** Empty for a confidential incident, which is only ever counted. */
  title: string;
  url: string;
  createdAt: Instant;
  closedAt: Instant | null;
  confidential: boolean;
  /** A duplicate, a moved incident, or one that closed unlabelled with an exempt label. Left out of every figure. */
  excused: boolean;
  assignees: string[];
  /** The id of the root cause. */
  cause: string | null;
  labelledAt: Instant | null;
  labelledByPerson: boolean;
  obstacle: string | null;
  guess: string | null;
  guessConfidence: Confidence | null;
  /** The guess was on show when the label was chosen. */
  guessSeen: boolean;
  threadNoteId: number | null;
  /** The reply that holds people's findings. */
  writeUpNoteId: number | null;
  /** Of the leading failure. */
  category: string | null;
  brokenProjectId: number | null;
  branch: string | null;
}

export interface IncidentCluster {
  clusterId: string;
  brokenProjectId: number;
  /** The label is taken to be about this failure. */
  leads: boolean;
}
