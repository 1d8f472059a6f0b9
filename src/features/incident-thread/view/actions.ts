import { threadView } from '../../../diagnosis/view/thread-view.js';
import { threadMarkerData } from '../../../incidents/marker/stored-thread.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { withMarker } from '../../../markdown/marker.js';
import type { Templates } from '../../../markdown/templates.js';
import type { IssueRef } from '../../../model/incident.js';
import type { RetryCounts } from '../../../publish/retry-progress.js';
import type { PostedThread, ThreadAction } from '../../../publish/thread.js';
import { awaitsFindings } from '../decide/after-label.js';
import { revertReply } from '../decide/revert.js';
import type { Situation } from '../decide/situation.js';
import type { Decision, Reply, Step } from '../decide/step.js';
import { announcement } from './announcement.js';
import { internalNoteActions } from './internal-note.js';
import { preventionView } from './prevention-view.js';
import { notesToDelete, readable, type StepAudience, takeOutPrivateText } from './private-text.js';
import { replyView } from './reply-view.js';
import { revertRequest } from './revert-request.js';

/** Puts the steps of a decision into words. */
export function actionsFor(
  { steps, record }: Decision,
  issue: IssueRef,
  situation: Situation,
  audience: StepAudience,
  templates: Templates,
): ThreadAction[] {
  const { shown, chosen, config, scheme, conversation } = situation;
  const analysis = shown.thread;
  const bot = situation.identity.username;

  const threadBody = (record: ThreadRecord, continued: boolean): string => {
    const mentionAuthors = config.mentionAuthors && !config.quiet;
    const state = {
      analysis,
      chosen,
      guess: record.guess,
      awaitsFindings: awaitsFindings(situation),
      continued,
      duplicateOf: situation.duplicateOf,
      closed: situation.issue.closed,
      notesToDelete: notesToDelete(situation),
      mentionAuthors,
      bot,
    };
    const data = threadMarkerData({ ...record, breaks: analysis.breaks });
    const view = { ...threadView(state, scheme), ...preventionView(situation, templates) };
    return withMarker('thread', data, templates.render('thread', view));
  };
  const replyBody = (whole: Reply, counts?: RetryCounts): string => {
    const linksOnly = shown.hidden.length > 0 || undefined;
    const reply = {
      ...whole,
      details: whole.details && readable(whole.details, Boolean(linksOnly), audience.quotable),
    };
    const text = templates.render(reply.kind, replyView(reply, analysis, scheme, counts, bot));
    return withMarker(reply.kind, { ...reply.data, linksOnly }, text);
  };

  const ensureThread = (record: ThreadRecord) =>
    ({ type: 'ensure-thread', body: threadBody(record, false), continuation: threadBody(record, true) }) as const;

  const actionFor = (step: Step): ThreadAction => {
    switch (step.type) {
      case 'ensure-thread':
        return ensureThread(step.record);
      case 'revert':
        return {
          type: step.type,
          revert: revertRequest(step.plan, audience.reverts.get(step.plan.project.id), situation, templates),
          reply: (result) => replyBody(revertReply(step, result)),
        };
      case 'announce':
        return {
          type: step.type,
          ...announcement(step, issue, situation, record),
          threadAfter: (announced) => ensureThread({ ...record, ...announced }),
        };
      case 'reply':
        return { type: step.type, body: replyBody(step.reply) };
      case 'retry':
        return {
          type: step.type,
          jobs: step.jobs,
          held: step.held,
          askedIn: step.reply.kind === 'command' ? step.reply.data.note : 0,
          reply: (counts) => replyBody(step.reply, counts),
        };
      case 'resolve':
        return { type: step.type };
      case 'label':
        return { type: 'edit-issue', issue, change: { addLabels: step.label } };
      default:
        return { type: 'edit-issue', issue, change: { stateEvent: step.type } };
    }
  };
  return [
    ...takeOutPrivateText(issue, situation, templates),
    ...conversation.doubles.map((note): ThreadAction => ({ type: 'delete-note', issue, note })),
    // Before the thread, which points at it.
    ...internalNoteActions(issue, situation, templates),
    ...steps.map(actionFor),
  ];
}

export function postedThread({ conversation: { thread }, identity }: Situation): PostedThread | null {
  if (!thread) return null;
  const { discussionId, note, continued } = thread;
  return { discussionId, noteId: note.id, body: note.body, editable: note.author.id === identity.id, continued };
}
