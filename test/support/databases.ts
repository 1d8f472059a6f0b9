import { describe, onTestFinished } from 'vitest';
import { readStorage } from '../../src/config/environment.js';
import { openStore } from '../../src/features/store.js';
import { newPostgresDatabase, POSTGRES } from './postgres.js';
import { scratchDir } from './stage.js';

type NewDatabase = () => Promise<{ RCA_DATA_DIR?: string; DATABASE_URL?: string }>;

/** Defines the tests once for each kind of database. `newDatabase` gives the variables of an empty one. */
export function onEachDatabase(subject: string, define: (newDatabase: NewDatabase) => void) {
  describe(`${subject}, on SQLite`, () => define(async () => ({ RCA_DATA_DIR: scratchDir() })));
  describe.skipIf(!POSTGRES)(`${subject}, on PostgreSQL`, () =>
    define(async () => ({ DATABASE_URL: await newPostgresDatabase() })),
  );
}

/** A connection of its own, as a further process would have. */
export async function storeAt(env, now = Date.now) {
  const store = await openStore({ ...readStorage(env), now });
  onTestFinished(() => store.close());
  return store;
}
