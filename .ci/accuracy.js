// Scores the classifier on the labelled corpus, and fails if a figure is below the one that docs/figures.md states.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const fromRoot = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const SCORER = fromRoot('../shared/corpus/score.mjs');
const STATED_COLUMN = 'Whole corpus';

/** The table's rows are named after the scorer's figures. */
function statedFigures() {
  const rows = readFileSync(fromRoot('docs/figures.md'), 'utf8')
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));
  const header = rows.findIndex((cells) => cells.includes(STATED_COLUMN));
  if (header < 0) throw new Error(`docs/figures.md has no table with a column "${STATED_COLUMN}".`);
  const column = rows[header].indexOf(STATED_COLUMN);
  const end = rows.findIndex((cells, index) => index > header && cells.length === 1);
  return new Map(rows.slice(header + 2, end).map((cells) => [cells[1].replaceAll('`', ''), Number(cells[column])]));
}

if (existsSync(SCORER)) {
  const classify = [process.execPath, fromRoot('dist/cli/main.js'), 'classify', '--json'];
  const output = execFileSync(process.execPath, [SCORER, '--', ...classify], { encoding: 'utf8' });
  const { verdicts, logs, ...measured } = JSON.parse(output.trim().split('\n').at(-1));
  const stated = statedFigures();
  console.log(`accuracy: ${verdicts} verdicts for ${logs} logs`);
  for (const [name, value] of Object.entries(measured)) {
    const holds = value >= stated.get(name);
    console.log(`${holds ? 'ok  ' : 'FAIL'} ${name}: ${value.toFixed(3)}, stated ${stated.get(name) ?? 'nowhere'}`);
    if (!holds) process.exitCode = 1;
  }
} else {
  console.log('accuracy: skipped, because the labelled corpus (../shared/corpus) is not here');
}
