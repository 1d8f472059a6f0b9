import { type Command, Option } from 'commander';
import { pastInstant, wholeNumber } from './arguments.js';

const DRY_RUN = ['--dry-run', 'print what would be posted, and change nothing'] as const;

/** Each command's code is loaded only when it runs, which keeps `classify` quick to start. */
export function registerBotCommands(program: Command): void {
  program
    .command('serve')
    .description('take webhooks and run the schedules')
    .option(...DRY_RUN)
    .action(async (options) => (await import('./serve.js')).serve(options));
  program
    .command('sweep')
    .description('bring every incident up to date, once')
    .option('--no-history', 'record no failures, for a run whose database is not kept')
    .option(...DRY_RUN)
    .action(async (options) => (await import('./sweep.js')).sweep(options));
  program
    .command('summary')
    .description('post or update the weekly summary')
    .option('--week <week>', 'an ISO week such as 2026-W51 (default: the week just ended)')
    .option(...DRY_RUN)
    .action(async (options) => (await import('./summary.js')).summary(options));
  program
    .command('status')
    .description('list what fails on the watched branches; exits with 0 if all are green, and 3 if one is red')
    .option('--json', 'print one line of JSON')
    .action(async (options) => (await import('./status.js')).status(options));
  program
    .command('explain [url]')
    .description("say why a merge request, pipeline, job or incident failed (default: this checkout's branch)")
    .option('--json', 'print one line of JSON')
    .action(async (url, options) => (await import('./explain.js')).explain(url, options));
  program
    .command('mcp')
    .description('answer coding agents: a read-only MCP server on stdio')
    .action(async () => (await import('./mcp.js')).mcp());
  program
    .command('replay')
    .description('diagnose past breaks and score the answers, posting nothing; run it again to resume')
    .addOption(
      new Option('--since <when>', 'a time ago such as 30d, or a date')
        .argParser(pastInstant)
        .default(pastInstant('90d'), '90d'),
    )
    .option('--json', 'print one line of JSON')
    .option('--calls-per-minute <count>', 'the most API calls to make', wholeNumber(1, 1_000_000), 1000)
    .action(async (options) => (await import('./replay.js')).replay(options));
  program
    .command('setup')
    .description(
      'write a starter configuration, map the labels that you use, and create the missing labels and the hooks',
    )
    .option('--url <url>', 'where GitLab reaches the bot; creates a hook on each project')
    .option('--labels', 'create the labels even under a preset')
    .option('--dry-run', 'print what would be written and created, and change nothing')
    .action(async (options) => (await import('./setup.js')).setup(options));
  program
    .command('doctor')
    .description('check the installation')
    .option('--chat', 'only send a test message to each chat channel')
    .action(async ({ chat }) => (await import('./doctor.js'))[chat ? 'doctorChat' : 'doctor']());
  program
    .command('demo')
    .description('run the bot against a simulated GitLab')
    .option('--logs <dir>', 'make an incident of each job log in this folder')
    .option('--serve', 'simulate twelve weeks, and keep the dashboard running')
    .action(async (options) => (await import('./demo.js')).demo(options));
}
