import type { Analysis, Finding } from '../../../diagnosis/analysis.js';
import { isFixed } from '../../../diagnosis/judge/rank-findings.js';
import type { Change } from '../../../diagnosis/suspects.js';
import { isAccused } from '../../../diagnosis/suspects.js';
import { findChangeLinks } from '../../../gitlab/ci-links.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import { isReland, isReverted, revertedIn } from '../../../model/change.js';
import { DAY } from '../../../model/time.js';
import type { Context } from '../../context.js';
import type { RevertPlan } from '../decide/revert-plan.js';

/** For the merge request that is named, if it is in a failing break's range, or else for the accused suspect. */
export async function planRevert(
  context: Context,
  { findings, guess }: Analysis,
  iid: number | null,
): Promise<RevertPlan | null> {
  const failing = findings.filter((finding) => !isFixed(finding) && finding.regression);
  for (const finding of iid === null ? failing.filter((each) => each === findings[0]) : failing) {
    const suspect =
      iid === null
        ? guess.suspects.slice(0, 1).find(isAccused)
        : finding.regression?.suspects.find((each) => each.iid === iid);
    const plan = await unlessDenied(
      suspect ? planFor(context, finding, suspect) : planIfInRange(context, finding, iid),
    );
    if (plan) return plan;
  }
  return null;
}

/** How many reverts the bot has opened in the project in the last 24 hours. */
export async function revertsToday({ gitlab, now }: Context, projectId: number): Promise<number> {
  const query = { author_id: (await gitlab.accounts.me()).id, created_after: new Date(now() - DAY).toISOString() };
  return (await gitlab.repository.mergeRequests(projectId, query)).filter(({ reverts }) => reverts).length;
}

/** The thread lists only the likeliest changes of a range. */
async function planIfInRange(context: Context, finding: Finding, iid: number | null): Promise<RevertPlan | null> {
  const { ci, repository } = context.gitlab;
  const { project, regression } = finding;
  if (iid === null || !regression?.lastPass || !regression.firstFailure) return null;
  const [request, from, to] = await Promise.all([
    repository.mergeRequest(project.id, iid),
    ci.pipeline({ projectId: project.id, pipelineId: regression.lastPass.id }),
    ci.pipeline({ projectId: project.id, pipelineId: regression.firstFailure.id }),
  ]);
  const { commits } = await repository.compare(project.id, from.sha, to.sha);
  const landed = request.mergeCommitSha ?? request.squashCommitSha ?? request.sha;
  if (!request.mergedAt || !commits.some(({ sha }) => sha === landed)) return null;
  return planFor(context, finding, {
    iid,
    reference: `${project.path}!${iid}`,
    url: request.url,
    author: request.author?.username ?? null,
    title: request.title,
  });
}

async function planFor(
  { gitlab: { repository, accounts }, scope }: Context,
  finding: Finding,
  change: Change,
): Promise<RevertPlan | null> {
  const [link] = findChangeLinks(change.url, await scope.addresses());
  const project = link && (await scope.locate({ path: link.projectPath }));
  if (!project || typeof project === 'string' || !finding.branch) return null;

  const request = 'iid' in link ? await repository.mergeRequest(project.id, link.iid) : null;
  const landed = 'sha' in link ? link.sha : (request?.mergeCommitSha ?? request?.squashCommitSha);
  const own = landed || !request ? [] : await repository.mergeRequestCommits(project.id, request.iid);
  const sha = landed ?? (own.length === 1 ? own[0]?.sha : null);

  const shas = [...(sha ? [sha] : []), ...own.map((commit) => commit.sha)];
  const reverts = await repository.mergeRequests(project.id, {
    target_branch: finding.branch,
    search: 'Revert',
    in: 'title',
  });
  const { id: me } = await accounts.me();
  const later = reverts.filter(
    (each) => each.reverts && each.iid > (change.iid ?? 0) && isReverted(each.reverts, { ...change, shas }),
  );
  const title = request?.title ?? change.title ?? '';
  return {
    finding,
    project,
    change,
    commit: sha ? { sha, isMerge: sha === request?.mergeCommitSha } : null,
    existing: later.find(({ state }) => state !== 'closed') ?? later.find(({ author }) => author?.id === me) ?? null,
    isRevert: Boolean(request?.reverts ?? revertedIn(title, '')) || isReland(title),
  };
}
