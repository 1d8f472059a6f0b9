import type { Command } from 'commander';

export function registerOperationsCommands(program: Command): void {
  program
    .command('move-to-postgres')
    .description('copy the SQLite database in RCA_DATA_DIR into the new database at DATABASE_URL')
    .action(async () => (await import('./move-to-postgres.js')).moveToPostgres());
}
