import { ROLES } from '../../gitlab/administration.js';
import type { Routes } from './call.js';
import { type Call, found } from './call.js';
import { userPayload } from './payloads.js';
import type { SimCommit, SimMergeRequest } from './records.js';
import { Refusal } from './records.js';
import type { Repositories } from './repositories.js';
import { commitOf, mergeRequestOf } from './repository-routes.js';

const NOTES = '/projects/:project/merge_requests/:iid/notes';

type RequestNote = NonNullable<SimMergeRequest['notes']>[number];

function notesOf(call: Call): RequestNote[] {
  const request = mergeRequestOf(call);
  request.notes ??= [];
  return request.notes;
}

function ownNote(call: Call): RequestNote {
  const note = found(notesOf(call).find(({ id }) => call.allows('note', id)));
  if (note.author !== call.user) throw new Refusal(403, '403 Forbidden');
  return note;
}

function branchesOf(call: Call): Map<string, SimCommit> {
  const project = call.project(ROLES.developer);
  project.branches ??= new Map();
  return project.branches;
}

const notePayloadOf = ({ id, body, author }: RequestNote): object => ({ id, body, author: userPayload(author) });

/** Notes on merge requests, and the branch, commit and merge request of a revert. */
export const mergeRequestRoutes = (repositories: Repositories): Routes => ({
  [`GET ${NOTES}`]: (call) => call.page(notesOf(call), notePayloadOf),
  [`POST ${NOTES}`]: (call) => {
    call.project(ROLES.reporter);
    const note = { id: call.world.nextId(), body: call.param('body') ?? '', author: call.user };
    notesOf(call).push(note);
    return notePayloadOf(note);
  },
  [`PUT ${NOTES}/:note`]: (call) => notePayloadOf(Object.assign(ownNote(call), { body: call.param('body') })),
  [`DELETE ${NOTES}/:note`]: (call) => notesOf(call).splice(notesOf(call).indexOf(ownNote(call)), 1) && {},

  'POST /projects/:project/repository/branches': (call) => {
    const name = call.param('branch') ?? '';
    if (name === 'main' || branchesOf(call).has(name)) throw new Refusal(400, 'Branch already exists');
    branchesOf(call).set(name, commitOf(call, 'ref'));
    return { name };
  },
  'DELETE /projects/:project/repository/branches/:branch': (call) =>
    found(branchesOf(call).delete(call.param('branch') ?? '') ? {} : undefined),
  'POST /projects/:project/repository/commits/:sha/revert': (call) => {
    const [branches, name, commit] = [branchesOf(call), call.param('branch') ?? '', commitOf(call, 'sha')];
    if (name === 'main') throw new Refusal(403, 'You are not allowed to push into this branch');
    const tip = found(branches.get(name));
    if (commit.conflicts || tip.title === `Revert "${commit.title}"`)
      throw new Refusal(400, 'Sorry, we cannot revert this commit automatically.');
    branches.set(name, repositories.revertCommit(call.project(), commit, tip));
    return { id: branches.get(name)?.sha };
  },
  'POST /projects/:project/merge_requests': (call) => {
    const [project, sourceBranch = ''] = [call.project(), call.param('source_branch')];
    const tip = found(branchesOf(call).get(sourceBranch));
    if (project.mergeRequests.some((each) => each.sourceBranch === sourceBranch && !each.merged && !each.closed))
      throw new Refusal(409, 'Another open merge request already exists for this source branch');
    const request = repositories.open(project, { title: call.param('title') ?? '', author: call.user, files: [] });
    Object.assign(request, {
      sourceBranch,
      description: call.param('description'),
      base: tip.parents[0],
      commits: [tip],
      createdAt: call.world.now(),
    });
    return { iid: request.iid };
  },
});
