import { holdsTextOf, incidentMarkerOn, withheldMarker } from '../../../incidents/incident-marker.js';
import { readMarker, withMarker } from '../../../markdown/marker.js';
import type { Templates } from '../../../markdown/templates.js';
import type { IssueRef } from '../../../model/incident.js';
import type { ThreadAction } from '../../../publish/thread.js';
import type { Situation } from '../decide/situation.js';

/** The replies that can quote a project: a change's title, a job's name, or what GitLab said. */
const QUOTING = ['revert', 'answer', 'recovery'];

/** Once an incident has more readers than its sources, what was written for fewer is taken out. The thread sees to itself. */
export function takeOutPrivateText(
  ref: IssueRef,
  { issue, ownNotes, shown, identity }: Situation,
  templates: Templates,
): ThreadAction[] {
  const hidden = shown.hidden.filter((each) => each.hidden !== 'unknown');
  if (hidden.length === 0) return [];
  const text = templates.render('withheld', {});

  const replies = ownNotes.flatMap(({ discussionId, id, body }): ThreadAction[] => {
    const marker = readMarker(body);
    if (!marker || !QUOTING.includes(marker.kind) || marker.data.linksOnly) return [];
    if (!hidden.some(({ path }) => /merge_requests|commit/.test(body) && body.includes(`/${path}/-/`))) return [];
    const withoutText = body.slice(0, body.indexOf('\n') + 1) + text;
    return [{ type: 'edit-note', issue: ref, note: { discussionId, noteId: id }, body: withoutText }];
  });

  const marker = incidentMarkerOn(issue, identity);
  const quoted = hidden.filter(
    (each) => marker && each.hidden === 'logs' && holdsTextOf(each, marker, issue.description),
  );
  if (!marker || quoted.length === 0) return replies;
  const title = templates.renderTitle('withheld-title', { projects: quoted.map(({ path }) => path) });
  const description = withMarker('incident', withheldMarker(marker), text);
  return [...replies, { type: 'edit-issue', issue: ref, change: { title, description } }];
}
