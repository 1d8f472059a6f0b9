import { statSync } from 'node:fs';
import { SqliteAdapter } from 'kysely';

/** Ingestion writes the same index pages over and over, and rarer checkpoints copy each of them once. */
const FULL_BYTES = 16 * 2 ** 20;
const PAGE_BYTES = 4096;

/** SQLite cuts the log back when it starts over, so that a longer one is full. At twice that, it steps in itself. */
export const LOG_PRAGMAS = `pragma journal_size_limit = ${FULL_BYTES}; pragma wal_autocheckpoint = ${(2 * FULL_BYTES) / PAGE_BYTES}`;

/** SQLite's own checkpoint waits for the disk in the thread that commits, where it would hold up every webhook. */
export class CheckpointingAdapter extends SqliteAdapter {
  constructor(private readonly file: string) {
    super();
  }

  /** Copies a full write-ahead log into the database in another thread. Other writes go on meanwhile. */
  async makeRoom(): Promise<void> {
    if ((statSync(`${this.file}-wal`, { throwIfNoEntry: false })?.size ?? 0) <= FULL_BYTES) return;
    // Not at the top, which a bot on PostgreSQL loads too.
    const { default: AsyncLibsql } = await import('libsql/promise');
    const database = new AsyncLibsql(this.file, {});
    await database.exec('pragma wal_checkpoint(passive)').finally(() => database.close());
  }
}
