import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DEFAULT_CONFIG_FILE, findConfigFile } from '../config/config-file.js';
import { settingsAsYaml, withSettings } from '../config/extend-file.js';
import { loadConfig } from '../config/load-config.js';
import { starterConfig } from '../config/settings-table.js';
import { decideLabels, type LabelAdditions } from '../features/setup/decide.js';
import { createLabels, ensureHooks } from '../features/setup/setup.js';
import { readLabelUses } from '../incidents/gather/read-label-uses.js';
import { describeLabel, HOW_TO_MAP, surveyLabels } from '../incidents/labels/survey.js';
import { messageOf, UsageError } from '../model/errors.js';
import { printLines } from './output/terminal.js';
import { withApp } from './with-app.js';

export async function setup(options: { url?: string; labels?: boolean; dryRun?: boolean }): Promise<void> {
  const { dryRun = false } = options;
  const hookUrl = options.url === undefined ? null : webhookUrl(options.url);
  const file = findConfigFile(process.env) ?? DEFAULT_CONFIG_FILE;
  const isNew = !existsSync(file);
  // Written before GitLab is asked, so that one who has no token yet still gets a file.
  if (isNew && !dryRun) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, starterConfig(), { flag: 'wx' });
  }
  printLines(isNew ? `${dryRun ? 'Would write' : 'Wrote'} ${file}.` : `Kept ${file}.`);
  const loaded = loadConfig(process.env, isNew ? '' : undefined);

  await withApp({ loaded, dryRun, inMemory: true, report: printLines }, async ({ context, environment }) => {
    const { config } = context;
    const secret = environment.webhookSecret;
    if (hookUrl && !secret)
      throw new UsageError('GITLAB_WEBHOOK_SECRET: expected a secret for the hook that --url creates');

    const uses = await readLabelUses(context);
    const survey = surveyLabels(uses, loaded.scheme, config);
    const isWritten = (...keys: string[]): boolean => loaded.placeOf('labels', ...keys) !== null;
    const { additions, mapped } = decideLabels({
      uses,
      survey,
      scheme: loaded.scheme,
      settings: config.labels,
      isWritten,
    });
    const text = additions && addLabelSettings(file, additions, { isNew, dryRun });
    const { scheme } = text === null ? loaded : loadConfig(process.env, text);
    for (const { label, cause } of mapped) printLines(`${dryRun ? 'Would map' : 'Mapped'} ${label} to ${cause}.`);
    for (const label of additions?.placeholders ?? []) printLines(`${label} counts as no root cause.`);
    const left = [...survey.clear.filter((each) => each.uses > 0 && !mapped.includes(each)), ...survey.doubtful];
    for (const each of left) printLines(`Doubtful, so not mapped: ${describeLabel(each)}.`);
    if (left.length > 0) printLines(HOW_TO_MAP);

    if (config.labels.preset && !options.labels)
      printLines('Labels are left to the preset. Pass --labels to create them.');
    else if ((await createLabels(context, [...uses.keys()], scheme)) === 0) printLines('Every label exists already.');

    if (!hookUrl || !secret) return printLines('No hooks without --url; the sweep works without them.');
    const problems = await ensureHooks(context, hookUrl, secret);
    if (problems.length > 0) throw new Error(problems.join('\n'));
  });
}

/** A file of the user's is only ever added to. Returns the file's new text. */
function addLabelSettings(
  file: string,
  labels: LabelAdditions,
  { isNew, dryRun }: { isNew: boolean; dryRun: boolean },
): string {
  const settings = settingsAsYaml({ labels });
  if (dryRun) printLines(`Would add to ${file}:\n\n${settings}`);
  if (isNew) {
    const text = starterConfig(labels);
    if (!dryRun) writeFileSync(file, text);
    return text;
  }
  const byHand = (reason: string): UsageError =>
    new UsageError(`${file}: ${reason} Add these settings yourself, and run setup again:\n${settings}`);
  const bytes = readFileSync(file);
  const encoding = bytes[0] === 0xff ? 'utf16le' : 'utf8';
  const before = bytes.toString(encoding);
  const text = withSettings(before, file, { labels });
  if (text === null) throw byHand('cannot add your labels to a file of this form.');
  if (dryRun) return text;
  try {
    // Not truncated first, so that a full disk loses nothing.
    writeFileSync(file, text, { encoding, flag: 'r+' });
  } catch (error) {
    throw byHand(`cannot add your labels (${messageOf(error)}).`);
  }
  printLines(`Added your labels at the end of ${file}.`);
  return text;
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
