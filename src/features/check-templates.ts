import type { Analysis, Finding } from '../diagnosis/analysis.js';
import { threadView } from '../diagnosis/view/thread-view.js';
import { NO_IMPACT } from '../history/types.js';
import { incidentRecord } from '../incidents/incident-record.js';
import { REPLY_KINDS } from '../markdown/marker.js';
import type { Templates } from '../markdown/templates.js';
import type { Redacted } from '../model/redacted.js';
import type { LabelScheme } from '../model/root-cause.js';
import { weekOf } from '../reports/week.js';
import { weeklyFigures } from '../reports/weekly-figures.js';
import { replyView } from './incident-thread/view/reply-view.js';
import { summaryView } from './weekly-summary/view/summary-view.js';

const text = 'sample' as Redacted;
const url = 'https://gitlab.example.com/acme/app';

const finding: Finding = {
  key: text,
  project: { id: 1, path: 'acme/app', url },
  category: text,
  family: 'test',
  transient: false,
  confidence: 'high',
  rootCause: 'code_change',
  jobs: [{ id: 1, pipelineId: 1, name: text, log: 'read', retry: 'failed' }],
  detail: { description: text, advice: text, quote: { line: text, excerpt: [text, text] }, truncated: true },
};

/** Renders every template with sample data, so that a mistake shows at start and not on the next incident. */
export function checkTemplates(templates: Templates, scheme: LabelScheme): void {
  const guess = {
    cause: finding.rootCause,
    confidence: finding.confidence,
    basis: 'category' as const,
    suspects: [],
    missing: [],
  };
  const analysis: Analysis = {
    findings: [finding],
    gaps: [{ kind: 'still_running' }],
    guess,

    failedJobs: [],
  };
  for (const chosen of [null, { cause: scheme.unknown, label: scheme.unknown.label, by: null }]) {
    templates.render(
      'thread',
      threadView({ analysis, guess, chosen, awaitsFindings: true, continued: false, mentionAuthors: true }, scheme),
    );
  }

  const reply = replyView({ kind: 'reminder', mentions: [text], data: { hours: 4 } }, analysis, scheme);
  for (const name of REPLY_KINDS) templates.render(name, { ...reply, command: { verb: 'retry', allowed: true } });

  const issue = {
    iid: 1,
    type: 'incident',
    title: text,
    description: '',
    url,
    confidential: false,
    author: null,
    assignees: [],
    createdAt: 0,
    closed: null,
    commentCount: 0,
  };
  const incidents = [[], [scheme.unknown.label]].map((labels) =>
    incidentRecord({ issue: { ...issue, labels }, labelEvents: [], thread: null }, scheme, []),
  );
  const ranked = [{ id: text, kind: 'test' as const, title: text, rule: text, impact: NO_IMPACT }];
  const history = {
    redHours: 1,
    redHoursBefore: 1,
    categories: ranked,
    clusters: ranked,
    flakyTests: ranked,
    redHoursByProject: new Map([
      ['acme/app', 1],
      ['acme/api', 1],
    ]),
    mergeRequestsBlocked: 1,
  };
  const figures = weeklyFigures(incidents, weekOf(0, 'UTC'), 'UTC', 1);
  const summary = summaryView({ figures, history, previousUrl: url, notify: [text], now: 0 }, scheme);
  for (const name of ['summary', 'summary-title'] as const) templates.render(name, summary);
}
