import type { MergeRequestNote } from '../../gitlab/merge-requests.js';
import { mentions } from '../../markdown/escape.js';
import { readMarker, withMarker, withoutMarker } from '../../markdown/marker.js';
import type { MergeRequestRef } from '../../model/change.js';
import type { Action } from '../../publish/actions.js';
import type { Settings } from '../context.js';
import type { NoteState } from './view.js';
import { noteView } from './view.js';

export interface NoteFacts {
  ref: MergeRequestRef;
  /** The bot's, oldest first. */
  notes: MergeRequestNote[];
  /** False if a former token wrote one. */
  editable: boolean;
  /** The bot's notes that say when to rebase. */
  notices: MergeRequestNote[];
  /** Empty if the author is a bot. */
  authors: string[];
  state: NoteState;
}

/** One note, left only where some failure is not the merge request's own, and kept true from then on. */
export function decideNote(facts: NoteFacts, { templates }: Settings): Action[] {
  const { ref: request, notes, editable, notices, authors, state } = facts;
  const [note, ...doubles] = notes;
  if (!note && state.failures.every(({ origin }) => origin === 'own')) return [];
  // Without its log, any failure would seem to be the merge request's own.
  if (
    state.failures.some(
      ({ origin, own }) => (origin === 'own' || origin === 'untested_target') && own.first.attempt.job.erased,
    )
  )
    return [];
  const view = noteView(state);
  const save = (noteId: number | null, body: string): Action => ({
    type: 'save-merge-request-note',
    request,
    noteId,
    body,
  });
  const shared = state.failures.filter(({ origin }) => origin === 'target_branch');
  const waits = shared.some(({ trace }) => !trace.fixed);
  const promised = note && promisedIn(note);
  const actions: Action[] = [];

  // GitLab sends no e-mail for an edit, so this is a new note. It comes first, since the edit forgets the promise.
  const isTold = notices.some(({ body }) => readMarker(body)?.data.pipeline === promised);
  const fixed = shared.length > 0;
  // The same pipeline may also be judged anew, as when the target's failure turns out to be a flake.
  const isMoot = editable && promised === state.pipeline.id && state.failures.some(({ own }) => !own.fix);
  if (promised !== undefined && !waits && (fixed || isMoot) && !isTold) {
    const text = templates.render('rebase-notice', { mentions: mentions(authors), target: view.target, fixed });
    actions.push(save(null, withMarker('rebase-notice', { pipeline: promised }, text)));
  }
  // A second note beside a former token's would be noise.
  if (!editable) return actions;

  const marker = { waits: waits ? state.pipeline.id : undefined };
  const body = withMarker('merge-request-note', marker, templates.render('merge-request-note', view));
  const isSame = note && withoutMarker(note.body) === withoutMarker(body) && waits === (promised !== undefined);
  return [
    ...actions,
    ...doubles.map(({ id }): Action => ({ type: 'delete-merge-request-note', request, noteId: id })),
    ...(isSame ? [] : [save(note?.id ?? null, body)]),
  ];
}

/** The pipeline for which a note promises to say when to rebase. A released note has the promise only in its text. */
function promisedIn({ body }: MergeRequestNote): number | undefined {
  const waits = readMarker(body)?.data.waits;
  if (typeof waits === 'number') return waits;
  return body.includes('I will say here when to rebase') ? 0 : undefined;
}
