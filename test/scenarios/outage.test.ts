import { expect, it } from 'vitest';
import { BUILD } from '../../src/demo/sample-suite.js';
import { ensureHooks } from '../../src/features/setup/setup.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { busyBranch, incidentsOn, NO_RUNNER, OPEN, paragraphsOf, specs, USER } from '../support/busy-branch.js';
import { throughServeAndSweep } from '../support/modes.js';
import { discussionOf, mentionsIn, repliesOn, threadOf } from '../support/stage.js';

const retries = (stage) => stage.gitlab.requests.filter(({ path }) => path.endsWith('/retry')).length;

throughServeAndSweep('a runner outage', (start) => {
  async function outage(count, settings = {}) {
    const stage = await start(
      { ...OPEN, openIncidents: { enabled: true, groups: true }, ...settings },
      { RCA_WATCH: 'acme' },
    );
    const projects = Array.from({ length: count }, (_, index) => stage.gitlab.addProject(`acme/service-${index}`));
    const branches = projects.map((project) => busyBranch(stage, project));
    await ensureHooks(
      stage.running.app.context,
      `${stage.running.server.url}/webhook`,
      stage.env.GITLAB_WEBHOOK_SECRET,
    );
    const fail = (project) => stage.gitlab.pipelines.run(project, [NO_RUNNER]);
    fail(projects[0]);
    await stage.settle();
    for (const project of projects.slice(1)) fail(project);
    await stage.settle();
    return { stage, projects, branches };
  }

  it('in 20 projects is one incident that lists them, with one set of reminders', async () => {
    const { stage, projects, branches } = await outage(20);
    await stage.advance(4 * HOUR);

    const [incident, ...others] = incidentsOn(stage);
    expect(others).toEqual([]);
    expect(incident.title).toContain('20 projects');
    expect(paragraphsOf(stage, incident)[0]).toContain('**An outage is failing 20 projects**');
    for (const { path } of projects)
      expect([incident.description.includes(`[${path}]`), threadOf(stage, incident).includes(`\`${path}\``)]).toEqual([
        true,
        true,
      ]);
    expect(repliesOn(stage, incident).flatMap(mentionsIn)).toEqual(['@oncall']);

    branches[0].land(USER);
    await branches[0].ran([specs(USER), NO_RUNNER]);
    expect(incidentsOn(stage)).toHaveLength(2);
  });

  it('is retried once there is a sign that it is over, and nothing is labelled or resolved while it is red', async () => {
    const { stage, branches } = await outage(3, { automation: { retry: true, label: true, close: true } });
    await stage.advance(HOUR / 2);
    const [incident] = incidentsOn(stage);
    const state = () => ({
      retries: retries(stage),
      labels: incident.labels.length,
      resolved: discussionOf(incident).resolved,
      closed: Boolean(incident.closed),
    });
    expect(state()).toEqual({ retries: 0, labels: 1, resolved: false, closed: false });

    await branches[1].ran([BUILD]);
    expect(state()).toEqual({ retries: 2, labels: 1, resolved: false, closed: false });

    const running = stage.gitlab.world.pipelines
      .flatMap(({ jobs }) => jobs)
      .filter(({ status }) => status === 'running');
    for (const job of running) stage.gitlab.pipelines.update(job, { status: 'success' });
    await stage.advance(MINUTE);
    expect(state()).toEqual({ retries: 2, labels: 2, resolved: true, closed: true });
  });

  it('is not retried where that would deploy an older commit', async () => {
    const { stage, projects, branches } = await outage(3, { automation: { retry: true } });
    const ship = { name: 'ship', stage: 'last' };
    branches[2].run([NO_RUNNER, { ...ship, status: 'skipped' }]);
    branches[2].push();
    branches[2].run([{ ...ship, status: 'success' }]);
    await branches[1].ran([BUILD]);

    const retried = stage.gitlab.world.pipelines.filter(({ jobs }) => jobs.some((job) => job.retried));
    expect(retried.map(({ project }) => project.path)).toEqual([projects[0].path]);
    expect(repliesOn(stage, incidentsOn(stage)[0])).toEqual([
      expect.stringMatching(/I retried 1 job.*I did not retry.*`ship`/s),
    ]);
  });

  it("in one project alone is retried after a moment's wait for the others", async () => {
    const { stage } = await outage(1, { automation: { retry: true } });
    expect(retries(stage)).toBe(0);

    await stage.advance(2 * MINUTE);
    expect(retries(stage)).toBe(1);
  });
});
