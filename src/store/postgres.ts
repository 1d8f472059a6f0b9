import { type Dialect, PostgresDialect, PostgresQueryCompiler, type QueryCompiler } from 'kysely';
import pg from 'pg';
import { SECOND } from '../model/time.js';
import { bindable } from './bindable.js';

export function postgresDialect(url: string): Dialect {
  // These arrive as text otherwise. Every stored number is a safe integer.
  const types = new pg.TypeOverrides();
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);

  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'rca-bot',
    connectionTimeoutMillis: 5 * SECOND,
    keepAlive: true,
    types,
    max: 8,
    // A replica that vanishes in mid-transaction must not hold the others up.
    idle_in_transaction_session_timeout: 60 * SECOND,
  });
  // A broken connection fails its query and is replaced. Unheard, its event would end the process.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  return new BindingDialect({ pool });
}

class BindingDialect extends PostgresDialect {
  override createQueryCompiler(): QueryCompiler {
    return new BindingCompiler();
  }
}

class BindingCompiler extends PostgresQueryCompiler {
  protected override addParameter(value: unknown): void {
    super.addParameter(bindable(value));
  }
}
