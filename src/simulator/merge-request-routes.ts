import { ROLES } from '../gitlab/administration.js';
import type { Routes } from './call.js';
import { type Call, found } from './call.js';
import { userPayload } from './payloads.js';
import type { SimCommit, SimMergeRequest } from './records.js';
import { Refusal } from './records.js';
import { historyOf, type Repositories } from './repositories.js';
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

/** Notes on merge requests, and the branch, commit and merge request of a revert or a quarantine. */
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
    const project = call.project();
    const rule = project.pushRules?.branchName;
    if (rule && !rule.test(name))
      throw new Refusal(400, `Branch name '${name}' does not follow the pattern '${rule.source}'`);
    branchesOf(call).set(name, commitOf(call, 'ref'));
    project.branchEvents = [...(project.branchEvents ?? []), { branch: name, user: call.user }];
    return { name };
  },
  'GET /projects/:project/events': (call) =>
    call.page(call.project().branchEvents?.toReversed() ?? [], ({ branch, user }) => ({
      author_id: user.id,
      push_data: { action: 'created', ref_type: 'branch', ref: branch },
    })),
  'DELETE /projects/:project/repository/branches/:branch': (call) =>
    found(branchesOf(call).delete(call.param('branch') ?? '') ? {} : undefined),
  'POST /projects/:project/repository/commits/:sha/revert': (call) => {
    const [branches, name, commit] = [branchesOf(call), call.param('branch') ?? '', commitOf(call, 'sha')];
    if (name === 'main') throw new Refusal(403, 'You are not allowed to push into this branch');
    const tip = found(branches.get(name));
    if (commit.conflicts || tip.title === `Revert "${commit.title}"`)
      throw new Refusal(
        400,
        'Sorry, we cannot revert this commit automatically.',
        {},
        {
          error_code: commit.conflicts ? 'conflict' : 'empty',
        },
      );
    const revert = repositories.revertCommit(call.project(), commit, tip, call.user);
    const rule = call.project().pushRules?.commitMessage;
    if (rule && !rule.test(`${revert.title}\n\n${revert.body}`))
      throw new Refusal(400, `Commit message does not follow the pattern '${rule.source}'`);
    branches.set(name, revert);
    return { id: revert.sha };
  },
  'POST /projects/:project/repository/commits': (call) => {
    const [project, name = '', title = ''] = [call.project(), call.param('branch'), call.param('commit_message')];
    if (!branchesOf(call).has(name))
      throw new Refusal(400, 'You can only create or edit files when you are on a branch');
    const [{ action, file_path: path, content }] = call.request.body.actions as [
      { action: string; file_path: string; content: string },
    ];
    if (path in project.files === (action === 'create'))
      throw new Refusal(400, `A file with this name ${action === 'create' ? 'already exists' : "doesn't exist"}`);
    const commit = repositories.pushTo(project, name, call.user, title, [path]);
    commit.contents = { [path]: content };
    return { id: commit.sha };
  },
  'POST /projects/:project/merge_requests': (call) => {
    const [project, sourceBranch = ''] = [call.project(), call.param('source_branch')];
    const tip = found(branchesOf(call).get(sourceBranch));
    const open = project.mergeRequests.filter(({ source, merged, closed }) => source === project && !merged && !closed);
    if (open.some((each) => each.sourceBranch === sourceBranch))
      throw new Refusal(409, 'Another open merge request already exists for this source branch');
    const request = repositories.open(project, { title: call.param('title') ?? '', author: call.user, files: [] });
    const commits = [...historyOf(tip, historyOf(request.base))];
    Object.assign(request, {
      sourceBranch,
      description: call.param('description'),
      base: commits[0]?.parents[0] ?? tip,
      commits,
      createdAt: call.world.now(),
    });
    return { iid: request.iid };
  },
});
