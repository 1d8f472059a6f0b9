import { expect, it } from 'vitest';
import { buildLabelScheme } from '../../src/config/label-scheme.js';
import { configSchema } from '../../src/config/schema.js';
import { decideSummary } from '../../src/features/weekly-summary/decide.js';
import { readTemplates, Templates } from '../../src/markdown/templates.js';
import { parseWeek } from '../../src/reports/week.js';
import { weeklyFigures } from '../../src/reports/weekly-figures.js';

it("the summary's three lines go to chat as plain text", () => {
  const config = configSchema.parse({ labels: { causes: { caching: { title: 'R&D *cache*' } } } });
  const settings = { config, scheme: buildLabelScheme(config.labels), templates: new Templates(readTemplates(null)) };
  const week = parseWeek('2026-W51', 'UTC');
  const times = { createdAt: week.start, labelledAt: null, closedAt: null };
  const incident = { iid: 1, title: '', url: '', cause: 'caching', category: null, assignees: [], ...times };
  const history = { redHours: 2, redHoursBefore: 1, categories: [], clusters: [], flakyTests: [], flakyRedHours: 0 };
  const figures = weeklyFigures([incident], week, 'UTC', 0);

  const actions = decideSummary(
    { week, figures, history, home: {}, summaries: [], hasChat: true, now: week.end },
    settings,
  );

  expect(actions.at(-1).message.text.split('\n')).toEqual([
    '1 incident from 2026-12-14 to 2026-12-20, against 0 the week before.',
    'The branch was red for 2 h, against 1 h.',
    'The leading cause was R&amp;D *cache*, with 1, against 0.',
  ]);
});
