// Usage: RECORDING_TOOLS=FOLDER node test/recordings/recorder/record-reports.js [RUNNER]...
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { formatRecording } from '../format.js';
import { REPORTS } from '../recordings.js';
import { list, project } from './recipes.js';
import { runRecipe } from './run-recipe.js';
import { scrub } from './scrub.js';

const RECIPES = new URL('../report-recipes/', import.meta.url);
/** Surefire lists the machine's system properties. */
const PROPERTIES = /<properties>.*?<\/properties>/gs;

const recipeFile = z.record(
  z.string(),
  z.strictObject({
    from: z.string(),
    version: z.string(),
    ...project,
    run: list,
    report: z.string().default('junit.xml'),
    source: z.string(),
    changes: z.record(z.enum(['new-test', 'load-error', 'crash']), z.string()),
  }),
);

/** The shell that makes each run's project from the recipe's. */
const changesOf = ({ source, changes }) => ({
  base: '',
  again: '',
  'other-error': `sed -i 's/no rate for DE/the tariff has expired/' ${source}`,
  'other-value': `sed -i s/coffee/juice/ ${source}`,
  ...changes,
});

async function record(runner, recipe, tools) {
  const folder = `${REPORTS}/${runner}`;
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  for (const [name, change] of Object.entries(changesOf(recipe))) {
    const changed = { ...recipe, user: 'root', setup: `${recipe.setup}\n${change}` };
    const { version, exitCode, output, report } = await runRecipe(changed, tools);
    const lines = scrub(output, tools).replace(/\n$/, '').split('\n');
    const recording = { tool: runner, version, script: recipe.run, exitCode, lines, winning: [] };
    await writeFile(`${folder}/${name}.log`, formatRecording(recording));
    if (report) await writeFile(`${folder}/${name}.xml`, scrub(report, tools).replace(PROPERTIES, ''));
  }
}

if (!process.env.RECORDING_TOOLS) throw new Error('Set RECORDING_TOOLS to the folder that holds the tools.');
const chosen = process.argv.slice(2);
for (const file of await readdir(RECIPES)) {
  const recipes = recipeFile.parse(parse(await readFile(new URL(file, RECIPES), 'utf8')));
  for (const [runner, recipe] of Object.entries(recipes))
    if (chosen.length === 0 || chosen.includes(runner))
      await record(runner, recipe, resolve(process.env.RECORDING_TOOLS));
}
