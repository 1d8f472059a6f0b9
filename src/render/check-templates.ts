import type { Analysis, Finding } from '../model/analysis.js';
import type { Redacted } from '../model/redacted.js';
import type { LabelScheme } from '../model/root-cause.js';
import { weekBefore, weekOf } from '../reports/week.js';
import { weeklyFigures } from '../reports/weekly-figures.js';
import { replyView } from './reply-view.js';
import { summaryView } from './summary-view.js';
import type { Templates } from './templates.js';
import { threadView } from './thread-view.js';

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

    sightings: [],
  };
  for (const chosen of [null, { cause: scheme.unknown, label: scheme.unknown.label, by: null }]) {
    templates.render(
      'thread',
      threadView({ analysis, guess, chosen, awaitsFindings: true, continued: false, mentionAuthors: true }, scheme),
    );
  }

  const reply = replyView({ kind: 'reminder', mentions: [text], data: { hours: 4 } }, analysis, scheme);
  for (const name of [
    'reminder',
    'close-reminder',
    'obstacle-question',
    'recovery',
    'auto-label',
    'auto-retry',
    'auto-close',
  ] as const)
    templates.render(name, reply);
  templates.render('command', { ...reply, command: { verb: 'retry', allowed: true } });

  const week = weekOf(0, 'UTC');
  const incident = { iid: 1, title: text, url, createdAt: 0, assignees: [], open: true, confidential: false };
  const incidents = [null, scheme.unknown].map((cause) => ({ ...incident, cause }));
  const figures = weeklyFigures(incidents, week, weekBefore(week, 'UTC'), 1);
  const summary = summaryView({ figures, threads: new Map(), notify: [text], now: 0 }, scheme);
  for (const name of ['summary', 'summary-title'] as const) templates.render(name, summary);
}
