// Ingests one pipeline whose test report holds many cases, in a process of its own, and prints the peak memory.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export function testCases(cases, failing) {
  return Array.from({ length: cases }, (_, index) => ({
    classname: `spec.models.model_${index % 5000}_spec`,
    name: `Model when it is given the input number ${index} does what it should`,
    file: `./spec/models/model_${index % 5000}_spec.rb`,
    execution_time: 0.25,
    ...(index < failing
      ? {
          status: 'failed',
          system_output: `expected ${index}, got nil\n${'  # ./spec/support/helper.rb:12:in call\n'.repeat(10)}`,
        }
      : { status: 'success', system_output: null }),
  }));
}

export async function peakMemoryFor(cases, failing) {
  const { Stage } = await import('../../dist/demo/stage.js');
  const stage = await Stage.create(Date.now());
  const tests = testCases(cases, failing);
  stage.gitlab.pipelines.run(stage.project, [{ name: 'rspec', tests, log: 'ERROR: Job failed: exit code 1' }]);
  const dataDir = mkdtempSync(path.join(tmpdir(), 'rca-bench-'));
  try {
    const [result] = await once(
      fork(fileURLToPath(import.meta.url), { env: { ...stage.env, RCA_DATA_DIR: dataDir } }),
      'message',
    );
    if (result.stored !== failing) throw new Error(`Stored ${result.stored} failures of ${failing}.`);
    return result.megabytes;
  } finally {
    await stage.close();
    rmSync(dataDir, { recursive: true });
  }
}

if (process.send) {
  const { withApp, drain } = await import('../../dist/cli/with-app.js');
  const { queueBackfill } = await import('../../dist/features/sweep/backfill.js');
  await withApp({}, async (app) => {
    await queueBackfill(app.context, 0);
    await drain(app, ['ingest']);
    const megabytes = process.resourceUsage().maxRSS / 1024;
    let stored = 0;
    for await (const chunk of app.context.store.failures.since(0)) stored += chunk.length;
    process.send({ megabytes, stored }, () => process.disconnect());
  });
}
