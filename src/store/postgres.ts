import type { Socket } from 'node:net';
import { type Dialect, PostgresDialect, PostgresQueryCompiler, type QueryCompiler } from 'kysely';
import pg from 'pg';
import { SECOND } from '../model/time.js';
import { bindable } from './bindable.js';

const SILENCE = 10 * SECOND;

export function postgresDialect(url: string, silenceMs = SILENCE): Dialect {
  // These arrive as text otherwise. Every stored number is a safe integer.
  const types = new pg.TypeOverrides();
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);

  const connection = {
    connectionString: url,
    application_name: 'rca-bot',
    connectionTimeoutMillis: 5 * SECOND,
    keepAlive: true,
  };
  // A broken connection fails its query and is replaced. Unheard, its event would end the process.
  const ignore = (): void => {};
  const pool = new pg.Pool({
    ...connection,
    types,
    max: 8,
    onConnect: (client) => {
      client.on('error', ignore);
      dropWhenSilent(socketOf(client), connection, silenceMs);
      // A replica that vanishes in mid-transaction must not hold the others up. PgBouncer refuses this at start-up.
      return client.query("set idle_in_transaction_session_timeout = '60s'");
    },
  });
  pool.on('error', ignore);
  pool.on('acquire', (client) => socketOf(client).setTimeout(silenceMs));
  pool.on('release', (_error, client) => socketOf(client).setTimeout(0));
  return new BindingDialect({ pool });
}

function socketOf(client: pg.ClientBase): Socket {
  return (client as pg.Client).connection.stream as Socket;
}

/**
 * A server or a network that stops without closing leaves a query waiting for ever. A migration may rightly take long,
 * so there is no limit on time: a connection that has been silent is dropped unless the server says that it is at work.
 */
function dropWhenSilent(socket: Socket, connection: pg.ClientConfig, silenceMs: number): void {
  socket.setTimeout(silenceMs);
  socket.on('timeout', async () => {
    const heard = socket.bytesRead;
    const isAtWork = await isBusy(connection, silenceMs / 2);
    if (socket.bytesRead > heard || !socket.timeout) return;
    if (isAtWork) socket.setTimeout(silenceMs);
    else socket.destroy(new Error(`no answer within ${silenceMs / SECOND} s`));
  });
}

/** Whether a new connection finds a query of the bot's that has been running for this long. */
async function isBusy(connection: pg.ClientConfig, ms: number): Promise<boolean> {
  const probe = new pg.Client({ ...connection, connectionTimeoutMillis: ms, query_timeout: ms }).on('error', () => {});
  try {
    await probe.connect();
    const { rowCount } = await probe.query(
      `select 1 from pg_stat_activity where datname = current_database() and application_name = current_setting('application_name')
        and state = 'active' and query_start < now() - $1 * interval '1 millisecond'`,
      [ms],
    );
    return Boolean(rowCount);
  } catch {
    return false;
  } finally {
    probe.connection.stream.destroy();
  }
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
