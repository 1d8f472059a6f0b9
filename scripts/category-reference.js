// Run by `npm run docs:categories`. With `--check` it writes nothing, and fails if the page is out of date.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { packageFile } from '../dist/config/package-files.js';
import { Analyzer } from '../dist/logs/analyzer.js';
import { listCategories } from '../dist/rules/list-categories.js';
import { readWrittenRules } from '../dist/rules/written-rules.js';
import { loadRecordings } from '../test/recordings/recordings.js';

const PAGE = 'docs/categories.md';

/** The categories that the recordings of real tools' output get. */
async function recordedCategories() {
  const analyzer = await Analyzer.create();
  const verdicts = await Promise.all(
    loadRecordings().map(({ trace }) => analyzer.classify(Readable.from([Buffer.from(trace)]))),
  );
  await analyzer.close();
  return new Set(verdicts.map(({ category }) => category));
}

const recorded = await recordedCategories();

/** Code spans stay as they are, but for the pipe, which ends a cell even there. */
function cell(text) {
  const escaped = text.replace(/`[^`]*`|[<*\\]/g, (part) => (part.length === 1 ? `\\${part}` : part));
  return escaped.replace(/\s+/g, ' ').replaceAll('|', '\\|');
}

function row({ id, family, rootCause, transient, description, advice }) {
  const cells = [
    `\`${id}\``,
    family,
    `\`${rootCause}\``,
    transient ? 'yes' : '',
    recorded.has(id) ? 'yes' : '',
    description,
    advice ?? '',
  ];
  return `| ${cells.map(cell).join(' | ')} |`;
}

function section(file, categories) {
  const name = path.basename(file);
  return [
    `## [${path.parse(name).name}](../rules/categories/${name})`,
    '',
    '| Category | Family | Root cause | Transient | Recorded | Meaning | Advice |',
    '|---|---|---|---|---|---|---|',
    ...categories.filter((category) => category.file === file).map(row),
  ].join('\n');
}

function page(categories) {
  const introduction =
    `The ${categories.length} built-in categories, by rule file. \`rca-bot rules list --json\` gives the same list with ` +
    'patterns and examples, and [Rules](rules.md) says how to change it. `npm run docs:categories` generates this page.\n\n' +
    'Those marked as recorded were seen in [real output](../test/recordings/README.md) that the tests hold. The others ' +
    "follow public logs, a tool's source or its documented wording, and some have never met the tool's real output.";
  const files = [...new Set(categories.map(({ file }) => file))];
  return `${['# Categories', introduction, ...files.map((file) => section(file, categories))].join('\n\n')}\n`;
}

const file = packageFile(PAGE);
const text = page(listCategories(readWrittenRules()));
if (!process.argv.includes('--check')) {
  writeFileSync(file, text);
} else if (!existsSync(file) || readFileSync(file, 'utf8') !== text) {
  process.stderr.write(`${PAGE} is out of date. Run: npm run docs:categories\n`);
  process.exitCode = 1;
}
