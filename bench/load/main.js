// Usage: npm run bench:load -- [--long] [--incidents N] [--cases N] [--jobs N] [PART...]     With TEST_DATABASE_URL, the bot runs on PostgreSQL.
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { failingJobs } from './failing-jobs.js';
import { firstWord } from './first-word.js';
import { idleSweep } from './idle-sweep.js';
import { memory } from './memory.js';
import { restarts } from './restarts.js';
import { POSTGRES } from './site.js';
import { testReports } from './test-reports.js';
import { threads } from './threads.js';
import { webhooks } from './webhooks.js';

const PARTS = {
  webhooks,
  reports: testReports,
  jobs: failingJobs,
  threads,
  'first-word': firstWord,
  sweep: idleSweep,
  restarts,
  memory,
};
const { values, positionals } = parseArgs({
  options: {
    long: { type: 'boolean' },
    incidents: { type: 'string', default: '10000' },
    cases: { type: 'string', default: '20000' },
    jobs: { type: 'string', default: '100' },
  },
  allowPositionals: true,
});
const [incidents, cases, jobs] = [values.incidents, values.cases, values.jobs].map(Number);
if (!(incidents >= 200 && cases >= 100 && jobs >= 1) || positionals.some((name) => !Object.hasOwn(PARTS, name))) {
  console.error(
    `usage: npm run bench:load -- [--long] [--incidents 200_OR_MORE] [--cases 100_OR_MORE] [--jobs N] [${Object.keys(PARTS).join('|')}]...`,
  );
  process.exit(2);
}

const machine = `${availableParallelism()} x ${cpus()[0].model}, Node ${process.versions.node}`;
console.log(`Load against the simulator, on ${POSTGRES ? 'PostgreSQL' : 'SQLite'} (${machine})`);
// Whether memory stays flat shows only after many minutes.
const usual = Object.keys(PARTS).filter((name) => values.long || name !== 'memory');
for (const name of positionals.length > 0 ? positionals : usual)
  await PARTS[name]({ incidents, cases, jobs, rounds: values.long ? 3 : 1 });
