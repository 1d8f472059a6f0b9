// Scores the classifier on both labelled collections, and fails if a figure is below the one that docs/figures.md states.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const fromRoot = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const SCORER = fromRoot('../shared/corpus/score.mjs');
const CLASSIFY = [process.execPath, fromRoot('dist/cli/main.js'), 'classify', '--json'];
/** The scorer's arguments, by the column that states its figures. */
const RUNS = {
  'First collection': ['--', ...CLASSIFY],
  'Second collection': ['--more', '--', ...CLASSIFY],
  "By the job's cluster alone": ['--', process.execPath, fromRoot('.ci/without-failures.js'), ...CLASSIFY],
};

/** The table's rows are named after the scorer's figures. An empty cell states nothing. */
function statedFigures(heading) {
  const rows = readFileSync(fromRoot('docs/figures.md'), 'utf8')
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));
  const header = rows.findIndex((cells) => cells.includes(heading));
  if (header < 0) throw new Error(`docs/figures.md has no table with a column "${heading}".`);
  const column = rows[header].indexOf(heading);
  const end = rows.findIndex((cells, index) => index > header && cells.length === 1);
  return rows
    .slice(header + 2, end)
    .filter((cells) => cells[column])
    .map((cells) => [cells[1].replaceAll('`', ''), Number(cells[column])]);
}

function score(heading, args) {
  const output = execFileSync(process.execPath, [SCORER, ...args], { encoding: 'utf8' });
  const measured = JSON.parse(output.trim().split('\n').at(-1));
  console.log(`${heading}: ${measured.verdicts} verdicts for ${measured.logs} logs`);
  for (const [name, stated] of statedFigures(heading)) {
    const holds = measured[name] >= stated;
    console.log(`${holds ? 'ok  ' : 'FAIL'} ${name}: ${measured[name]?.toFixed(3)}, stated ${stated}`);
    if (!holds) process.exitCode = 1;
  }
}

if (existsSync(SCORER)) {
  for (const [heading, args] of Object.entries(RUNS)) score(heading, args);
} else {
  console.log('accuracy: skipped, because the labelled corpus (../shared/corpus) is not here');
}
