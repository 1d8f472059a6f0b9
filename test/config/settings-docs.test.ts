import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { packageFile } from '../../src/config/package-files.js';
import { configSchema } from '../../src/config/schema.js';
import { settingsTable } from '../../src/config/settings-table.js';

// `npx vitest run settings-docs --update` rewrites both files from the schema.

it('the docs list every setting, each with its description', async () => {
  const file = packageFile('docs/configuration.md');
  const rows = settingsTable().map(
    ({ keys, defaultValue, description }) => `| \`${keys.join('.')}\` | \`${defaultValue}\` | ${description} |\n`,
  );
  const page = readFileSync(file, 'utf8').replace(
    /(?<=\| Setting \| Default \| Meaning \|\n\|---\|---\|---\|\n)(?:\|.*\n)*/,
    () => rows.join(''),
  );

  expect(settingsTable().filter(({ description }) => !description)).toEqual([]);
  expect(page).toContain('| `reminders.afterHours` |');
  await expect(page).toMatchFileSnapshot(file);
});

it('the JSON Schema matches the settings', async () => {
  const schema = z.toJSONSchema(configSchema, { io: 'input' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(packageFile('docs/rca-bot.schema.json'));
});
