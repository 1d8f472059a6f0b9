import path from 'node:path';
import Libsql from 'libsql';
import { parseHTML } from 'linkedom';
import { expect, it } from 'vitest';
import { chatServer, incidentsOn } from '../support/busy-branch.js';
import { liveBusyHistory } from '../support/busy-history.js';
import { explained, summaryOfThisWeek } from '../support/every-view.js';
import { markerOf, runningStage, scratchDir } from '../support/stage.js';

const SEEDS = Array.from({ length: Number(process.env.SAME_BREAKS_SEEDS ?? 20) }, (_, index) => index + 1);
const PASSWORD = 'correct horse battery staple';

const sorted = (ids) => [...new Set(ids)].sort();

async function onDashboard(stage) {
  const headers = { authorization: `Basic ${btoa(`any:${PASSWORD}`)}` };
  const { document } = parseHTML(await (await fetch(`${stage.running.server.url}/breaks`, { headers })).text());
  return [...document.querySelectorAll('tr[data-break]')].map((row) => row.getAttribute('data-break'));
}

it.each(SEEDS)('every view of a busy branch has the same breaks, by id: seed %i', async (seed) => {
  const [dataDir, chat] = [scratchDir(), await chatServer()];
  const stage = await runningStage(
    { openIncidents: { enabled: true }, reminders: { afterHours: [] } },
    { RCA_DATA_DIR: dataDir, RCA_DASHBOARD_PASSWORD: PASSWORD, RCA_CHAT_WEBHOOK_URL: chat.url },
  );
  await liveBusyHistory(stage, stage.project, seed);

  const rows = new Libsql(path.join(dataDir, 'rca-bot.sqlite')).prepare('select * from breaks').all();
  const inSql = sorted(rows.map(({ id }) => id));
  expect(sorted(await onDashboard(stage))).toEqual(inSql);

  const fromExplain = [];
  for (const pipelineId of new Set(rows.map(({ pipeline_id }) => pipeline_id)))
    fromExplain.push(...(await explained(stage, `${stage.project.url}/-/pipelines/${pipelineId}`)).breaks);
  expect(sorted(fromExplain.map(({ id }) => id))).toEqual(inSql);

  const inThreads = incidentsOn(stage).flatMap((incident) => markerOf(incident).breaks);
  expect(sorted(inThreads.map(({ id }) => id))).toEqual(
    sorted(rows.filter((row) => row.incident_iid).map(({ id }) => id)),
  );
  for (const { id, symptoms, fixedBy } of inThreads)
    expect(rows.find((row) => row.id === id)).toMatchObject({
      test_id: symptoms[0].test,
      fixed_by: fixedBy?.kind ?? null,
    });

  // Chat has no ids. What it calls broken must be the leading failure of a break of that incident.
  for (const { text } of chat.messages.filter((message) => message.text.includes('is broken'))) {
    const iid = Number(/Incident #(\d+)/.exec(text)[1]);
    const names = rows.filter((row) => row.incident_iid === iid).map((row) => row.test_id ?? row.job);
    expect(names.filter((name) => text.includes(name))).not.toEqual([]);
  }
  if (inThreads.length > 0) expect(await summaryOfThisWeek(stage)).toContain(`**${inSql.length} break`);
});
