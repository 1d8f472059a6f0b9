import { type Command, CommanderError, Option } from 'commander';
import { wholeNumber } from './arguments.js';
import type { JobOptions } from './job.js';

function rulesOption(): Option {
  return new Option('--rules <path>', 'a further rule file, or a folder of them; can be repeated').argParser(
    (path: string, earlier: string[] | undefined) => [...(earlier ?? []), path],
  );
}

function registerClassify(program: Command): void {
  program
    .command('classify')
    .description('say what failed in CI jobs')
    .argument('[input...]', 'job URLs, pipeline URLs, log files, folders, or - for stdin')
    .option('--csv <file>', 'classify the jobs in the JOB_URL column of a CSV file, or of - for stdin')
    .addOption(
      new Option('--format <format>', 'how to print the results').choices(['text', 'json', 'csv']).default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json: one line per log').conflicts('format'))
    .addOption(rulesOption())
    .option('--concurrency <count>', 'how many logs to read at a time', wholeNumber(1, 64), 8)
    .action(async (inputs, options) => (await import('./classify.js')).classify(inputs, options));
}

function registerJob(program: Command): void {
  program
    .command('job')
    .description('say what failed in this CI job, from its after_script; always exits with 0')
    .option('--json', 'print the verdict as a line of JSON')
    .addOption(rulesOption())
    .option('--wait <seconds>', "how long to wait for GitLab's copy of the log to catch up", wholeNumber(0, 3600), 90)
    .option('--track', "push the category as GitLab's internal event glci_job_failed")
    // Not even a mistyped option may cut the rest of after_script short.
    .exitOverride(({ code, message }) => {
      throw new CommanderError(0, code, message);
    })
    .action(async (options: JobOptions) => {
      if (process.env.CI_JOB_STATUS !== 'failed') return;
      const { job } = await import('./job.js');
      await job(options);
    });
}

function registerRules(program: Command): void {
  const rules = program.command('rules').description('keep the failure categories healthy');
  rules
    .command('list')
    .description('list the categories in force')
    .option('--json', 'print one line of JSON per category')
    .addOption(rulesOption())
    .action(async (options) => (await import('./rules-list.js')).listRules(options));
  rules
    .command('check')
    .description('run the examples, and find duplicate, shadowed, over-broad and unsafe patterns')
    .argument('[logs...]', 'logs, as for classify: also report the share left unknown and the rules that never won')
    .option('--json', 'print the report as JSON')
    .addOption(rulesOption())
    .action(async (logs, options) => (await import('./rules-check.js')).rulesCheck(logs, options));
  rules
    .command('suggest')
    .description('draft a rule for each of the largest clusters in the history that no specific category explains')
    .option('--json', 'print one line of JSON per cluster')
    .option('--limit <count>', 'how many', wholeNumber(1, 100), 10)
    .addOption(rulesOption())
    .action(async (options) => (await import('./history/rules-suggest.js')).suggestRules(options));
}

export function registerClassifyCommands(program: Command): void {
  registerClassify(program);
  registerJob(program);
  registerRules(program);
}
