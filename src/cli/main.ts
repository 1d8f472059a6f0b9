#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { messageOf, UsageError } from '../model/errors.js';
import { registerBotCommands } from './bot-commands.js';
import { registerClassifyCommands } from './classify-commands.js';
import { registerHistoryCommands } from './history-commands.js';

const program = new Command('rca-bot').description('Root cause analysis for broken default branches').exitOverride();
registerBotCommands(program);
registerClassifyCommands(program);
registerHistoryCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    process.stderr.write(`rca-bot: ${messageOf(error)}\n`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
