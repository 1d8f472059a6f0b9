// Usage: node test/store/make-associations-fixture.js RELEASE NAME     RELEASE is a built checkout of a released commit.
// Keeps its database and its issues, after it has filed cluster issues and a person has labelled an incident.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import Libsql from 'libsql';
import { failBeforeUpgrade, SETTINGS, UNIT_TESTS } from '../support/linked-history.js';

const [release, name] = process.argv.slice(2);
const released = (file) => import(pathToFileURL(path.resolve(release, 'dist', file)));
const { Stage } = await released('demo/stage.js');
const { configSchema } = await released('config/schema.js');

const dataDir = mkdtempSync(path.join(tmpdir(), 'rca-fixture-'));
const stage = await Stage.create(Date.parse('2026-12-15T09:00:00Z'));
failBeforeUpgrade(stage);
const incident = stage.openIncident(stage.gitlab.pipelines.run(stage.project, [UNIT_TESTS]));
await stage.startBot({ config: configSchema.parse(SETTINGS), env: { RCA_DATA_DIR: dataDir } });
await stage.sweep();
stage.gitlab.tracker.label(incident, stage.oncall, 'master_broken::rca::caching');
stage.gitlab.tracker.close(incident, stage.oncall);
await stage.advance(3_600_000);
await stage.sweep();
await stage.close();

new Libsql(path.join(dataDir, 'rca-bot.sqlite')).exec(`vacuum into '${dataDir}/copy'`);
const written = {
  filed: stage.tracker.issues.slice(1).map(({ title, description, labels }) => ({ title, description, labels })),
  database: readFileSync(`${dataDir}/copy`).toString('base64'),
};
writeFileSync(
  new URL(`../fixtures/clusters/associations-${name}.json.gz`, import.meta.url),
  gzipSync(JSON.stringify(written)),
);
rmSync(dataDir, { recursive: true });
