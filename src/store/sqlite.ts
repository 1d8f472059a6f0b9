import { setTimeout as sleep } from 'node:timers/promises';
import {
  type DatabaseConnection,
  type DialectAdapter,
  type Driver,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
} from 'kysely';
import Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import { messageOf } from '../model/errors.js';
import { bindable } from './bindable.js';
import { giveWay } from './give-way.js';
import { CheckpointingAdapter, LOG_PRAGMAS } from './write-ahead-log.js';

const BUSY_TIMEOUT_MS = 5000;
const BUSY_PAUSE_MS = 50;

/** Most queries never touch a damaged page, so what one has found is kept for the readiness check. */
const damage = new Map<string, string>();

export function knownDamage(file: string): string | undefined {
  return damage.get(file);
}

/** Reads the whole file, which takes seconds for each gigabyte. Throws if it is corrupt or cannot be written. */
export function examineFile(file: string): void {
  const database = new Libsql(file);
  try {
    database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
    const [finding] = noticingDamage(file, () => database.prepare('pragma quick_check(1)').raw().all()).flat();
    if (finding !== 'ok') {
      damage.set(file, `it is corrupt (${String(finding).replace(/\s+/g, ' ')})`);
      throw new Error(damage.get(file));
    }
    database.exec('begin immediate; pragma user_version = 1; rollback');
  } finally {
    database.close();
  }
}

function noticingDamage<Result>(file: string, query: () => Result): Result {
  try {
    return query();
  } catch (error) {
    if (/disk image is malformed|not a database/.test(messageOf(error)))
      damage.set(file, `it is corrupt (${messageOf(error)})`);
    throw error;
  }
}

export async function sqliteDialect(file: string): Promise<SqliteDialect> {
  const database = new Libsql(file);
  database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}; pragma synchronous = normal`);
  database.exec(`pragma cache_size = -16000; ${LOG_PRAGMAS}`);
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
      all: (values) => noticingDamage(file, () => statement.all(values.map(bindable))),
      run: (values) => noticingDamage(file, () => statement.run(values.map(bindable))),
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
  const createDriver = (): Driver => new YieldingDriver({ database: wrapped });
  const createAdapter = (): DialectAdapter => new CheckpointingAdapter(file);
  return Object.assign(new SqliteDialect({ database: wrapped }), { createDriver, createAdapter });
}

/** SQLite answers at once, so a task's queries and all that it computes between them would be one turn of the event loop. */
class YieldingDriver extends SqliteDriver {
  override async acquireConnection(): Promise<DatabaseConnection> {
    await giveWay();
    return super.acquireConnection();
  }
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
