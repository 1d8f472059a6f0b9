// Usage: node test/store/make-upgrade-fixture.js RELEASE     RELEASE is a built checkout of the first release.
// Keeps what it wrote to GitLab and to its database for one open incident.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import Libsql from 'libsql';
import { breakBeforeUpgrade, SETTINGS } from '../support/upgrade-history.js';

const released = (file) => import(pathToFileURL(path.resolve(process.argv[2], 'dist', file)));
const { Stage } = await released('demo/stage.js');
const { configSchema } = await released('config/schema.js');

const dataDir = mkdtempSync(path.join(tmpdir(), 'rca-fixture-'));
const stage = await Stage.create(Date.parse('2026-12-15T09:00:00Z'));
breakBeforeUpgrade(stage, await released('demo/sample-suite.js'));
await stage.startBot({ config: configSchema.parse(SETTINGS), env: { RCA_DATA_DIR: dataDir } });
await stage.advance(4 * 3_600_000);
await stage.close();

new Libsql(path.join(dataDir, 'rca-bot.sqlite')).exec(`vacuum into '${dataDir}/copy'`);
const [{ title, description, labels, discussions }] = stage.tracker.issues;
const notes = discussions[0].notes.map(({ body }) => body);
const written = {
  url: stage.gitlab.url,
  title,
  description,
  labels,
  notes,
  database: readFileSync(`${dataDir}/copy`).toString('base64'),
};
writeFileSync(new URL('../fixtures/open-incident-0.1.0.json.gz', import.meta.url), gzipSync(JSON.stringify(written)), {
  flag: 'wx',
});
rmSync(dataDir, { recursive: true });
