import { setTimeout as sleep } from 'node:timers/promises';
import { FAILING_SPEC, FULL_DISK } from '../../dist/demo/sample-logs.js';
import { report, until, withSite } from './site.js';

const MOST_TIMES = 6;
/** Numbers are masked in a failure's reason, so the jobs differ by a word. */
const wordFor = (index) => [...String(index)].map((digit) => 'ghijklmnop'[digit]).join('');

const KINDS = {
  'with two errors between them': (index) => ({ log: index % 2 ? FAILING_SPEC : FULL_DISK }),
  'each with a failing test of its own': (index) => {
    const name = `test_${wordFor(index)}`;
    const error = `KeyError: '${wordFor(index)}'`;
    return {
      log: `FAILED tests/${name}.py::${name} - ${error}\n=== 1 failed in 0.1s ===\nERROR: Job failed: exit code 1\n`,
      tests: [{ classname: `tests.${name}`, name, file: `tests/${name}.py`, status: 'failed', system_output: error }],
    };
  },
};

/** The CPU time of `serve`, from its start until one red pipeline has its thread and is in the history. */
export async function failingJobs({ jobs }) {
  for (const [what, fields] of Object.entries(KINDS)) {
    const few = await withSite((site) => measure(site, jobs, fields));
    const many = await withSite((site) => measure(site, jobs * 10, fields));
    const times = many.cpu / few.cpu;
    const figure = `${times.toFixed(1)} times, ${many.cpu.toFixed(1)} s against ${few.cpu.toFixed(1)} s`;
    report(
      `CPU for ${jobs * 10} failing jobs against ${jobs}, ${what}`,
      figure,
      `${MOST_TIMES} times`,
      times <= MOST_TIMES,
    );
    report('Leases that expired meanwhile', many.expired, '0', many.expired === 0);
  }
}

async function measure(site, count, fields) {
  const { pipelines } = site.stage.gitlab;
  const names = Array.from({ length: count }, (_, index) => `job-${wordFor(index)}`);
  pipelines.run(
    site.stage.project,
    names.map((name) => ({ name, status: 'success' })),
  );
  await site.idle();

  const expired = new Set();
  const incident = site.breakMain(names.map((name, index) => ({ name, ...fields(index) })));
  // The database is asked directly, since the metrics wait for a busy task thread.
  await site.withDatabase(async (db) => {
    await until(async () => {
      const due = await db.selectFrom('tasks').selectAll().where('run_at', '<=', Date.now()).execute();
      for (const task of due) if (task.lease_id && task.leased_until < Date.now()) expired.add(task.lease_id);
      return (due.length === 0 && incident.discussions.length > 0 && !site.stage.gitlab.webhooks.busy) || sleep(100);
    }, 600);
  });
  if ((await site.metric('rca_failed_jobs')) !== count) throw new Error('The pipeline was not ingested.');
  return { cpu: await site.metric('process_cpu_seconds_total'), expired: expired.size };
}
