import { type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import { bindable } from './bindable.js';

const BUSY_TIMEOUT_MS = 5000;

export function sqliteDialect(file: string): SqliteDialect {
  const database = new Libsql(file);
  database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}; pragma journal_mode = wal; pragma synchronous = normal`);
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
