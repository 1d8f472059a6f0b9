import { expect, it } from 'vitest';
import { SeededRandom } from '../../src/demo/seeded-random.js';
import { formatDuration } from '../../src/model/duration.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { onEachDatabase } from '../support/databases.js';
import { NOW, writtenHistory } from '../support/written-history.js';

const TEAMS = { teams: { payments: { paths: 'src/tax/' }, shop: { projects: 'acme/shop' } } };
const PAGES = [
  '',
  'teams',
  'teams?kind=project',
  'clusters',
  'clusters?kind=category&sort=blocked',
  'flaky',
  'clusters?q=test_vat',
];
const WITHOUT_LINKED_FIGURES = ['breaks', 'red', 'incidents', 'follow-ups', 'follow-ups?kind=repeats'];
const FILTERS = ['period=12w', 'period=7d&team=payments', 'period=2026-W50&project=acme/shop&branch=main'];

const TESTS = [
  { test: 'test_vat', file: 'src/tax/vat.py' },
  { test: 'test_cart', file: 'src/cart.py', owners: '@acme/core' },
  {},
];
const REASONS = ['the kettle is cold', 'the kettle is cold', 'the gas ran out', 'exit code 1'];
const CAUSES = [null, 'flaky_test', 'caching'];

/** Three weeks of two projects, with retries, repeated pushes, duplicates, and an outage across a week's end. */
async function seed({ pipeline, broke, incident }, random) {
  const project = () => random.pick(['acme/app', 'acme/shop']);
  const lately = () => NOW - random.between(200, 21 * 24 * 60) * MINUTE;
  for (let count = 0; count < 90; count++) {
    const failures = Array.from({ length: random.between(1, 3) }, () => ({
      ...{ ...random.pick(TESTS), reason: random.pick(REASONS), category: random.pick(['script', 'pytest']) },
      ...{ minutes: random.between(1, 40), passedOnRetry: random.chance(0.3), jobPassed: random.chance(0.1) },
    }));
    await pipeline(failures, {
      project: project(),
      at: lately(),
      iid: random.chance(0.7) ? random.between(1, 9) : null,
    });
  }
  const report = (breaks, fields = {}) => {
    const cause = random.pick(CAUSES);
    return incident(breaks, {
      ...{ cause, labelledAt: cause && breaks[0].since + random.between(2, 50) * MINUTE, category: 'pytest' },
      ...{ guess: 'caching', guessConfidence: random.pick(['high', 'low']), excused: random.chance(0.1), ...fields },
    });
  };
  for (let count = 0; count < 60; count++) {
    const { owners = null, ...failure } = random.pick(TESTS);
    const since = lately();
    const one = () =>
      broke({
        ...failure,
        project: project(),
        since,
        minutes: random.between(2, 55),
        fixedBy: random.pick(['change', 'revert', 'retry']),
      });
    const breaks = random.chance(0.15) ? [await one(), await one()] : [await one()];
    if (random.chance(0.8)) await report(breaks, { owners });
  }
  for (const since of [Date.parse('2026-12-13T23:50:00Z'), NOW - 12 * DAY]) {
    for (const [index, path] of ['acme/app', 'acme/shop'].entries())
      await report([
        await broke({ project: path, since: since + index * 15 * MINUTE, minutes: 30, transientCause: 'runner' }),
      ]);
  }
  await incident([await broke({ ...TESTS[0], since: NOW - 2 * HOUR })], { confidential: true });
  await incident([], { createdAt: NOW - DAY });
}

const textOf = (node) => node.textContent.replace(/\s+/g, ' ').trim();
const numberIn = (text) => Number(text.replaceAll(',', '').match(/[\d.]+/)[0]);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const minutesIn = (text) => 60 * (/([\d.]+) h/.exec(text)?.[1] ?? 0) + Number(/(\d+) min/.exec(text)?.[1] ?? 0);
const cell = (row, name) => textOf(row.querySelector(`[data-name="${name}"]`));

/** Every link that shows a figure, with what it is a figure of. */
function figuresOn({ all }) {
  const of = (selector, describe) =>
    all(selector).map((link) => ({ link, href: link.getAttribute('href'), shown: textOf(link), ...describe(link) }));
  const figures = [
    ...of('a.card', (card) => ({ name: textOf(card.children[0]), shown: textOf(card.children[1]) })),
    ...of('td.number a', ({ parentNode }) => ({ name: parentNode.getAttribute('data-name') ?? 'Kept' })),
    ...of('.legend a', (link) => ({ name: 'Incidents', shown: textOf(link.parentNode.nextElementSibling) })),
    ...of('.bars a', (bar) => ({
      name: bar.closest('.bars').getAttribute('aria-label'),
      shown: textOf(bar.lastElementChild),
    })),
    ...of('.chart.wide a:has(rect)', (bar) => ({
      name: bar.closest('svg').getAttribute('aria-label'),
      shown: textOf(bar).split(': ')[1],
    })),
  ];
  const overlooked = all('#content a').filter(
    (link) => /^[\d,.]+( ?(%|h|d|min|of \d+))?$/.test(textOf(link)) && !figures.some((each) => each.link === link),
  );
  expect(overlooked.map(textOf)).toEqual([]);
  return figures.filter(({ shown }) => shown !== '–');
}

