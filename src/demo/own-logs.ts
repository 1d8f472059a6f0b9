import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { MINUTE } from '../model/time.js';
import type { Narrator } from './narrator.js';
import type { Stage } from './stage.js';

/** Makes a failed job and an incident of each file, and shows the thread that it gets. */
export async function showOwnLogs(stage: Stage, files: string[], narrate: Narrator): Promise<void> {
  const { repositories, pipelines } = stage.gitlab;
  let withOneThread = 0;
  for (const file of files) {
    const name = path.basename(file).replace(/(?:\.(?:log|txt|trace))?(?:\.gz)?$/i, '');
    // A past in which the job passed and no change stands out, so that the thread rests on the log alone.
    repositories.push(stage.project, 'Start', []);
    pipelines.run(stage.project, [{ name, status: 'success' }]);
    for (const title of ['One change', 'Another']) repositories.push(stage.project, title, []);
    const pipeline = pipelines.run(stage.project, [{ name, log: await readFile(file) }]);
    const incident = stage.openIncident(pipeline);
    // Simulated time, so that the limit on notes per minute keeps nobody waiting.
    await stage.advance(MINUTE / 10);
    if (incident.discussions.length === 1) withOneThread++;
    narrate(`Incident #${incident.iid}, from ${file}:`, stage.said(incident)[0]);

    stage.gitlab.tracker.close(incident, stage.automation);
    await stage.settle();
    for (const job of pipeline.jobs) job.log = '';
  }
  narrate(`${files.length} logs became incidents, ${withOneThread} of them with one thread.`);
}
