import type { Instant } from '../model/time.js';
import type { Confidence } from '../model/verdict.js';
import type { BreakFacts } from './break-record.js';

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

/** A break as an incident's thread tells of it, once for each of its symptoms. One of the first release has no pipeline and the incident's times. */
export interface IncidentBreak extends BreakFacts {
  /** The incident, and when it was opened. */
  iid: number;
  openedAt: Instant;
  position: number;
  brokenProjectId: number;
  branch: string | null;
  /** Where its break began. */
  pipelineId: number | null;
  clusterId: string | null;
  /** Its root cause, if that is a hole in what is checked before a merge. */
  checkGap: string | null;
  /** Whom CODEOWNERS names for the file. */
  owners: string | null;
}

/** What tells whose a break is. A page of a team reads thousands, and whole rows take four times as long. */
export type ToldPlace = Pick<
  IncidentBreak,
  'iid' | 'breakId' | 'brokenProjectId' | 'projectPath' | 'branch' | 'job' | 'file' | 'owners'
>;

export type OutageClue = Pick<IncidentBreak, 'iid' | 'brokenProjectId' | 'transientCause' | 'since' | 'fixedAt'>;

export type RepeatClue = Omit<OutageClue, 'transientCause'> &
  Pick<IncidentBreak, 'breakId' | 'openedAt' | 'pipelineId' | 'suspectUrl' | 'clusterId' | 'checkGap' | 'job' | 'test'>;

/** An issue or merge request that a person linked in an incident's thread. */
export interface FollowUpRecord {
  incidentIid: number;
  kind: 'issue' | 'merge_request';
  projectPath: string;
  iid: number;
  url: string;
  title: string;
  owner: string | null;
  /** `unknown` in a project that the bot may not read. */
  state: 'open' | 'closed' | 'merged' | 'unknown';
  /** Where it may be named: in the incidents' project too, only on the dashboard, or nowhere, being confidential. */
  audience: 'tracker' | 'dashboard' | 'nobody';
  linkedAt: Instant;
  closedAt: Instant | null;
}