function percentile(durations, share) {
  const sorted = durations.map((text) => minutesIn(text) * MINUTE).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  return formatDuration(share === 0.5 ? median : sorted[Math.ceil(share * sorted.length) - 1]);
}

const count = ({ rows, unlisted }) => rows.length + unlisted;
const pipelines = ({ rows }) => new Set(rows.map((row) => row.getAttribute('data-pipeline'))).size;
const hours = ({ rows }) => Math.round(sum(rows.map((row) => minutesIn(cell(row, 'Red for')))) / 6) / 10;
const minutes = ({ rows }) => sum(rows.map((row) => numberIn(cell(row, 'CI minutes'))));
const spread =
  (column, share) =>
  ({ rows }) =>
    percentile(
      rows.map((row) => cell(row, column)),
      share,
    );

/** How the rows behind a figure add up to it, by the figure's name. */
const ADDING_UP = [
  [/^(Incidents|Unlabelled|Breaks|Fixed forward|Reverted|Passed on a retry|Not fixed)/, count],
  [/^(Jobs lost|MRs blocked|Merge requests blocked|Clusters by blocked)/, count],
  [/^(Main broken|Default-branch pipelines broken|Passed on retry|Clusters by flakes)$/, pipelines],
  [/^Hours red/, hours],
  [/^CI minutes/, minutes],
  [/^Median (time )?to fix$/, spread('Red for', 0.5)],
  [/^90th percentile$/, spread('Red for', 0.9)],
  [/^Median time to label$/, spread('Labelled after', 0.5)],
  [
    /^Kept$/,
    ({ rows }) => `${rows.filter((row) => cell(row, 'Root cause') === cell(row, 'Guess')).length} of ${rows.length}`,
  ],
  [/^Labelled$/, async (list, behind) => Math.round((100 * count(list)) / count(await behind(list.first.href('All'))))],
  [
    /^Clusters by impact$/,
    async ({ first }, behind) =>
      pipelines(await behind(first.href('Main broken'))) + count(await behind(first.href('MRs blocked'))),
  ],
];

onEachDatabase('every linked figure', (newDatabase) => {
  it('is what its rows add up to', { timeout: 300_000 }, async () => {
    const history = await writtenHistory(await newDatabase(), TEAMS);
    await seed(history, new SeededRandom(25));
    const opened = new Map();
    const open = (href) => opened.get(href) ?? opened.set(href, history.open(href)).get(href);
    async function behind(href) {
      const first = await open(href);
      const rows = [];
      for (let page = first; page; ) {
        rows.push(...page.all('#rows tbody tr'));
        const [next] = page.all('a[rel=next]');
        page = next && (await open(next.getAttribute('href')));
      }
      return { first, rows, unlisted: Number(/(\d+) confidential/.exec(first.text('#rows .note'))?.[1] ?? 0) };
    }

    const checked = new Set();
    for (const filter of FILTERS) {
      const addresses = [...PAGES, ...WITHOUT_LINKED_FIGURES].map(
        (page) => `${page}${page.includes('?') ? '&' : '?'}${filter}`,
      );
      addresses.push((await open(`clusters?${filter}`)).href('kettle'), (await open(`breaks?${filter}`)).href('test_'));
      for (const address of addresses) {
        const page = await open(address);
        expect(page.status, address).toBe(200);
        for (const { name, shown, href } of figuresOn(page)) {
          const rule = ADDING_UP.find(([names]) => names.test(name));
          expect(rule, `${address} has the figure "${name}"`).toBeDefined();
          const total = await rule[1](await behind(href), behind);
          expect(total, `"${name}" on ${address}, which links to ${href}`).toBe(
            typeof total === 'number' ? numberIn(shown) : shown,
          );
          checked.add(rule);
        }
      }
    }
    expect(ADDING_UP.filter((rule) => !checked.has(rule))).toEqual([]);
    expect([...opened.keys()].filter((href) => href.includes('page=2'))).not.toEqual([]);
  });
});
