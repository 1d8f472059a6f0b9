import { readdirSync, readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { Migrator } from 'kysely';
import Libsql from 'libsql';
import { readStorage } from '../../src/config/environment.js';
import { packageFile } from '../../src/config/package-files.js';
import { readMarker, withMarker, withoutMarker } from '../../src/markdown/marker.js';
import { openDatabase, sqliteFile } from '../../src/store/database.js';
import { chatServer } from './busy-branch.js';
import { folderWith } from './files.js';
import { emptyStage, startBot } from './stage.js';

/** GitLab and a database as a release left them. See test/store/make-release-fixture.js, which tells the story.
 * `database` has the variables of an empty one, which stays empty without `withRows`. */
export async function afterRelease(name: string, database, { withRows = true } = {}) {
  const kept = deserialize(gunzipSync(readFileSync(packageFile(`test/fixtures/releases/${name}.v8.gz`))));
  const stage = await emptyStage({ at: kept.now });
  const { world } = stage.gitlab;
  const { url } = kept;
  // Only the simulator's port differs.
  const moved = (text: string) => text.replaceAll(url, world.url);
  replaceTexts(kept, (text) => inTextAndMarker(text, moved));

  for (const list of ['users', 'projects', 'pipelines']) world[list].splice(0, Infinity, ...kept[list]);
  for (const role of ['tracker', 'project', 'bot', 'automation', 'oncall'])
    stage[role] = [...kept.users, ...kept.projects].find(({ id }) => id === stage[role].id);
  while (world.nextId() < kept.lastId);
  if (withRows) await restoreDatabase(kept.database, database, moved);

  const chat = await chatServer();
  const env = { ...kept.env, ...database, RCA_CHAT_WEBHOOK_URL: chat.url };
  return {
    ...{ stage, chat, incidents: kept.incidents, pages: kept.pages, password: env.RCA_DASHBOARD_PASSWORD },
    projectAt: (path: string) => world.projects.find((each) => each.path === path),
    start: (settings = {}, moreEnv = {}) =>
      startBot(stage, { summary: { enabled: true }, ...kept.settings, ...settings }, { ...env, ...moreEnv }),
  };
}

/** Every row of these tables or views, read without migrating. */
export async function rowsOf(env, names?: string[]) {
  const db = await openDatabase(readStorage(env), async () => {});
  const rows = {};
  for (const name of names ?? (await db.introspection.getTables()).flatMap((each) => (each.isView ? [] : each.name))) {
    const all = await db.selectFrom(name).selectAll().execute();
    rows[name] = all.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  }
  await db.destroy();
  return rows;
}

/** Makes the release's tables in an empty database of either kind, and fills them. */
async function restoreDatabase(bytes: Buffer, env, moved) {
  const source = new Libsql(sqliteFile(folderWith({ 'rca-bot.sqlite': bytes })));
  const all = (query: string) => source.prepare(query).all();
  const applied = all('select name from kysely_migration').map(({ name }) => name);
  const migrations = {};
  for (const file of readdirSync(packageFile('src/store/migrations'))) {
    const name = file.replace('.ts', '');
    if (applied.includes(name)) migrations[name] = await import(`../../src/store/migrations/${name}.ts`);
  }
  const db = await openDatabase(readStorage(env), async (empty) => {
    const { error } = await new Migrator({
      db: empty,
      provider: { getMigrations: async () => migrations },
    }).migrateToLatest();
    if (error) throw error;
  });
  for (const { name } of all("select name from sqlite_master where type = 'table' and name not like 'kysely%'")) {
    const rows = all(`select * from ${name}`);
    replaceTexts(rows, moved);
    if (rows.length > 0) await db.insertInto(name).values(rows).execute();
  }
  await db.destroy();
  source.close();
}

function inTextAndMarker(text: string, change) {
  const marker = readMarker(text);
  if (!marker) return change(text);
  return withMarker(marker.kind, JSON.parse(change(JSON.stringify(marker.data))), change(withoutMarker(text)));
}

function replaceTexts(value, change, seen = new Set()) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value)) return;
  seen.add(value);
  for (const [key, each] of Object.entries(value)) {
    if (typeof each !== 'string') replaceTexts(each, change, seen);
    else value[key] = change(each);
  }
}
