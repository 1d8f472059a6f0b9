import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { IMPACT_COLUMNS } from '../../src/history/queries/write-hits.js';
import { TASK_KINDS } from '../../src/model/task.js';
import { runCli } from '../support/cli.js';
import { storeAt } from '../support/databases.js';
import { folderWith } from '../support/files.js';
import { newPostgresDatabase, POSTGRES } from '../support/postgres.js';
import { rowsOf } from '../support/release.js';

const FIXTURES = packageFile('test/fixtures/databases');
/** The story of test/store/make-fixture.js does not reach these. */
const MAY_BE_EMPTY = ['cluster_corrections', 'incident_follow_ups', 'triggered_pipelines', 'waiting_merge_requests'];
const WEDNESDAY = Date.parse('2026-12-16T09:00:00Z');

/** The views that docs/reports.md promises to other tools. */
async function expectTheViews(env) {
  const { incidents, failures } = await rowsOf(env, ['incidents', 'failures']);
  const iso = (time) => new Date(time).toISOString();
  const docs = readFileSync(packageFile('docs/reports.md'), 'utf8');
  for (const [view, [row]] of Object.entries({ incidents, failures })) {
    const documented = docs.split(`| \`${view}\` |`)[1].split('\n')[0].match(/\w+/g);
    expect(Object.keys(row)).toEqual(expect.arrayContaining(documented));
  }
  expect(incidents).toMatchObject([
    { iid: 2, root_cause: null, labelled_at: null, category: 'rspec_failure', project: 'acme/app', excused: 0 },
    { iid: 3, root_cause: 'infrastructure', labelled_by_person: 1, category: 'disk_full', has_write_up: 0 },
  ]);
  expect(iso(incidents[0].created_at)).toBe('2026-12-15T09:01:00.000Z');
  expect(failures).toMatchObject([
    { job: 'rspec', test_id: 'User::has a name', failure_reason: 'expected a name, got nil', merge_request: null },
    { job: 'build', category: 'disk_full', project: 'acme/app', is_ingested_invocation_blocked: 1 },
  ]);
}

async function expectTheStoredHistory(env) {
  const store = await storeAt(env, () => WEDNESDAY);
  await expectTheViews(env);
  const failures = [];
  for await (const chunk of store.failures.since(0)) failures.push(...chunk);
  expect(failures.map(({ failure }) => failure.job.name)).toEqual(['rspec', 'build']);
  expect(JSON.stringify(failures[0])).toContain('expected a name, got nil');
  expect(await store.totals.failedJobsByCategory()).toContainEqual({ name: 'disk_full', count: 1 });
  expect(await store.totals.incidentsByCause()).toContainEqual({ name: 'infrastructure', count: 1 });
  expect(await store.knownIssues.all()).toMatchObject([{ issueUrl: 'https://example.com/issues/88' }]);
  expect(await store.problems.all()).toMatchObject([{ message: 'Issue #9 was deleted.' }]);
  const categories = await store.clusters.top(['category'], { since: 0 }, 'jobs', 9);
  expect(categories.map(({ title }) => title).sort()).toEqual(['disk_full', 'rspec_failure']);
  // The reminder that was waiting is still due.
  expect((await store.queue.claim({ by: WEDNESDAY, kinds: TASK_KINDS })).task).toMatchObject({ iid: 2 });
}

/** The rows of `fresh_hits` have moved to `cluster_hits`, and count in `cluster_days`. */
function fileFreshHits(rows) {
  const key = ['kind', 'day', 'cluster_id', 'project_id', 'branch'];
  for (const hit of rows.fresh_hits ?? []) {
    rows.cluster_hits.push(hit);
    const day = rows.cluster_days.find((each) => key.every((column) => each[column] === hit[column]));
    if (day) for (const column of IMPACT_COLUMNS) day[column] += hit[column];
    else rows.cluster_days.push(Object.fromEntries([...key, ...IMPACT_COLUMNS].map((column) => [column, hit[column]])));
  }
  for (const table of [rows.cluster_hits, rows.cluster_days])
    table.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  delete rows.fresh_hits;
}

describe.each(readdirSync(FIXTURES))('the kept database %s', (name) => {
  const unpacked = () => ({
    RCA_DATA_DIR: folderWith({ 'rca-bot.sqlite': gunzipSync(readFileSync(path.join(FIXTURES, name))) }),
  });

  it('opens with every row that it had', async () => {
    const env = unpacked();
    const before = await rowsOf(env);
    expect(Object.keys(before).filter((table) => before[table].length === 0 && !MAY_BE_EMPTY.includes(table))).toEqual(
      [],
    );
    await storeAt(env);
    fileFreshHits(before);

    // A negative pipeline id stood for a branch, which now has a table of its own.
    const pipelines = before.incident_pipelines.filter((row) => row.pipeline_id > 0);
    const branches = before.incident_pipelines
      .filter((row) => row.pipeline_id < 0)
      .map(({ pipeline_id, ...row }) => ({ ...row, branch: 'main' }));
    // test/scenarios/upgrade-with-breaks.test.ts checks the rows of these two, which have moved to other tables.
    const { branch_breaks, incident_findings, red_spans = null, ...rest } = before;
    const moved = { incident_branches: branches, ...rest, incident_pipelines: pipelines };
    // A span that has no end no longer ends after a week.
    if (red_spans) moved.red_spans = red_spans.map(({ ends_at, ...span }) => span);
    expect(await rowsOf(env, Object.keys(moved))).toMatchObject(moved);
    await expectTheStoredHistory(env);
  });

  it.skipIf(!POSTGRES)('moves into PostgreSQL whole, and not a second time', async () => {
    const source = unpacked();
    const env = { ...source, DATABASE_URL: await newPostgresDatabase() };
    const move = () => runCli(['move-to-postgres'], { env });
    expect(await move()).toMatchObject({ code: 0, stdout: expect.stringContaining('pipelines: 3 rows') });
    expect(await move()).toMatchObject({ code: 2, stderr: expect.stringContaining('already has rows') });

    const rows = await rowsOf(source);
    expect(await rowsOf(env, Object.keys(rows))).toEqual(rows);
    await expectTheStoredHistory(env);
  });
});
