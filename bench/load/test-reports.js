import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { FAILING_SPEC } from '../../dist/demo/sample-logs.js';
import { testCases } from '../history/large-report.js';
import { here, report, until, withSite } from './site.js';

const CASES = 200_000;

function junit(tests) {
  const cases = tests.map(
    ({ classname, name, file, system_output: output }) =>
      `<testcase classname="${classname}" name="${name}" file="${file}">${output ? `<failure>${output}</failure>` : ''}</testcase>`,
  );
  return gzipSync(`<testsuite>${cases.join('\n')}</testsuite>`);
}

const JOBS = {
  'a test report of 200,000 cases, 2,000 failing': () => ({ tests: testCases(CASES, 2000) }),
  'a test report of 200,000 cases, 20,000 failing': () => ({ tests: testCases(CASES, 20_000) }),
  'a JUnit file of 200,000 cases, 2,000 failing': () => ({ junit: junit(testCases(CASES, 2000)) }),
  'a JUnit file nested 5 million deep': () => ({ junit: gzipSync('<a>'.repeat(5e6)) }),
};

/** Webhooks keep coming while one pipeline is ingested, added to its branch's timeline and given its thread. */
export async function testReports() {
  const folder = mkdtempSync(path.join(tmpdir(), 'rca-stalls-'));
  const STALLS_FILE = path.join(folder, 'stalls');
  const variables = { STALLS_FILE, NODE_OPTIONS: `--import ${new URL('stall-probe.js', import.meta.url)}` };
  try {
    for (const [what, fields] of Object.entries(JOBS)) {
      const slowest = await withSite((site) => measure(site, fields(), STALLS_FILE), { variables });
      const held = Math.max(5, ...readFileSync(STALLS_FILE, 'utf8').split('\n').map(Number));
      report(`Longest hold of the event loop, with ${what}`, `${held} ms of CPU`, 'under 100 ms', held < 100);
      report('The slowest webhook meanwhile', `${slowest} ms`, 'under 100 ms', slowest < 100);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function measure(site, fields, stallsFile) {
  const { stage } = site;
  const first = site.breakMain();
  await site.thread(first);
  site.mend([first]);
  await site.idle();

  // About an issue that is none of the bot's, so that the queue can run dry.
  const target = { url: site.bot.url, token: stage.env.GITLAB_WEBHOOK_SECRET, projectId: stage.project.id };
  const plan = JSON.stringify({ ...target, iid: 1 });
  const answered = await site.metric('rca_webhooks_total');
  const sending = promisify(execFile)(process.execPath, [here('send-evenly.js'), plan]);
  try {
    await until(async () => (await site.metric('rca_webhooks_total')) > answered || (await sleep(200)));
    writeFileSync(stallsFile, '');
    await site.thread(site.breakMain([{ name: 'rspec', log: FAILING_SPEC, ...fields }]));
    await site.idle();
    if ((await site.metric('rca_failed_jobs')) !== 2) throw new Error('The pipeline was not ingested.');
  } finally {
    sending.child.kill('SIGTERM');
  }
  return Number((await sending).stdout);
}
