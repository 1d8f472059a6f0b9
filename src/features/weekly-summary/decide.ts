import { changeState, type OurIssue, onlyOne } from '../../incidents/our-issue.js';
import { withMarker, withoutMarker } from '../../markdown/marker.js';
import type { Project } from '../../model/pipeline.js';
import type { Action } from '../../publish/actions.js';
import { type Week, weekBefore } from '../../reports/week.js';
import type { Settings } from '../context.js';
import { type SummaryState, summaryView } from './view/summary-view.js';

export interface SummaryFacts extends Pick<SummaryState, 'figures' | 'history' | 'now'> {
  week: Week;
  home: Project;
  /** Those of this week and the one before. */
  summaries: OurIssue[];
}

export function decideSummary(
  { week, home, summaries, ...facts }: SummaryFacts,
  { config, scheme, templates }: Settings,
): Action[] {
  const { kept, discards: actions } = onlyOne(summaries.filter(({ data }) => data.week === week.id));
  const previous = summaries.find(({ data }) => data.week === weekBefore(week, config.timezone).id);
  const view = summaryView(
    { ...facts, previousUrl: previous?.issue.url ?? null, notify: config.quiet ? [] : config.triagers },
    scheme,
  );
  const description = withMarker('summary', { ...kept?.data, week: week.id }, templates.render('summary', view));

  if (!kept) {
    const issue = { title: templates.renderTitle('summary-title', view), description, labels: config.summary.labels };
    actions.push({ type: 'create-issue', projectId: home.id, issue });
  } else if (withoutMarker(kept.issue.description) !== withoutMarker(description)) {
    actions.push({ type: 'edit-issue', issue: kept.ref, change: { description } });
  }
  if (week.end <= facts.now && previous && !previous.issue.closed && !previous.data.closed)
    actions.push(changeState(previous, 'summary', 'close'));
  return actions;
}
