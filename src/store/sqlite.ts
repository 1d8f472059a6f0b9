import { setTimeout as sleep } from 'node:timers/promises';
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type QueryResult,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
} from 'kysely';
import Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import { messageOf } from '../model/errors.js';
import { bindable } from './bindable.js';
import { rowMaker } from './rows.js';

const BUSY_TIMEOUT_MS = 5000;
const BUSY_PAUSE_MS = 1;
const WRITE = /^\s*(?:insert|update|delete)\b/i;
/** Ingestion writes the same index pages over and over, and rarer checkpoints copy each of them once. */
const LOG_PAGES = 4096;
const PAGE_BYTES = 4096;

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
  database.exec(`pragma cache_size = -16000; pragma wal_autocheckpoint = ${LOG_PAGES}`);
  database.exec(`pragma journal_size_limit = ${LOG_PAGES * PAGE_BYTES}`);
  await whenUnlocked(database, 'pragma journal_mode = wal');
  // Preparing costs more than most statements do, and takes memory that the garbage collector cannot see.
  const prepared = new LRUCache<string, SqliteStatement>({
    maxSize: 200_000,
    sizeCalculation: (_statement, text) => text.length,
  });

  function prepare(text: string): SqliteStatement {
    const statement = database.prepare(text);
    const columns = statement.columns().map(({ name }) => name);
    const reader = columns.length > 0;
    // libsql hands over an array of values in half the time that it takes for an object.
    if (reader) statement.raw();
    const makeRow = rowMaker(columns);
    const rowOf = (values: unknown): unknown => makeRow(values as unknown[]);
    const wrapped: SqliteStatement = {
      reader,
      all: (values) => noticingDamage(file, () => statement.all(values.map(bindable))).map(rowOf),
      run: (values) => noticingDamage(file, () => statement.run(values.map(bindable))),
      *iterate(values) {
        for (const each of statement.iterate(values.map(bindable))) yield rowOf(each);
      },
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
  const createDriver = (): Driver => new LockingDriver(database, wrapped);
  return Object.assign(new SqliteDialect({ database: wrapped }), { createDriver });
}

/**
 * Takes the write lock before each transaction and each single write. The listener and the tasks compete for it, and
 * libsql never resets a prepared statement that was refused the lock, so the connection's later writes would not commit.
 */
class LockingDriver extends SqliteDriver {
  constructor(
    private readonly database: Libsql.Database,
    wrapped: SqliteDatabase,
  ) {
    super({ database: wrapped });
  }

  override beginTransaction(): Promise<void> {
    return whenUnlocked(this.database, 'begin immediate');
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    return {
      streamQuery: (query, chunkSize) => connection.streamQuery(query, chunkSize),
      executeQuery: (query) =>
        WRITE.test(query.sql) && !this.database.inTransaction
          ? this.writeAlone(connection, query)
          : connection.executeQuery(query),
    };
  }

  private async writeAlone<Row>(connection: DatabaseConnection, query: CompiledQuery): Promise<QueryResult<Row>> {
    await this.beginTransaction();
    try {
      const result = await connection.executeQuery<Row>(query);
      this.database.exec('commit');
      return result;
    } finally {
      if (this.database.inTransaction) this.database.exec('rollback');
    }
  }
}

/** SQLite's own wait blocks the thread, and tries too rarely to find the gap between another writer's transactions. */
async function whenUnlocked(database: Libsql.Database, statement: string): Promise<void> {
  for (const deadline = performance.now() + BUSY_TIMEOUT_MS; ; await sleep(BUSY_PAUSE_MS)) {
    try {
      database.exec(`pragma busy_timeout = 0; ${statement}`);
      return;
    } catch (error) {
      if (performance.now() > deadline || !messageOf(error).includes('locked')) throw error;
    } finally {
      database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }
}
