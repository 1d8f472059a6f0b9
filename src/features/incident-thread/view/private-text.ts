import { incidentMarkerOn } from '../../../incidents/incident-marker.js';
import { readMarker, withMarker } from '../../../markdown/marker.js';
import type { Templates } from '../../../markdown/templates.js';
import type { IssueRef } from '../../../model/incident.js';
import type { ThreadAction } from '../../../publish/thread.js';
import type { Situation } from '../decide/situation.js';

/** The replies that can name a change, with its title. */
const NAMING_CHANGES = ['revert', 'answer', 'recovery'];

/** Once an incident has more readers than its logs, what was written for fewer is taken out. The thread sees to itself. */
export function takeOutPrivateText(
  ref: IssueRef,
  { issue, ownNotes, analysis, identity }: Situation,
  templates: Templates,
): ThreadAction[] {
  const hidden = analysis.gaps.flatMap((gap) => (gap.kind === 'less_visible' ? [gap.project] : []));
  if (hidden.length === 0) return [];
  const text = templates.render('withheld', {});
  const without = (body: string): string => body.slice(0, body.indexOf('\n') + 1) + text;

  const replies = ownNotes.filter(
    ({ body }) =>
      NAMING_CHANGES.includes(readMarker(body)?.kind ?? '') &&
      hidden.some((path) => /merge_requests|commit/.test(body) && body.includes(`/${path}/-/`)),
  );
  const actions = replies.map(
    ({ discussionId, id, body }): ThreadAction => ({
      type: 'edit-note',
      issue: ref,
      note: { discussionId, noteId: id },
      body: without(body),
    }),
  );
  const marker = incidentMarkerOn(issue, identity);
  const wasPrivate =
    marker &&
    marker.jobs.length > 0 &&
    analysis.findings.some(({ project }) => project.id === marker.project && hidden.includes(project.path));
  if (!wasPrivate) return actions;
  const description = withMarker('incident', { ...marker, jobs: [] }, text);
  return [
    ...actions,
    {
      type: 'edit-issue',
      issue: ref,
      change: { title: templates.renderTitle('withheld-title', { projects: hidden }), description },
    },
  ];
}
