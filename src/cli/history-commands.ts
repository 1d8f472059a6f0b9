import { type Command, Option } from 'commander';
import { pastInstant, wholeNumber } from './arguments.js';

const JSON_LINES = ['--json', 'print JSON, one line each'] as const;
const SINCE = 'a time ago such as 30d, or a date';

function registerClusters(program: Command): void {
  const load = (): Promise<typeof import('./history/clusters.js')> => import('./history/clusters.js');
  const clusters = program.command('clusters').description('browse the clusters of recorded failures');
  clusters
    .command('list [text...]', { isDefault: true })
    .description("rank them by impact, or find those of a log's line, a test, or a pipeline's or job's address")
    .allowUnknownOption()
    .option(...JSON_LINES)
    .option('--limit <count>', 'how many', wholeNumber(1, 1000), 20)
    .action(async (words, options) => (await load()).listClusters(words, options));
  clusters
    .command('show <id>')
    .description('examples, first and last seen, and the variants hit')
    .option(...JSON_LINES)
    .action(async (id, options) => (await load()).showCluster(id, options));

  const links = (): Promise<typeof import('./history/links.js')> => import('./history/links.js');
  clusters
    .command('link <id-or-rule> <issue-url>')
    .description('link the failures of a cluster, or those that match an association rule, to an issue')
    .action(async (subject, url) => (await links()).link(subject, url));
  clusters
    .command('links')
    .description('list the association rules')
    .option(...JSON_LINES)
    .action(async (options) => (await links()).listLinks(options));
  clusters
    .command('unlink <rule-id>')
    .description('remove an association rule')
    .action(async (id) => (await links()).unlink(id));
  clusters
    .command('refresh')
    .description('re-cluster now what a change of masks or an upgrade has left stale')
    .action(async () => (await links()).refresh());
}

export function registerHistoryCommands(program: Command): void {
  program
    .command('backfill')
    .description('load past pipelines and incidents into the database; run it again to resume')
    .addOption(new Option('--since <when>', SINCE).argParser(pastInstant).default(pastInstant('30d'), '30d'))
    .option('--calls-per-minute <count>', 'the most API calls to make', wholeNumber(1, 1_000_000), 1000)
    .action(async (options) => (await import('./history/backfill.js')).backfill(options));
  registerClusters(program);

  const exports = program.command('export').description('stream the history to stdout');
  for (const subject of ['failures', 'incidents'] as const) {
    exports
      .command(subject)
      .description(`the recorded ${subject}, oldest first`)
      .addOption(new Option('--format <format>', 'how to write them').choices(['jsonl', 'csv']).default('jsonl'))
      .option('--since <when>', SINCE, pastInstant)
      .action(async (options) => (await import('./history/export.js')).exportRecords(subject, options));
  }
  program
    .command('move-to-postgres')
    .description('copy the SQLite database in RCA_DATA_DIR into the new database at DATABASE_URL')
    .action(async () => (await import('./move-to-postgres.js')).moveToPostgres());
}
