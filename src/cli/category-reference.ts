// Run by `npm run docs:categories`. With `--check` it writes nothing, and fails if the page is out of date.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { packageFile } from '../config/package-files.js';
import { type ListedCategory, listCategories } from '../rules/list-categories.js';
import { readWrittenRules } from '../rules/written-rules.js';

const PAGE = 'docs/categories.md';

/** Code spans stay as they are, but for the pipe, which ends a cell even there. */
function cell(text: string): string {
  const escaped = text.replace(/`[^`]*`|[<*\\]/g, (part) => (part.length === 1 ? `\\${part}` : part));
  return escaped.replace(/\s+/g, ' ').replaceAll('|', '\\|');
}

function row({ id, family, rootCause, transient, description, advice }: ListedCategory): string {
  const cells = [`\`${id}\``, family, `\`${rootCause}\``, transient ? 'yes' : '', description, advice ?? ''];
  return `| ${cells.map(cell).join(' | ')} |`;
}

function section(file: string, categories: ListedCategory[]): string {
  const name = path.basename(file);
  return [
    `## [${path.parse(name).name}](../rules/categories/${name})`,
    '',
    '| Category | Family | Root cause | Transient | Meaning | Advice |',
    '|---|---|---|---|---|---|',
    ...categories.filter((category) => category.file === file).map(row),
  ].join('\n');
}

function page(categories: ListedCategory[]): string {
  const introduction =
    `The ${categories.length} built-in categories, by rule file. \`rca-bot rules list --json\` gives the same list with ` +
    'patterns and examples, and [Rules](rules.md) says how to change it. `npm run docs:categories` generates this page.';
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
