import type { Redacted } from './redacted.js';
import type { Instant } from './time.js';

export interface User {
  id: number;
  username: string;
  /** False until the account has been looked up, unless the payload said so. */
  bot: boolean;
  /** As the author of one post: the database knows that the bot wrote it, whoever GitLab now names. */
  postedAsBot?: true;
}

export interface IssueRef {
  projectId: number;
  iid: number;
}

/** A GitLab issue of any type. Whether it is a master-broken incident is for `triage/selection.ts` to say. */
export interface Issue {
  iid: number;
  /** `incident`, `issue`, `task` and so on. */
  type: string;
  title: Redacted;
  /** Searched for links and compared with what the bot would write; never quoted. */
  description: string;
  url: string;
  labels: string[];
  confidential: boolean;
  author: User | null;
  assignees: User[];
  createdAt: Instant;
  /** Null while the issue is open. */
  closed: Closure | null;
  /** Null where GitLab does not say. */
  commentCount: number | null;
}

export interface Closure {
  at: Instant;
  by: User | null;
  /** Closed as a duplicate or moved, so another issue carries the analysis. */
  superseded: boolean;
}

export interface Note {
  id: number;
  /** Searched for links and markers; never quoted. */
  body: string;
  author: User;
  createdAt: Instant;
  system: boolean;
  internal: boolean;
}

export interface Discussion {
  id: string;
  resolved: boolean;
  notes: Note[];
}

export interface LabelEvent {
  label: string;
  added: boolean;
  by: User | null;
  at: Instant;
}

/** The users whose markers count. */
export interface BotIdentity {
  id: number;
  username: string;
  /** The users of the tokens before this one. */
  former: Account[];
}

/** An id or a username. */
export type Account = number | string;

export function isAmong(accounts: readonly Account[], user: User): boolean {
  return accounts.some((account) =>
    typeof account === 'number' ? account === user.id : account.toLowerCase() === user.username.toLowerCase(),
  );
}

export function isOurs(identity: BotIdentity, user: User | null): boolean {
  return user !== null && (user.postedAsBot ?? isAmong([identity.id, ...identity.former], user));
}

/** Under whom to look for the bot's issues. GitLab hands a deleted user's to the ghost, and `isOurs` tells which. */
export function possibleAuthors({ id, former }: BotIdentity): Account[] {
  return former.length > 0 ? [...new Set([id, ...former, 'ghost'])] : [id];
}
