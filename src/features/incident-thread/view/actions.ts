import { threadView } from '../../../diagnosis/view/thread-view.js';
import { threadMarkerData } from '../../../incidents/marker/stored-thread.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { readMarker, withMarker } from '../../../markdown/marker.js';
import type { Templates } from '../../../markdown/templates.js';
import type { IssueRef } from '../../../model/incident.js';
import type { PostedThread, RetryCounts, ThreadAction } from '../../../publish/thread.js';
import { awaitsFindings } from '../decide/after-label.js';
import type { Situation } from '../decide/situation.js';
import type { Reply, Step } from '../decide/step.js';
import { preventionView } from './prevention-view.js';
import { replyView } from './reply-view.js';

/** Puts the steps of a decision into words. */
export function actionsFor(steps: Step[], issue: IssueRef, situation: Situation, templates: Templates): ThreadAction[] {
  const { analysis, chosen, config, scheme, conversation } = situation;

  const threadBody = (record: ThreadRecord, continued: boolean): string => {
    const mentionAuthors = config.mentionAuthors && !config.quiet;
    const state = {
      analysis,
      chosen,
      guess: record.guess,
      awaitsFindings: awaitsFindings(situation),
      continued,
      mentionAuthors,
    };
    const data = threadMarkerData(record, readMarker(conversation.thread?.note.body ?? '')?.data);
    const view = { ...threadView(state, scheme), ...preventionView(situation, templates) };
    return withMarker('thread', data, templates.render('thread', view));
  };
  const replyBody = (reply: Reply, counts?: RetryCounts): string =>
    withMarker(reply.kind, reply.data, templates.render(reply.kind, replyView(reply, analysis, scheme, counts)));

  const actionFor = (step: Step): ThreadAction => {
    switch (step.type) {
      case 'ensure-thread':
        return { type: step.type, body: threadBody(step.record, false), continuation: threadBody(step.record, true) };
      case 'reply':
        return { type: step.type, body: replyBody(step.reply) };
      case 'retry':
        return { type: step.type, jobs: step.jobs, reply: (counts) => replyBody(step.reply, counts) };
      case 'resolve':
        return { type: step.type };
      case 'label':
        return { type: 'edit-issue', issue, change: { addLabels: step.label } };
      default:
        return { type: 'edit-issue', issue, change: { stateEvent: step.type } };
    }
  };
  return [
    ...conversation.doubles.map((note): ThreadAction => ({ type: 'delete-note', issue, note })),
    ...steps.map(actionFor),
  ];
}

export function postedThread({ conversation: { thread }, identity }: Situation): PostedThread | null {
  if (!thread) return null;
  const { discussionId, note, continued } = thread;
  return { discussionId, noteId: note.id, body: note.body, editable: note.author.id === identity.id, continued };
}
