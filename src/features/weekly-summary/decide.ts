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

export interface SummaryDecision {
  actions: Action[];
  /** The opening lines, to forward, as plain text. A week without incidents has one. */
  lines: string[];
}

export function decideSummary(
  { week, home, summaries, ...facts }: SummaryFacts,
  { config, scheme, templates }: Settings,
): SummaryDecision {
  const { kept, discards: actions } = onlyOne(summaries.filter(({ data }) => data.week === week.id));
  const previous = summaries.find(({ data }) => data.week === weekBefore(week, config.timezone).id);
  const view = summaryView(
    {
      ...facts,
      previousUrl: previous?.issue.url ?? null,
      notify: config.quiet ? [] : config.triagers,
      teams: config.teams,
    },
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
  return { actions, lines: templates.render('summary-lines', view).split('\n').map(plainText).filter(Boolean) };
}

/** Without the bullet, the emphasis, and what escaping added. */
function plainText(line: string): string {
  return line.replace(/^- |\\(.)|\*\*|\u2060/g, '$1').trim();
}
