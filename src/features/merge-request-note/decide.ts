import type { MergeRequestNote } from '../../gitlab/merge-requests.js';
import { withMarker, withoutMarker } from '../../markdown/marker.js';
import type { MergeRequestRef } from '../../model/change.js';
import type { Action } from '../../publish/actions.js';
import type { Settings } from '../context.js';
import type { NoteState } from './view.js';
import { noteView } from './view.js';

export interface NoteFacts {
  ref: MergeRequestRef;
  /** The bot's, oldest first. */
  notes: MergeRequestNote[];
  state: NoteState;
}

/** One note, left only where some failure is not the merge request's own, and kept true from then on. */
export function decideNote({ ref: request, notes, state }: NoteFacts, { templates }: Settings): Action[] {
  const [note, ...doubles] = notes;
  if (!note && state.failures.every(({ origin }) => origin === 'own')) return [];
  // Without its log, any failure would seem to be the merge request's own.
  if (
    state.failures.some(
      ({ origin, own }) => (origin === 'own' || origin === 'untested_target') && own.first.attempt.job.erased,
    )
  )
    return [];
  const body = withMarker('merge-request-note', {}, templates.render('merge-request-note', noteView(state)));
  return [
    ...doubles.map(({ id }): Action => ({ type: 'delete-merge-request-note', request, noteId: id })),
    ...(note && withoutMarker(note.body) === withoutMarker(body)
      ? []
      : [{ type: 'save-merge-request-note', request, noteId: note?.id ?? null, body } as const]),
  ];
}
