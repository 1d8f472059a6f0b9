import { expect, it } from 'vitest';
import { buildLabelScheme } from '../../src/config/label-scheme.js';
import { configSchema } from '../../src/config/schema.js';
import { decideSummary } from '../../src/features/weekly-summary/decide.js';
import { readTemplates, Templates } from '../../src/markdown/templates.js';
import { parseWeek } from '../../src/reports/week.js';
import { weeklyFigures } from '../../src/reports/weekly-figures.js';

function linesFor(causes) {
  const config = configSchema.parse({ labels: { causes: { caching: { title: 'R&D *cache*' } } } });
  const settings = { config, scheme: buildLabelScheme(config.labels), templates: new Templates(readTemplates(null)) };
  const week = parseWeek('2026-W51', 'UTC');
  const times = { createdAt: week.start, labelledAt: null, closedAt: null };
  const incidents = causes.map((cause, iid) => ({
    iid,
    title: '',
    url: '',
    cause,
    category: null,
    assignees: [],
    ...times,
  }));
  const history = { redHours: 2, redHoursBefore: 1, categories: [], clusters: [], flakyTests: [], flakyRedHours: 0 };
  const figures = weeklyFigures(incidents, week, 'UTC', 0);

  const actions = decideSummary(
    { week, figures, history, home: {}, summaries: [], channels: ['RCA_CHAT_WEBHOOK_URL'], told: [], now: week.end },
    settings,
  );
  return actions.at(-1).posts(undefined)[0].message.flat().slice(1);
}

it("the summary's three lines go to chat as plain text", () => {
  expect(linesFor(['caching'])).toEqual([
    '1 incident from 2026-12-14 to 2026-12-20, against 0 the week before.',
    'The branch was red for 2 h, against 1 h.',
    'The leading cause was R&D *cache*, with 1, against 0.',
  ]);
});

it('names no leading cause alone when another was as common', () => {
  expect(linesFor(['flaky_test', 'state_leak'])[2]).toBe(
    'The leading cause was flaky test, with 1, against 0. It was level with state leak.',
  );
  expect(linesFor(['flaky_test', 'state_leak', 'infrastructure'])[2]).toMatch(/It was level with several others\.$/);
  expect(linesFor(['flaky_test', 'flaky_test', 'state_leak'])[2]).toMatch(/with 2, against 0\.$/);
});
