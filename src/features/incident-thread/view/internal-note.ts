import { threadView, unpostedThread } from '../../../diagnosis/view/thread-view.js';
import { breaksMarkerData } from '../../../incidents/marker/stored-thread.js';
import { withMarker, withoutMarker } from '../../../markdown/marker.js';
import type { Templates } from '../../../markdown/templates.js';
import type { IssueRef } from '../../../model/incident.js';
import type { Action } from '../../../publish/actions.js';
import type { Situation } from '../decide/situation.js';

/** Keeps the internal note current, and empties it once the thread has all that it may hold. */
export function internalNoteActions(
  issue: IssueRef,
  { shown, chosen, conversation, identity, config, scheme }: Situation,
  templates: Templates,
): Action[] {
  const analysis = shown.internalNote;
  const posted = conversation.internalNote;
  if (!analysis && !posted) return [];

  const emptied = withMarker('internal-note', {}, templates.render('internal-note-emptied', {}));
  const mentionAuthors = config.mentionAuthors && !config.quiet;
  const view =
    analysis && threadView({ ...unpostedThread(analysis), chosen, mentionAuthors, bot: identity.username }, scheme);
  const body = analysis
    ? withMarker('internal-note', breaksMarkerData(analysis.breaks), templates.render('internal-note', { ...view }))
    : emptied;

  if (posted?.note.author.id === identity.id) {
    const note = { discussionId: posted.discussionId, noteId: posted.note.id };
    return posted.note.body === body ? [] : [{ type: 'edit-note', issue, note, body }];
  }
  // Only its author may edit a note, so a former token's is followed by a new one when there is something new to say.
  const isSaid = posted && withoutMarker(posted.note.body) === withoutMarker(body);
  return isSaid ? [] : [{ type: 'post-internal-note', issue, body, ifOpen: emptied }];
}
