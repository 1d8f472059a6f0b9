import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DEFAULT_CONFIG_FILE, findConfigFile } from '../config/config-file.js';
import { starterConfig } from '../config/settings-table.js';
import { createLabels, ensureHooks } from '../features/setup/setup.js';
import { UsageError } from '../model/errors.js';
import { print } from './output/terminal.js';
import { withApp } from './with-app.js';

export async function setup(options: { url?: string; labels?: boolean }): Promise<void> {
  const hookUrl = options.url === undefined ? null : webhookUrl(options.url);
  writeStarterConfig(findConfigFile(process.env) ?? DEFAULT_CONFIG_FILE);

  await withApp({ inMemory: true, report: print }, async ({ context, environment }) => {
    const secret = environment.webhookSecret;
    if (hookUrl && !secret)
      throw new UsageError('GITLAB_WEBHOOK_SECRET: expected a secret for the hook that --url creates');

    if (context.config.labels.preset && !options.labels)
      print('Labels are left to the preset. Pass --labels to create them.');
    else if ((await createLabels(context)) === 0) print('Every label exists already.');

    if (!hookUrl || !secret) return print('No hooks without --url; the sweep works without them.');
    const problems = await ensureHooks(context, hookUrl, secret);
    if (problems.length > 0) throw new Error(problems.join('\n'));
  });
}

function writeStarterConfig(file: string): void {
  const exists = existsSync(file);
  if (!exists) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, starterConfig(), { flag: 'wx' });
  }
  print(exists ? `Kept ${file}.` : `Wrote ${file}.`);
}

/** Takes the bot's address with or without the route. */
function webhookUrl(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError(
      '--url: expected the address at which GitLab reaches the bot, such as https://rca.example.com',
    );
  }
  url.pathname = `${url.pathname.replace(/(?:\/webhook)?\/*$/, '')}/webhook`;
  return url.href;
}
