// Usage: RECORDING_TOOLS=FOLDER node test/recordings/recorder/record.js [--relabel] [NAME | GROUP | BATCH]...
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { parseArgs, stripVTControlCharacters } from 'node:util';
import pLimit from 'p-limit';
import { formatRecording, parseRecording } from '../format.js';
import { LOGS } from '../recordings.js';
import { loadRecipes } from './recipes.js';
import { runRecipe } from './run-recipe.js';
import { scrub } from './scrub.js';

// Many recipes spend their time waiting for a retry or a time limit.
const RECIPES_AT_ONCE = 3;

async function run(recipe) {
  if (!process.env.RECORDING_TOOLS) throw new Error('Set RECORDING_TOOLS to the folder that holds the tools.');
  const tools = resolve(process.env.RECORDING_TOOLS);
  const { output, ...result } = await runRecipe(recipe, tools);
  return { ...result, script: recipe.run, lines: scrub(output, tools).replace(/\n$/, '').split('\n') };
}

/** An echoed command can only win through a pattern that asks for one. */
function findLine(lines, pattern) {
  const wanted = new RegExp(pattern);
  const mayWin = (line) => pattern.startsWith('^\\$') || !line.startsWith('$ ');
  return lines.map(stripVTControlCharacters).findIndex((line) => mayWin(line) && wanted.test(line));
}

async function record(recipe, relabel) {
  const path = `${LOGS}/${recipe.group}/${recipe.name}.log`;
  const { version, script, exitCode, lines } = relabel
    ? parseRecording(await readFile(path, 'utf8'))
    : await run(recipe);
  const { tool, batch, family: families, transient } = recipe;
  const winning = recipe.line.map((pattern) => findLine(lines, pattern));
  await mkdir(dirname(path), { recursive: true });
  await writeFile(
    path,
    formatRecording({ tool, version, batch, script, exitCode, families, transient, lines, winning }),
  );
  if (exitCode === 0) throw new Error('The script passed.');
  if (winning.includes(-1)) throw new Error(`No line matches /${recipe.line[winning.indexOf(-1)]}/.`);
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { relabel: { type: 'boolean' } } });
const isChosen = ({ name, group, batch }) => [name, group, String(batch)].some((key) => positionals.includes(key));
const recipes = loadRecipes().filter((recipe) => positionals.length === 0 || isChosen(recipe));
if (recipes.length === 0) {
  console.error(`No recipe, group or batch is called ${positionals.join(' or ')}.`);
  process.exit(2);
}

const limit = pLimit(RECIPES_AT_ONCE);
for (const recipe of recipes) {
  limit(record, recipe, values.relabel).catch((error) => {
    console.error(`${recipe.name}: ${error.message}`);
    process.exitCode = 1;
  });
}
