import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { FAILING_SPEC } from '../../dist/demo/sample-logs.js';
import { testCases } from '../history/large-report.js';
import { here, report, until, withSite } from './site.js';

const SLOWEST_MS = 500;

function junit(tests) {
  const cases = tests.map(
    ({ classname, name, file, system_output: output }) =>
      `<testcase classname="${classname}" name="${name}" file="${file}">${output ? `<failure>${output}</failure>` : ''}</testcase>`,
  );
  return gzipSync(`<testsuite>${cases.join('\n')}</testsuite>`);
}

const JOBS = {
  'a test report, 1% failing': (cases) => ({ tests: testCases(cases, cases / 100) }),
  'a test report, 10% failing': (cases) => ({ tests: testCases(cases, cases / 10) }),
  'a JUnit file, 1% failing': (cases) => ({ junit: junit(testCases(cases, cases / 100)) }),
};

/** Webhooks keep coming while one pipeline is ingested, added to its branch's timeline and given its thread. */
export async function testReports({ cases: size }) {
  const check = async (what, fields) => {
    const slowest = await withSite((site) => measure(site, fields));
    report(`The slowest webhook, with ${what}`, `${slowest} ms`, `${SLOWEST_MS} ms`, slowest <= SLOWEST_MS);
  };
  for (const cases of [size, size * 10]) {
    for (const [what, fields] of Object.entries(JOBS))
      await check(`${cases.toLocaleString('en')} cases in ${what}`, fields(cases));
  }
  await check('a JUnit file nested 5 million deep', { junit: gzipSync('<a>'.repeat(5e6)) });
}

async function measure(site, fields) {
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
    await site.thread(site.breakMain([{ name: 'rspec', log: FAILING_SPEC, ...fields }]));
    await site.idle();
    if ((await site.metric('rca_failed_jobs')) !== 2) throw new Error('The pipeline was not ingested.');
  } finally {
    sending.child.kill('SIGTERM');
  }
  return Number((await sending).stdout);
}
