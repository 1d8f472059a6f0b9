import { randomUUID } from 'node:crypto';
import pg from 'pg';

/** A PostgreSQL on which the tests may create databases. */
export const POSTGRES = process.env.TEST_DATABASE_URL;
const PREFIX = 'rca_test_';

export async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** Leases go by the database's clock, which a test cannot move. */
export const ageLeases = (url: string, ms: number) =>
  query(url, `update tasks set leased_until = leased_until - ${Math.round(ms)} where lease_id is not null`);

export async function newPostgresDatabase(): Promise<string> {
  const name = `${PREFIX}${process.env.TEST_RUN_ID}_${randomUUID().slice(0, 8)}`;
  await query(POSTGRES, `create database ${name}`);
  return Object.assign(new URL(POSTGRES), { pathname: name }).href;
}

/** Vitest's global set-up. The databases are dropped at the very end, when nothing uses them any more. */
export default function setUp() {
  process.env.TEST_RUN_ID = randomUUID().slice(0, 8);
  return async () => {
    if (!POSTGRES) return console.log('Skipped the tests on PostgreSQL. To run them: .ci/with-postgres npm test');
    const ours = `select datname from pg_database where datname like '${PREFIX}${process.env.TEST_RUN_ID}%'`;
    for (const { datname } of await query(POSTGRES, ours))
      await query(POSTGRES, `drop database ${datname} with (force)`);
  };
}
