import type { Command } from 'commander';

export function registerClassifyCommands(program: Command): void {
  program
    .command('classify')
    .description('say what failed in CI job logs')
    .argument('<input...>', 'log files')
    .option('--json', 'print one line of JSON per log')
    .action(async (inputs: string[], options: { json?: boolean }) => {
      const { classify } = await import('./classify.js');
      await classify(inputs, options);
    });
}
