import { ROLES } from '../gitlab/administration.js';
import { MINUTE, SECOND } from '../model/time.js';
import { type Call, found, type Routes } from './call.js';
import { discussionPayload, issuePayload, notePayload, timestamp, userPayload } from './payloads.js';
import { Refusal, type SimDiscussion, type SimIssue, type SimNote } from './records.js';
import type { Tracker } from './tracker.js';

const ISSUE = '/projects/:project/issues/:iid';

function issueOf(call: Call): SimIssue {
  return found(call.project().issues.findLast((issue) => call.allows('iid', issue.iid)));
}

function discussionOf(call: Call): SimDiscussion {
  return found(issueOf(call).discussions.find((discussion) => call.allows('discussion', discussion.id)));
}

function listIssues(call: Call): object {
  const state = call.param('state') ?? 'all';
  const [wanted, unwanted] = [call.list('labels'), call.list('not[labels]')];
  const matching = call
    .project()
    .issues.filter(
      (issue) =>
        (state === 'all' || (state === 'closed') === Boolean(issue.closed)) &&
        call.allows('issue_type', issue.type) &&
        call.allows('author_id', issue.author.id) &&
        call.allows('author_username', issue.author.username) &&
        call.within('created', issue.createdAt) &&
        call.within('updated', issue.updatedAt) &&
        wanted.every((label) => issue.labels.includes(label)) &&
        !unwanted.some((label) => issue.labels.includes(label)),
    );
  const key = call.param('order_by') === 'updated_at' ? 'updatedAt' : 'createdAt';
  const direction = call.param('sort') === 'asc' ? 1 : -1;
  return call.page(
    matching.sort((a, b) => direction * (a[key] - b[key] || a.id - b.id)),
    issuePayload,
  );
}

export function issueRoutes(tracker: Tracker, limits: { notesPerMinute: number }): Routes {
  let recentNotes: number[] = [];

  function comment(call: Call, discussion?: SimDiscussion, internal = false): ReturnType<Tracker['comment']> {
    const now = call.world.now();
    recentNotes = recentNotes.filter((at) => at > now - MINUTE);
    if (recentNotes.length >= limits.notesPerMinute) {
      const wait = Math.ceil(((recentNotes[0] ?? now) + MINUTE - now) / SECOND);
      throw new Refusal(429, 'This endpoint has been requested too many times.', { 'retry-after': String(wait) });
    }
    recentNotes.push(now);
    const added = tracker.comment(issueOf(call), call.user, call.param('body') ?? '', { in: discussion, internal });
    if (!added) call.response.status = 202;
    return added;
  }

  function editNote(call: Call): object {
    const isIt = ({ id }: SimNote): boolean => call.allows('note', id);
    const discussion = found(
      issueOf(call).discussions.find(({ id, notes }) => call.allows('discussion', id) && notes.some(isIt)),
    );
    const note = found(discussion.notes.find(isIt));
    const body = call.param('body');
    if (body === undefined || call.param('resolved') !== undefined)
      throw new Refusal(400, 'body, resolved are mutually exclusive');
    tracker.editNote(issueOf(call), call.user, note, body);
    return notePayload(note, discussion);
  }

  return {
    'GET /projects/:project/issues': listIssues,
    'POST /projects/:project/issues': (call) => {
      const project = call.project();
      const mayTriage = call.world.roleOf(call.user, project) >= ROLES.reporter;
      const issue = tracker.open(project, call.user, {
        title: call.param('title'),
        description: call.param('description'),
        confidential: call.param('confidential') === 'true',
        assignees: call.world.users.filter(({ id }) => mayTriage && call.list('assignee_ids')[0] === String(id)),
        labels: mayTriage ? call.list('labels') : [],
        type: mayTriage && call.param('issue_type') === 'incident' ? 'incident' : 'issue',
      });
      return issuePayload(issue);
    },
    [`GET ${ISSUE}`]: (call) => issuePayload(issueOf(call)),
    [`PUT ${ISSUE}`]: (call) => {
      const issue = issueOf(call);
      const description = call.param('description');
      if (issue.author !== call.user) call.project(ROLES.reporter);
      if (description !== undefined)
        tracker.edit(issue, call.user, { description, title: call.param('title') ?? issue.title });
      for (const label of call.list('add_labels')) tracker.label(issue, call.user, label);
      for (const label of call.list('remove_labels')) tracker.unlabel(issue, call.user, label);
      if (call.param('state_event') === 'close') tracker.close(issue, call.user);
      if (call.param('state_event') === 'reopen') tracker.reopen(issue, call.user);
      return issuePayload(issue);
    },
    [`GET ${ISSUE}/resource_label_events`]: (call) =>
      call.page(issueOf(call).labelEvents, ({ id, label, action, user, at }) => ({
        id,
        action,
        label: { name: label },
        user: userPayload(user),
        created_at: timestamp(at),
      })),
    [`GET ${ISSUE}/discussions`]: (call) => call.page(issueOf(call).discussions, discussionPayload),
    [`POST ${ISSUE}/discussions`]: (call) => {
      const added = comment(call);
      return added ? discussionPayload(added.discussion) : { commands_changes: {} };
    },
    [`POST ${ISSUE}/notes`]: (call) => {
      // For an author who may not write an internal note, GitLab posts an open one.
      const internal =
        call.param('internal') === 'true' && call.world.roleOf(call.user, call.project()) >= ROLES.planner;
      const added = comment(call, undefined, internal);
      return added ? notePayload(added.note, added.discussion) : { commands_changes: {} };
    },
    [`PUT ${ISSUE}/notes/:note`]: editNote,
    [`PUT ${ISSUE}/discussions/:discussion`]: (call) =>
      discussionPayload(Object.assign(discussionOf(call), { resolved: call.param('resolved') === 'true' })),
    [`POST ${ISSUE}/discussions/:discussion/notes`]: (call) => {
      const added = comment(call, discussionOf(call));
      return added ? notePayload(added.note, added.discussion) : { commands_changes: {} };
    },
    [`DELETE ${ISSUE}`]: (call) => {
      const { issues } = call.project(issueOf(call).author === call.user ? ROLES.reporter : ROLES.owner);
      issues.splice(issues.indexOf(issueOf(call)), 1);
      return {};
    },
    [`DELETE ${ISSUE}/discussions/:discussion/notes/:note`]: (call) => {
      const note = found(discussionOf(call).notes.find(({ id }) => call.allows('note', id)));
      if (note.author !== call.user) throw new Refusal(403, '403 Forbidden');
      tracker.deleteNote(issueOf(call), note);
      return {};
    },
    [`PUT ${ISSUE}/discussions/:discussion/notes/:note`]: editNote,
  };
}
