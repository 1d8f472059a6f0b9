import { report, seconds, until, withSite } from './site.js';

/** Each signal finds a task waiting for a GitLab that does not answer. */
export function restarts() {
  return withSite(async (site) => {
    async function stuckIncident() {
      const hang = { path: /\/issues\/\d+$/, status: 'hang', times: 1 };
      site.stage.gitlab.faults.push(hang);
      const incident = site.breakMain();
      await until(() => hang.times === 0);
      return incident;
    }

    const incident = await stuckIncident();
    const killedAt = performance.now();
    await site.bot.stop('SIGKILL');
    await site.start();
    await site.thread(incident);
    const resumed = performance.now() - killedAt;
    report('From kill -9 to the thread', seconds(resumed), '15 s', resumed < 15_000);

    await stuckIncident();
    const signalledAt = performance.now();
    const [[code]] = await site.bot.stop('SIGTERM');
    const stopped = performance.now() - signalledAt;
    report('From SIGTERM to exit', `${seconds(stopped)}, code ${code}`, '10 s', stopped < 10_000 && code === 0);
  });
}
