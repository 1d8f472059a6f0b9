import { FAILING_SPEC, FULL_DISK } from '../../dist/demo/sample-logs.js';
import { median, report, seconds, withSite } from './site.js';

const BACKLOG = 300;
const jobs = (count) =>
  Array.from({ length: count }, (_, index) => ({ name: `job-${index}`, log: index % 2 ? FAILING_SPEC : FULL_DISK }));

export function threads() {
  return withSite(async (site) => {
    const { gitlab, project } = site.stage;
    gitlab.latencyMs = 50;
    const times = [];
    for (let round = 0; round < 5; round++) {
      const incident = site.breakMain(jobs(20));
      times.push(await site.thread(incident));
      site.mend([incident]);
      await site.idle();
    }
    const figure = `median ${seconds(median(times))}, the first after a start ${seconds(times[0])}`;
    report('Thread for 20 failed jobs, GitLab at 50 ms', figure, '2 s', Math.max(...times) < 2000);

    const downloads = gitlab.requests.filter(({ path }) => path.endsWith('/trace')).length;
    report('Downloads of each log, for thread and history', downloads / 100, '1', downloads === 100);

    for (let count = 0; count < BACKLOG; count++) gitlab.pipelines.run(project, jobs(5));
    await gitlab.webhooks.delivered();
    const time = await site.thread(site.breakMain(jobs(20)));
    const waiting = await site.metric('rca_queue_depth{kind="ingest"}');
    const passed = `${seconds(time)}, with ${waiting} still waiting`;
    report(`The same behind ${BACKLOG} pipelines to ingest`, passed, 'ahead of them', waiting > BACKLOG / 2);
  });
}
