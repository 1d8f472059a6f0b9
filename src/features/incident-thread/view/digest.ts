import type { NewIssue } from '../../../gitlab/issues.js';
import { type IncidentFacts, incidentRecord } from '../../../incidents/incident-record.js';
import { whoToRemind } from '../../../incidents/mentions.js';
import { mentions } from '../../../markdown/escape.js';
import { withMarker } from '../../../markdown/marker.js';
import type { Instant } from '../../../model/time.js';
import { incidentListView } from '../../../reports/incident-list-view.js';
import type { Settings } from '../../context.js';

const MOST_LISTED = 100;

export type Overdue = Pick<IncidentFacts, 'issue' | 'thread'>;

/** It mentions those whom the reminders would have, and is confidential if one of its incidents is. */
export function digestIssue(incidents: Overdue[], now: Instant, { config, scheme, templates }: Settings): NewIssue {
  const issues = incidents.map(({ issue }) => issue);
  const shown = incidents.slice(-MOST_LISTED);
  const listed = shown.map(({ issue, thread }) =>
    incidentRecord({ issue: { ...issue, confidential: false }, labelEvents: [], thread }, scheme, []),
  );
  const view = {
    mentions: mentions([...new Set(shown.flatMap(({ issue }) => whoToRemind(issue, config.triagers)))]),
    unlabelled: incidentListView({ listed, count: issues.length, confidential: 0 }, scheme, now),
  };
  return {
    title: templates.renderTitle('digest-title', view),
    description: withMarker('digest', { incidents: issues.map(({ iid }) => iid) }, templates.render('digest', view)),
    labels: [],
    confidential: issues.some(({ confidential }) => confidential),
  };
}
