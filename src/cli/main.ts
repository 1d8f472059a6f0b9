#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { messageOf, UsageError } from '../model/errors.js';
import { registerBotCommands } from './bot-commands.js';
import { registerClassifyCommands } from './classify-commands.js';
import { registerHistoryCommands } from './history-commands.js';
import { registerQuarantineCommands } from './quarantine-commands.js';

const program = new Command('rca-bot').description('Root cause analysis for broken default branches').exitOverride();
registerBotCommands(program);
registerClassifyCommands(program);
registerHistoryCommands(program);
registerQuarantineCommands(program);

/** Stopping these halfway would leave work undone, or lose the exit code that is their answer. */
const RUN_TO_THE_END = ['setup', 'sweep', 'summary', 'backfill', 'doctor', 'status', 'quarantine'];

// A reader that has seen enough, as `head` does, is not an error.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    if (stream === process.stdout && !RUN_TO_THE_END.includes(program.args[0] ?? '')) process.exit();
  });
}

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
