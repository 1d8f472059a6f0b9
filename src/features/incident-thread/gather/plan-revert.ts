import type { Analysis, Diagnosis } from '../../../diagnosis/analysis.js';
import { isFixed } from '../../../diagnosis/analysis.js';
import { changeOfRequest } from '../../../diagnosis/gather/changes.js';
import { existingRevert } from '../../../diagnosis/gather/existing-revert.js';
import type { Change } from '../../../diagnosis/suspects.js';
import { isAccused } from '../../../diagnosis/suspects.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import { locateChange } from '../../../gitlab/locate-change.js';
import { isReland, revertedIn } from '../../../model/change.js';
import { DAY } from '../../../model/time.js';
import type { Context } from '../../context.js';
import type { RevertPlan } from '../decide/revert-plan.js';
import { landingOf, landingOfCommit, NO_LANDING } from './read-landing.js';

/**
 * For the merge request that is named, if it is in a failing break's range, or else for the accused suspect.
 * Unless a revert may be opened, the plan only tells of an existing one, and has no commit.
 */
export async function planRevert(
  context: Context,
  { breaks, guess }: Analysis,
  iid: number | null,
  mayOpen = context.config.automation.revert,
): Promise<RevertPlan | null> {
  const failing = breaks.filter((diagnosis) => !isFixed(diagnosis) && diagnosis.regression);
  for (const diagnosis of iid === null ? failing.filter((each) => each === breaks[0]) : failing) {
    const suspect =
      iid === null
        ? guess.suspects.slice(0, 1).find(isAccused)
        : diagnosis.regression?.suspects.find((each) => each.iid === iid);
    const change = suspect ?? (await unlessDenied(changeInRange(context, diagnosis, iid)));
    const plan = change && (await unlessDenied(planFor(context, diagnosis, change, mayOpen)));
    if (plan) return plan;
  }
  return null;
}

/** How many reverts the bot has opened in the project in the last 24 hours. */
export async function revertsToday({ gitlab, now }: Context, projectId: number): Promise<number> {
  const { id, former } = await gitlab.accounts.identity();
  const since = { created_after: new Date(now() - DAY).toISOString() };
  const lists = [...new Set([id, ...former])].map((account) =>
    gitlab.repository.mergeRequests(projectId, {
      ...since,
      ...(typeof account === 'number' ? { author_id: account } : { author_username: account }),
    }),
  );
  return new Set((await Promise.all(lists)).flat().flatMap(({ reverts, iid }) => (reverts ? [iid] : []))).size;
}

/** The thread lists only the likeliest changes of a range. */
export async function changeInRange(
  context: Context,
  diagnosis: Diagnosis,
  iid: number | null,
): Promise<Change | null> {
  const { ci, repository } = context.gitlab;
  const {
    regression,
    symptoms: [{ project }],
  } = diagnosis;
  if (iid === null || !regression?.lastPass || !regression.firstFailure) return null;
  const [request, from, to] = await Promise.all([
    repository.mergeRequest(project.id, iid),
    ci.pipeline({ projectId: project.id, pipelineId: regression.lastPass.id }),
    ci.pipeline({ projectId: project.id, pipelineId: regression.firstFailure.id }),
  ]);
  const { commits } = await repository.compare(project.id, from.sha, to.sha);
  const landed = request.mergeCommitSha ?? request.squashCommitSha ?? request.sha;
  if (!request.mergedAt || !commits.some(({ sha }) => sha === landed)) return null;
  return changeOfRequest(project, request);
}

async function planFor(
  context: Context,
  diagnosis: Diagnosis,
  change: Change,
  mayOpen: boolean,
): Promise<RevertPlan | null> {
  const { gitlab, scope, config } = context;
  const { repository } = gitlab;
  const found = await locateChange(scope, change.url);
  if (!found || !diagnosis.branch) return null;
  const { link, project } = found;

  // An existing revert can be told from what the search for suspects has read.
  const isKnown = !mayOpen && change.shas && change.title;
  const request = 'iid' in link && !isKnown ? await repository.mergeRequest(project.id, link.iid) : null;
  const landed = 'sha' in link ? link.sha : (request?.mergeCommitSha ?? request?.squashCommitSha);
  const own = landed || !request ? [] : await repository.mergeRequestCommits(project.id, request.iid);
  const shas = landed ? [landed] : request ? own.map(({ sha }) => sha) : (change.shas ?? []);

  let landing = NO_LANDING;
  if (mayOpen && request) landing = await landingOf(repository, project, request);
  else if (mayOpen && landed) landing = await landingOfCommit(repository, project, landed);
  const title = request?.title ?? change.title ?? '';
  return {
    ...landing,
    diagnosis,
    project,
    change,
    branch: config.revertBranch.replaceAll('{id}', String(change.iid ?? change.reference)),
    existing: await existingRevert(gitlab, project.id, diagnosis.branch, { ...change, shas }),
    isRevert: Boolean(request?.reverts ?? revertedIn(title, '')) || isReland(title),
  };
}
