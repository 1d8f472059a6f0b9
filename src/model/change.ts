import type { User } from './incident.js';
import type { Redacted } from './redacted.js';
import type { Instant } from './time.js';

export interface MergeRequest {
  iid: number;
  title: Redacted;
  url: string;
  author: User | null;
  state: string;
  sourceBranch: string;
  targetBranch: string;
  /** The last commit of the source branch. */
  sha: string | null;
  createdAt: Instant | null;
  fromFork: boolean;
  /** The fork's id, unless it has been deleted. */
  forkId?: number;
  /** Null unless it has been merged. */
  mergedAt: Instant | null;
  /** Null unless it is closed without having been merged. */
  closedAt: Instant | null;
  assignees: User[];
  /** Where its final diff begins and ends. Listings do not say. */
  diff: { base: string; head: string } | null;
  mergeCommitSha: string | null;
  squashCommitSha: string | null;
  reverts: Reverted | null;
  /** As `reverts`, and also for a reland, which undoes a revert. */
  undoes: Reverted | null;
}

export interface Commit {
  sha: string;
  title: Redacted;
  parents: string[];
  committedAt: Instant | null;
  reverts: Reverted | null;
}

/** What a revert says that it undoes. A squash keeps nothing but the title. */
export interface Reverted {
  iid: number | null;
  sha: string | null;
  title: string | null;
}

const REVERT_TITLE = /^(?:Draft: )?Revert:? "(.+)"/i;
const RELAND_TITLE = /^(?:Draft: )?(?:Reapply|Revert:? "Revert)\b/i;

/** From a commit's message or a merge request's description, as git and GitLab word them. A reland reverts nothing. */
export function revertedIn(title: string, body: string): Reverted | null {
  return RELAND_TITLE.test(title) ? null : undoneIn(title, body);
}

export function undoneIn(title: string, body: string): Reverted | null {
  const iid = /^This reverts merge request !(\d+)/m.exec(body)?.[1];
  const sha = /^This reverts commit ([0-9a-f]{7,64})\b/m.exec(body)?.[1] ?? null;
  const reverted = { iid: iid ? Number(iid) : null, sha, title: REVERT_TITLE.exec(title)?.[1] ?? null };
  return Object.values(reverted).some(Boolean) ? reverted : null;
}

/** Titles repeat, so they decide only where no id can: a merge request's commits may have been squashed or rebased. */
export function isReverted(
  reverted: Reverted,
  change: { iid: number | null; title?: string; shas?: string[] },
): boolean {
  const { iid, sha, title } = reverted;
  if (iid !== null && change.iid !== null) return iid === change.iid;
  if (sha !== null && change.shas?.some((own) => own.startsWith(sha))) return true;
  if (sha !== null && change.shas && change.iid === null) return false;
  return title !== null && title === change.title;
}

export function isReland(title: string): boolean {
  return RELAND_TITLE.test(title);
}

export interface MergeRequestRef {
  projectId: number;
  iid: number;
}
