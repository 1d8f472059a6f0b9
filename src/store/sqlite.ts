import { setTimeout as sleep } from 'node:timers/promises';
import { type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import { messageOf } from '../model/errors.js';
import { bindable } from './bindable.js';

const BUSY_TIMEOUT_MS = 5000;
const BUSY_PAUSE_MS = 50;

export async function sqliteDialect(file: string): Promise<SqliteDialect> {
  const database = new Libsql(file);
  database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}; pragma synchronous = normal`);
  // Ingestion writes the same index pages over and over, and rarer checkpoints copy each of them once.
  database.exec('pragma cache_size = -16000; pragma wal_autocheckpoint = 8000');
  await useWriteAheadLog(database);
  // Preparing costs more than most statements do, and takes memory that the garbage collector cannot see.
  const prepared = new LRUCache<string, SqliteStatement>({
    maxSize: 200_000,
    sizeCalculation: (_statement, text) => text.length,
  });

  function prepare(text: string): SqliteStatement {
    const statement = database.prepare(text);
    const reader = statement.columns().length > 0;
    const wrapped: SqliteStatement = {
      reader,
      all: (values) => statement.all(values.map(bindable)),
      run: (values) => statement.run(values.map(bindable)),
      iterate: (values) => statement.iterate(values.map(bindable)),
    };
    // The columns of `select *` change with the schema.
    if (/^\s*(?:alter|drop)\b/i.test(text)) prepared.clear();
    else prepared.set(text, wrapped);
    return wrapped;
  }

  const wrapped: SqliteDatabase = {
    close() {
      prepared.clear();
      database.close();
    },
    prepare: (text) => prepared.get(text) ?? prepare(text),
  };
  return new SqliteDialect({ database: wrapped });
}

/** SQLite ignores the busy timeout here, when two processes open a new database together. */
async function useWriteAheadLog(database: Libsql.Database): Promise<void> {
  for (let waited = 0; ; waited += BUSY_PAUSE_MS) {
    try {
      database.exec('pragma journal_mode = wal');
      return;
    } catch (error) {
      if (waited >= BUSY_TIMEOUT_MS || !messageOf(error).includes('locked')) throw error;
      await sleep(BUSY_PAUSE_MS);
    }
  }
}
