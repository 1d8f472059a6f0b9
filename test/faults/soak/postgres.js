// Puts a real PostgreSQL on the simulated clock, and lets it fall silent.
import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { SECOND } from '../../../dist/model/time.js';
import { meanwhile, owners, time } from './virtual-time.js';

const { connect, query } = pg.Client.prototype;
let silentUntil = 0;

/** Time stands still for a query, whether it takes a callback or not. */
function tracked(method, client, values) {
  const callback = typeof values.at(-1) === 'function' ? values.pop() : null;
  const result = meanwhile(method.apply(client, values));
  return callback ? void result.then((value) => callback(null, value), callback) : result;
}

export function takePostgresOver() {
  const acquire = pg.Pool.prototype.connect;
  pg.Pool.prototype.connect = function (...values) {
    // Ten idle seconds pass in no time here, and connecting anew would be most of the work.
    this.options.idleTimeoutMillis = 0;
    return acquire.apply(this, values);
  };

  pg.Client.prototype.connect = function (...values) {
    const socket = this.connection.stream;
    const replica = owners.getStore();
    replica?.sockets.push(socket);
    let timer;
    socket.setTimeout = (ms) => {
      clearTimeout(timer);
      socket.timeout = ms;
      if (ms) timer = owners.run(replica, () => setTimeout(() => socket.emit('timeout'), ms));
    };
    this.replica = replica;
    return tracked(connect, this, values);
  };

  pg.Client.prototype.query = function (text, ...values) {
    const { replica, connection } = this;
    if (replica?.dead) return new Promise(() => {});
    // Leases go by the server's clock.
    const timed = text.replaceAll('epoch from now()', `epoch from to_timestamp(${time.now / SECOND})`);
    if (connection.stream.writableCorked) return query.call(this, timed, ...values);
    if (!replica?.url || !fallsSilent(replica.weather)) return tracked(query, this, [timed, ...values]);

    // The server may have run the query. It then loses the connection and its locks, and the client hears of neither.
    const ran = replica.weather.random.chance(0.5) ? query.call(this, timed, ...values) : Promise.resolve();
    const rollBack = () => query.call(this, 'rollback');
    return meanwhile(ran.then(rollBack, rollBack)).then(() => {
      connection.stream.cork();
      return query.call(this, 'select');
    });
  };
}

function fallsSilent(weather) {
  if (weather.stormy && weather.random.chance(0.0001)) silentUntil = time.elapsed + weather.random.between(1, 40_000);
  if (time.elapsed >= silentUntil) return false;
  weather.count('PostgreSQL silent');
  return true;
}

/** An empty database on the server, and how to drop it. */
export async function newPostgresDatabase(server) {
  const name = `rca_soak_${randomUUID().slice(0, 8)}`;
  const run = async (text) => {
    const client = new pg.Client(server);
    await client.connect();
    await client.query(text).finally(() => client.end());
  };
  await run(`create database ${name}`);
  const DATABASE_URL = Object.assign(new URL(server), { pathname: name }).href;
  return { env: { DATABASE_URL }, drop: () => run(`drop database ${name} with (force)`) };
}
