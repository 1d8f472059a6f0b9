import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import * as suite from '../../src/demo/sample-suite.js';
import { readMarker, withMarker, withoutMarker } from '../../src/markdown/marker.js';
import { HOUR } from '../../src/model/time.js';
import { incidentsOn, paragraphsOf } from '../support/busy-branch.js';
import { folderWith } from '../support/files.js';
import { emptyStage, startBot } from '../support/stage.js';
import { breakBeforeUpgrade, SETTINGS } from '../support/upgrade-history.js';

const written = JSON.parse(gunzipSync(readFileSync(packageFile('test/fixtures/open-incident-0.1.0.json.gz'))));

it.each([
  ['its database', true],
  ['no database', false],
])('an incident that the first release opened carries on with %s, and no note is repeated', async (_, withDatabase) => {
  const stage = await emptyStage();
  const { tracker, repositories, pipelines } = stage.gitlab;
  const culprit = breakBeforeUpgrade(stage, suite);
  // Only the simulator's port differs.
  const moved = (body) => {
    const { kind, data } = readMarker(body);
    const here = (text) => text.replaceAll(written.url, stage.gitlab.url);
    return withMarker(kind, JSON.parse(here(JSON.stringify(data))), here(withoutMarker(body)));
  };
  const incident = tracker.open(stage.tracker, stage.bot, {
    type: 'incident',
    title: written.title,
    labels: written.labels,
    description: moved(written.description),
  });
  for (const body of written.notes) tracker.comment(incident, stage.bot, moved(body), { in: incident.discussions[0] });
  stage.clock.now += 5 * HOUR;
  const env = withDatabase
    ? { RCA_DATA_DIR: folderWith({ 'rca-bot.sqlite': Buffer.from(written.database, 'base64') }) }
    : {};

  await startBot(stage, SETTINGS, env);
  pipelines.run(stage.project, [suite.specJob({ failing: suite.SUBJECTS[0] })]);
  await stage.settle();
  expect([incidentsOn(stage).length, stage.said(incident).length]).toEqual([1, written.notes.length]);
  expect(paragraphsOf(stage, incident)[0]).toMatch(/fails on `main`.*Most likely \[`acme\/app!1`\] "Rework user"/);

  repositories.revert(culprit);
  pipelines.run(stage.project, [suite.specJob()]);
  await stage.settle();
  expect(stage.said(incident).slice(written.notes.length)).toEqual([expect.stringContaining('Fixed by the revert')]);
  const spans = await stage.running.app.context.store.breaks.redSpans({ since: 0 });
  expect(spans.map(({ from, until }) => until - from)).toEqual([5 * HOUR]);
});
