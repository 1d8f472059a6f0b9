// Usage: node test/store/make-fixture.js     Keeps a database of today's format, with rows in every table.
// Run it once for a release that adds a migration, and never replace an earlier release's file.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { sql } from 'kysely';
import { packageFile } from '../../dist/config/package-files.js';
import { FAILING_SPEC, FULL_DISK } from '../../dist/demo/sample-logs.js';
import { Stage } from '../../dist/demo/stage.js';
import { openDatabase } from '../../dist/store/database.js';

const dataDir = mkdtempSync(path.join(tmpdir(), 'rca-fixture-'));
const stage = await Stage.create(Date.parse('2026-12-15T09:00:00Z'));
const { pipelines, tracker } = stage.gitlab;
const test = { classname: 'User', name: 'has a name', file: './spec/models/user_spec.rb', execution_time: 1.5 };

await stage.startBot({ env: { RCA_DATA_DIR: dataDir } });
const { store } = stage.running.app.context;
await store.knownIssues.save({ id: 'disk', rule: 'category = "disk_full"', issueUrl: 'https://example.com/issues/88' });
pipelines.run(stage.project, [{ name: 'rspec', status: 'success', tests: [{ ...test, status: 'success' }] }]);
await stage.advance(60_000);
const tests = [{ ...test, status: 'failed', system_output: 'expected a name, got nil' }];
stage.openIncident(pipelines.run(stage.project, [{ name: 'rspec', log: FAILING_SPEC, tests }]));
await stage.advance(60_000);
const db = await openDatabase({ dataDir });
const labelled = stage.openIncident(pipelines.run(stage.project, [{ name: 'build', log: FULL_DISK }]));
await stage.settle();
tracker.label(labelled, stage.oncall, 'master_broken::rca::infrastructure');
await stage.sweep();
await store.problems.note('incident', '1:9', 'Issue #9 was deleted.');
await stage.close();

const copy = path.join(dataDir, 'copy');
await sql`vacuum into ${copy}`.execute(db);
await db.destroy();

const format = readdirSync(packageFile('src/store/migrations'))
  .findLast((name) => /^\d/.test(name))
  .slice(0, 4);
const file = packageFile(`test/fixtures/databases/${format}.sqlite.gz`);
mkdirSync(path.dirname(file), { recursive: true });
writeFileSync(file, gzipSync(readFileSync(copy)), { flag: 'wx' });
rmSync(dataDir, { recursive: true });
console.log(`Wrote ${file}`);
