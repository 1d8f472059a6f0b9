import type { Storage } from '../config/environment.js';
import { type LoadedConfig, loadConfig } from '../config/load-config.js';
import { configSchema } from '../config/schema.js';
import { checkTemplates, ignoredInTemplates } from '../features/check-templates.js';
import { checkChat } from '../features/doctor/chat.js';
import { type Check, failed, ok, warning } from '../features/doctor/check.js';
import { examine } from '../features/doctor/examine.js';
import { checkNode } from '../features/doctor/node-version.js';
import { checkPassword } from '../features/doctor/password.js';
import { checkProblems } from '../features/doctor/problems.js';
import { checkAudience } from '../features/doctor/settings.js';
import { checkSignIn } from '../features/doctor/sign-in.js';
import { Analyzer } from '../logs/analyzer.js';
import { loadTemplates } from '../markdown/templates.js';
import { messageOf } from '../model/errors.js';
import { nameOf } from '../store/database.js';
import { checkIntegrity, readProblems } from '../store/inspect.js';
import { print, printLines } from './output/terminal.js';
import { withApp } from './with-app.js';

export async function doctor(): Promise<void> {
  const loaded = loadConfig(process.env);
  // With the built-in rules and templates, so that a fault in the user's does not hide the other checks.
  const { rules, templates } = configSchema.parse({});
  await withApp(
    { inMemory: true, knowsFormerBots: true, config: { ...loaded.config, rules, templates } },
    async ({ context, environment }) => {
      show(
        ok(
          'config',
          loaded.file ? `${loaded.file} is valid.` : 'There is no file, so every setting is at its default.',
        ),
      );
      for (const { finding, fix } of loaded.ignored()) show(failed('config', finding, fix));
      show(checkNode(process.versions.node));
      show(await checkRuleFiles(loaded));
      for (const check of checkTemplateFiles(loaded)) show(check);
      for (const check of checkAudience(loaded.config, Object.keys(context.writer.chatReadyAt))) show(check);
      if (environment.dashboardPassword) show(checkPassword(environment.dashboardPassword));
      if (environment.signIn)
        for (const check of await checkSignIn(environment.gitlab, environment.signIn)) show(check);
      for (const check of await checkDatabase(environment)) show(check);
      for await (const check of examine(context, environment.webhookSecret !== null, loaded.placeOf)) show(check);
    },
  );
}

/** It asks nothing of GitLab, so its exit code tells of chat alone. */
export async function doctorChat(): Promise<void> {
  await withApp({ inMemory: true }, async ({ chat, context }) => {
    for await (const check of checkChat(chat, context.now())) show(check);
    if (context.config.quiet)
      show(warning('chat', 'Quiet mode is on, so chat hears of no break.', 'Remove `quiet` after the trial.'));
  });
}

async function checkDatabase(storage: Storage): Promise<Check[]> {
  try {
    await checkIntegrity(storage);
    return checkProblems(await readProblems(storage), nameOf(storage));
  } catch (error) {
    return [
      failed(
        'database',
        messageOf(error),
        'Correct the variable, check that the database is up and can be written, or restore a backup.',
      ),
    ];
  }
}

async function checkRuleFiles({ config }: LoadedConfig): Promise<Check> {
  try {
    await (await Analyzer.create({ rules: config.rules })).close();
    return ok('rules', 'The rules load.');
  } catch (error) {
    return failed('rules', messageOf(error), 'Correct the file, or take it out of rules.paths.');
  }
}

function checkTemplateFiles({ config, scheme }: LoadedConfig): Check[] {
  try {
    checkTemplates(loadTemplates(config.templates), scheme);
    const faults = ignoredInTemplates(config.templates, scheme).map(({ finding, fix }) =>
      failed('templates', finding, fix),
    );
    return faults.length > 0 ? faults : [ok('templates', 'The templates render, in every branch.')];
  } catch (error) {
    return [failed('templates', messageOf(error), 'Correct the template, or delete it to use the built-in one.')];
  }
}

function show(check: Check): void {
  printLines(`${check.status.padEnd(8)} ${check.subject.padEnd(10)} ${check.finding}`);
  if (check.status !== 'ok') print(`${' '.repeat(20)}Fix: ${check.fix}`);
  if (check.status === 'failed') process.exitCode = 1;
}
