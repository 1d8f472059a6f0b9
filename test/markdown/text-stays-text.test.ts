import { parseMarkdown } from 'comrak';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildLabelScheme } from '../../src/config/label-scheme.js';
import { configSchema } from '../../src/config/schema.js';
import { threadView } from '../../src/diagnosis/view/thread-view.js';
import { summaryView } from '../../src/features/weekly-summary/view/summary-view.js';
import { NO_IMPACT } from '../../src/history/types.js';
import { readMarker, withMarker } from '../../src/markdown/marker.js';
import { readTemplates, Templates } from '../../src/markdown/templates.js';
import { weekOf } from '../../src/reports/week.js';
import { weeklyFigures } from '../../src/reports/weekly-figures.js';

const scheme = buildLabelScheme(configSchema.parse({}).labels);
const templates = new Templates(readTemplates(null));
const RUNS = { seed: 20261225, numRuns: 300 };

const PIECES = [
  ...['/close', '/label ~x', '@all', '#1', '!1', '~bug', '%1', '&1', '$1', 'https://example.com/a/b/-/issues/1'],
  ...['`', '``', '```', '````', '~~~', '>>>', '</details>', '<details>', '<!--', '-->', '<b>', '&lt;'],
  ...['|', '\\', '\\|', '\r', '\n', '\n\n', '\r\n', '\t', '    ', ' ', '\0', '\u2028', '\x1b[31m'],
  ...['[', ']', '](x)', '![', '*', '**', '_', '# ', '- ', '1. ', '---', '===', '$$', 'word'],
  '<!-- rca-bot:1 thread e30 -->',
];
const pieces = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((list) => list.join(''));
// Blank and very long texts are laid out differently on purpose.
const hostile = fc
  .tuple(pieces, pieces)
  .map(([before, after]) => `${before}x${after}`)
  .filter((text) => text.length < 150);

const GITLAB_FLAVOUR = {
  extension: {
    table: true,
    autolink: true,
    strikethrough: true,
    tasklist: true,
    footnotes: true,
    multilineBlockQuotes: true,
    mathDollars: true,
    alerts: true,
  },
};

function nodesOf(markdown) {
  return parseMarkdown(markdown, GITLAB_FLAVOUR).nodes.map(({ parent, data: { value } }) => {
    const [kind, content] = typeof value === 'string' ? [value] : Object.entries(value)[0];
    return { parent, kind, content };
  });
}

/** The whole document but for what stands inside code: all that GitLab lays out, links or acts on. */
function outsideCode(markdown) {
  return nodesOf(markdown).map(({ parent, kind, content }) => [parent, kind, /^Code/.test(kind) ? null : content]);
}

function thread({ name, line, excerpt, project }) {
  const symptom = (id, text) => ({
    project: { url: 'https://gitlab.example.com/acme/app' },
    category: 'some_failure',
    test: null,
    jobs: [{ id, pipelineId: 1, name, log: id === 1 ? 'read' : 'erased', retry: null }],
    detail: { description: 'It failed.', advice: null, truncated: false, quote: { line: text, excerpt } },
  });
  const guess = { cause: 'code_change', confidence: 'low', basis: 'category', suspects: [], missing: [] };
  const analysis = {
    breaks: [{ guess, since: null, fixedBy: null, symptoms: [symptom(1, line), symptom(2, `${line}2`)] }],
    gaps: [{ kind: 'not_watched', project }],
    guess,
  };
  const view = threadView({ analysis, guess, chosen: null, awaitsFindings: true, continued: false }, scheme);
  return withMarker('thread', { real: true }, templates.render('thread', view));
}

function summary(title) {
  const incident = {
    iid: 1,
    title,
    url: 'https://gitlab.example.com/i/1',
    createdAt: 0,
    assignees: [],
    cause: null,
    category: title,
  };
  const blank = { closedAt: null, labelledAt: null, guess: null, threadNoteId: null, writeUpNoteId: 2 };
  const figures = weeklyFigures([{ ...incident, ...blank }], weekOf(0, 'UTC'), 'UTC', 5);
  const ranked = [{ title, impact: NO_IMPACT }];
  const flakyTests = ranked.map((each) => ({ ...each, flakes: 1 }));
  const history = { redHours: 1, redHoursBefore: null, categories: ranked, clusters: ranked, flakyTests };
  return templates.render('summary', summaryView({ figures, history, previousUrl: null, notify: [], now: 0 }, scheme));
}

describe('whatever a log line, job name or title holds', () => {
  it('a thread parses exactly as it does with harmless text', () => {
    const harmless = outsideCode(thread({ name: 'a', line: 'b', excerpt: ['c', 'd'], project: 'e' }));
    const texts = fc.record({ name: hostile, line: hostile, excerpt: fc.tuple(hostile, hostile), project: hostile });
    fc.assert(
      fc.property(texts, (values) => {
        const note = thread(values);
        expect(outsideCode(note)).toEqual(harmless);
        expect(note).not.toContain('\r');
        expect(readMarker(note).data).toEqual({ real: true });
        expect(/^\/label.*/m.exec(note)[0]).toBe('/label ~"master_broken::rca::code_change"');
      }),
      RUNS,
    );
  });

  it('so does a summary', () => {
    const harmless = outsideCode(summary('a'));
    fc.assert(
      fc.property(hostile, (title) => void expect(outsideCode(summary(title))).toEqual(harmless)),
      RUNS,
    );
  });

  it.each(['{{ text }}', '{{ text | prose }}'])(
    "a user's template %s gives one paragraph with nothing live in it",
    (source) => {
      const custom = new Templates(new Map([['thread', { file: 'thread', source }]]));
      fc.assert(
        fc.property(hostile, (text) => {
          fc.pre(!source.includes('prose') || !text.includes('://'));
          const [, ...nodes] = nodesOf(custom.render('thread', { text })).filter(({ kind }) => kind !== 'Code');
          expect(nodes.map(({ kind }) => kind).filter((kind) => kind !== 'Text')).toEqual(['Paragraph']);
          for (const { content } of nodes.slice(1)) expect(content).not.toMatch(/[@#!~%&$]\w|:\/\//);
          expect(custom.render('thread', { text })).not.toMatch(/^\/\w/);
        }),
        RUNS,
      );
    },
  );
});

it.each([
  [
    'See https://wiki.example.com/ci_faq?a=1&b=2#disk.',
    'See [`https://wiki.example.com/ci_faq?a=1&b=2#disk`](https://wiki.example.com/ci_faq?a=1&b=2#disk).',
  ],
  ['(<https://example.com/Go_(game)>)', '([`https://example.com/Go_(game)`](https://example.com/Go_%28game%29))'],
  [
    'Ask in [the @ops room](https://chat.example.com/ops)!',
    'Ask in [the @\u2060ops room](https://chat.example.com/ops)\\!',
  ],
  ['[x](javascript:alert(1)) `curl https://example.com`', '\\[x\\](javascript:alert(1)) `curl https://example.com`'],
])("a rule's advice keeps its links: %s", (text, markdown) => {
  expect(
    new Templates(new Map([['thread', { file: 'thread', source: '{{ text | prose }}' }]])).render('thread', { text }),
  ).toBe(markdown);
});
