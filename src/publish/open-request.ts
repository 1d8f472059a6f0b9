import { ROLES } from '../gitlab/administration.js';
import { isRefusal, passOverRefusal, unlessDenied } from '../gitlab/errors.js';
import type { GitLab } from '../gitlab/gitlab.js';
import type { FileEdit, MergeRequestDraft } from '../gitlab/merge-requests.js';
import type { MergeRequest } from '../model/change.js';
import type { Redacted } from '../model/redacted.js';
import type { Checkpoints } from '../store/checkpoints.js';
import { branchChange, type Revert } from './branch-change.js';
import { RequestBranch } from './request-branch.js';

/** Where the branch's name is somebody else's, the bot tries these endings. */
const NAME_ENDINGS = ['', '-2', '-3'];
/** Such as `403 Forbidden`, which gives no reason. */
const BARE_STATUS = /^(?:\d{3} [\w ]*)?$/;
/** GitLab's own words, before any pattern that it quotes. */
const ABOUT_BRANCH = /^[^'"]*\bbranch/i;

export type NewRequest = MergeRequestDraft & { projectId: number; change: Revert | FileEdit };

export type RequestResult =
  | { outcome: 'opened' | 'exists'; request: MergeRequest | null }
  | { outcome: 'conflict' | 'forbidden' | 'wrong_diff' | 'branch_taken' }
  /** `branch` is the name that was tried, if another name might be accepted. */
  | { outcome: 'refused'; refusal: Redacted | null; branch?: string };

/** The names that a request for this branch may end up with. */
export function branchNames(wanted: string): string[] {
  return NAME_ENDINGS.map((ending) => wanted + ending);
}

/** Makes a branch, commits on it and opens the merge request. Each step is skipped if an earlier try got that far. */
export async function openRequest(
  gitlab: GitLab,
  checkpoints: Checkpoints,
  wanted: NewRequest,
): Promise<RequestResult> {
  const change = branchChange(gitlab, wanted.projectId, wanted.change);
  for (const name of branchNames(wanted.sourceBranch)) {
    const branch = new RequestBranch(gitlab, checkpoints, wanted, change, name);
    const result = await openFrom(gitlab, branch, wanted).catch((error) =>
      explain(gitlab, wanted.projectId, branch.name, error),
    );
    if (result && !('request' in result)) await branch.discard().catch(passOverRefusal);
    await branch.release();
    if (result) return result;
  }
  return { outcome: 'branch_taken' };
}

/** Null if the branch is not the bot's to use. */
async function openFrom(gitlab: GitLab, branch: RequestBranch, wanted: NewRequest): Promise<RequestResult | null> {
  const { projectId, targetBranch, title, description } = wanted;
  let { holds } = await branch.state();
  if (holds === 'no_branch') {
    if (!(await created(branch))) return null;
    holds = 'nothing';
  }
  if (holds === 'nothing') {
    await branch.commit();
    ({ holds } = await branch.state());
    if (holds === 'wrong_change' || holds === 'nothing') return { outcome: 'wrong_diff' };
  }
  if (holds !== 'change') return null;

  if (!(await branch.openRequest())) {
    const draft = { sourceBranch: branch.name, targetBranch, title, description };
    await gitlab.mergeRequests.create(projectId, draft).catch(async (error) => {
      if (!isRefusal(error) || !(await branch.openRequest())) throw error;
    });
  }
  const [request, me] = await Promise.all([branch.openRequest(), gitlab.accounts.me()]);
  return { outcome: request?.author && request.author.id !== me.id ? 'exists' : 'opened', request };
}

/** False if somebody has made the branch just now. GitLab answers 400 for that, and for a name that a rule forbids. */
async function created(branch: RequestBranch): Promise<boolean> {
  try {
    await branch.create();
    return true;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    await branch.release();
    if ((await branch.state()).holds === 'no_branch') throw error;
    return false;
  }
}

async function explain(
  { administration, accounts }: GitLab,
  projectId: number,
  branch: string,
  error: unknown,
): Promise<RequestResult> {
  if (!isRefusal(error)) throw error;
  const { text = null, code = null } = error.explanation ?? {};
  if (code === 'conflict' || code === 'empty' || /cannot revert this/.test(text ?? '')) return { outcome: 'conflict' };
  const refusal = BARE_STATUS.test(text ?? '') ? null : text;
  const blamesName = refusal && (refusal.includes(branch) || ABOUT_BRANCH.test(refusal));
  const refused = { outcome: 'refused', refusal, branch: blamesName ? branch : undefined } as const;
  if (error.status !== 403 && error.status !== 404) return refused;
  // With the role, the cause is something else: a protected wildcard, or a fine-grained token's permissions.
  const role = refusal && (await unlessDenied(administration.accessLevel(projectId, (await accounts.me()).id)));
  return role && role >= ROLES.developer ? refused : { outcome: 'forbidden' };
}
