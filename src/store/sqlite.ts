import { type SqliteDatabase, SqliteDialect } from 'kysely';
import Libsql from 'libsql';

const BUSY_TIMEOUT_MS = 5000;

export function sqliteDialect(file: string): SqliteDialect {
  const database = new Libsql(file);
  database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}; pragma journal_mode = wal; pragma synchronous = normal`);
  const wrapped: SqliteDatabase = {
    close: () => void database.close(),
    prepare(text) {
      const statement = database.prepare(text);
      return {
        reader: statement.columns().length > 0,
        all: (values) => statement.all(values.map(bindable)),
        run: (values) => statement.run(values.map(bindable)),
        iterate: (values) => statement.iterate(values.map(bindable)),
      };
    },
  };
  return new SqliteDialect({ database: wrapped });
}

/** libsql aborts the process on a boolean, and cuts text at a NUL. */
function bindable(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'string' ? value.replaceAll('\0', '\ufffd') : value;
}
