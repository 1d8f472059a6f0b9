import { statSync } from 'node:fs';
import { SqliteAdapter } from 'kysely';

/** Ingestion writes the same index pages over and over, and rarer checkpoints copy each of them once. */
const FULL_BYTES = 16 * 2 ** 20;
const PAGE_BYTES = 4096;
const MOST_PASSES = 10;

/** SQLite cuts the log back when it starts over, so that a longer one is full. At twice that, it steps in itself. */
export const LOG_PRAGMAS = `pragma journal_size_limit = ${FULL_BYTES}; pragma wal_autocheckpoint = ${(2 * FULL_BYTES) / PAGE_BYTES}`;

/** SQLite's own checkpoint waits for the disk in the thread that commits, where it would hold up every webhook. */
export class CheckpointingAdapter extends SqliteAdapter {
  private checkpointing: Promise<void> | undefined;

  constructor(private readonly file: string) {
    super();
  }

  /** Copies a full write-ahead log into the database in another thread. Only those who ask for room wait for it. */
  async makeRoom(): Promise<void> {
    if (this.logBytes() <= FULL_BYTES) return;
    this.checkpointing ??= this.checkpoint().finally(() => {
      this.checkpointing = undefined;
    });
    await this.checkpointing;
  }

  /** The log starts over only after a pass during which nothing was added. Each pass is shorter than the last. */
  private async checkpoint(): Promise<void> {
    // Not at the top, which a bot on PostgreSQL loads too.
    const { default: AsyncLibsql } = await import('libsql/promise');
    const database = new AsyncLibsql(this.file, {});
    try {
      for (let pass = 0, copied = FULL_BYTES; pass < MOST_PASSES && this.logBytes() > copied; pass++) {
        copied = this.logBytes();
        await database.exec('pragma wal_checkpoint(passive)');
      }
    } finally {
      database.close();
    }
  }

  private logBytes(): number {
    return statSync(`${this.file}-wal`, { throwIfNoEntry: false })?.size ?? 0;
  }
}
