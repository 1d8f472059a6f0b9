import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { NO_RUNNER, tell } from '../support/busy-branch.js';
import { emptyStage, NO_HISTORY, repliesOn, startBot } from '../support/stage.js';

const AUTOMATIC = { automation: { retry: true } };
/** Its name does not give it away. */
const SHIP = { name: 'ship', stage: 'last', status: 'skipped', environment: 'production' };
const TERRAFORM = { ...NO_RUNNER, name: 'terraform apply' };
const DEVELOPER = 30;
const MAINTAINER = 40;

const retries = (stage) => stage.gitlab.requests.filter(({ path }) => path.endsWith('/retry')).length;
const replies = (stage, incident) => repliesOn(stage, incident).map((reply) => reply.replace(/\(http[^)]+\)/g, ''));
const waiting = (stage) =>
  stage.gitlab.world.pipelines.flatMap(({ jobs }) =>
    jobs.filter(({ status }) => status === 'created').map(({ name }) => name),
  );

const plain =
  (...jobs) =>
  ({ gitlab, project }) =>
    gitlab.pipelines.run(project, jobs);

/** The job fails in a pipeline below, and the deployment waits behind its trigger job. */
const below =
  (path) =>
  ({ gitlab, project }) => {
    const parent = gitlab.pipelines.run(project, []);
    const target = path === project.path ? project : gitlab.addProject(path);
    gitlab.pipelines.trigger(parent, { name: 'tests' }, gitlab.pipelines.run(target, [NO_RUNNER]));
    const [ship] = gitlab.pipelines.run(project, [SHIP]).jobs;
    gitlab.world.pipelines.pop();
    parent.jobs.push(Object.assign(ship, { pipeline: parent }));
    return parent;
  };

async function failure(run, { settings = {}, superseded = false, arrange = (_stage) => {} } = {}) {
  const stage = await emptyStage();
  const { repositories, pipelines } = stage.gitlab;
  repositories.push(stage.project, 'One', ['a.rb']);
  const pipeline = run(stage);
  if (superseded) {
    repositories.push(stage.project, 'Two', ['b.rb']);
    pipelines.run(stage.project, [{ ...SHIP, status: 'success' }]);
  }
  arrange(stage);
  await startBot(stage, { ...NO_HISTORY, ...settings }, { RCA_WATCH: 'acme' });
  const incident = stage.openIncident(pipeline, { description: pipeline.url });
  await stage.advance(3 * MINUTE);
  return { stage, incident };
}

describe('automation.retry', () => {
  const PLACES = [
    ['its pipeline', plain(NO_RUNNER, SHIP)],
    ['the parent pipeline', below('acme/app')],
    ['the upstream project', below('acme/tests')],
  ];

  it.each(PLACES)('does not revive the deployment of an older commit in %s, and says so once', async (_, run) => {
    const { stage, incident } = await failure(run, { settings: AUTOMATIC, superseded: true });
    await startBot(stage, { ...NO_HISTORY, ...AUTOMATIC }, { RCA_WATCH: 'acme' });
    await stage.advance(HOUR);

    expect(retries(stage)).toBe(0);
    expect(replies(stage, incident)).toEqual([
      expect.stringContaining('I did not retry [`build`]: that could also start [`ship`], and deploy an older commit'),
    ]);
  });

  it.each(PLACES)('retries for the newest commit, and names what waits in %s', async (_, run) => {
    const { stage, incident } = await failure(run, { settings: AUTOMATIC });

    expect(waiting(stage)).toEqual(['ship']);
    expect(replies(stage, incident)).toEqual([
      expect.stringMatching(/I retried 1 job\. A pass can also start \[`ship`\]\.$/),
    ]);
  });

  it.each([
    { superseded: true, count: 0, reply: 'I did not retry [`terraform apply`]: that could deploy an older commit' },
    { superseded: false, count: 1, reply: 'I retried 1 job.' },
  ])('retries a last job with no environment only for the newest commit: %o', async ({ superseded, count, reply }) => {
    const { stage, incident } = await failure(plain(TERRAFORM), { settings: AUTOMATIC, superseded });

    expect(retries(stage)).toBe(count);
    expect(replies(stage, incident)).toEqual([expect.stringContaining(reply)]);
  });

  it('does not retry where the pipeline that triggered it cannot be found', async () => {
    const run = ({ gitlab, project }) => gitlab.pipelines.run(project, [NO_RUNNER], { source: 'pipeline' });
    const { stage, incident } = await failure(run, { settings: AUTOMATIC });

    expect(retries(stage)).toBe(0);
    expect(replies(stage, incident)).toEqual([expect.stringContaining('I cannot tell what else would start')]);
  });

  it('waits while GitLab fails to say what would start', async () => {
    const arrange = ({ gitlab }) => gitlab.faults.push({ path: /deployments/, status: 503 });
    const { stage, incident } = await failure(plain(NO_RUNNER), { settings: AUTOMATIC, arrange });
    expect({ retries: retries(stage), notes: stage.said(incident).length }).toEqual({ retries: 0, notes: 1 });

    stage.gitlab.faults.length = 0;
    await stage.advance(2 * MINUTE);
    expect(retries(stage)).toBe(1);
  });

  it('does not go on with a retry that was cut short, once the commit is no longer the newest', async () => {
    const fault = { method: 'POST', path: /retry$/, status: 502 };
    const { stage } = await failure(plain(NO_RUNNER, SHIP), {
      settings: AUTOMATIC,
      arrange: ({ gitlab }) => gitlab.faults.push(fault),
    });
    expect(retries(stage)).toBeGreaterThan(0);
    stage.gitlab.repositories.push(stage.project, 'Two', ['b.rb']);
    stage.gitlab.pipelines.run(stage.project, [{ ...SHIP, status: 'success' }]);
    await stage.settle();
    stage.gitlab.faults.length = 0;
    await stage.advance(HOUR);

    expect(waiting(stage)).toEqual([]);
  });
});

it('a retry whose reply comes after a newer commit is not denied', async () => {
  const fault = { method: 'POST', path: /notes$/, status: 502 };
  const arrange = ({ gitlab }) => gitlab.faults.push(fault);
  const { stage, incident } = await failure(plain(NO_RUNNER, SHIP), { settings: AUTOMATIC, arrange });
  stage.gitlab.repositories.push(stage.project, 'Two', ['b.rb']);
  stage.gitlab.pipelines.run(stage.project, [{ ...SHIP, status: 'success' }]);
  await stage.settle();
  stage.gitlab.faults.length = 0;
  await stage.advance(HOUR);

  expect(replies(stage, incident)).toEqual([expect.stringMatching(/I retried 1 job.*if you do not want that\.$/)]);
});

describe('a request to retry', () => {
  const protect =
    (name) =>
    ({ gitlab, project }) =>
      gitlab.world.protections.push({ project, kind: 'environment', name, allowed: [MAINTAINER] });
  const protectTier =
    (tier) =>
    ({ project }) =>
      Object.assign(project, { protectedTiers: { [tier]: [MAINTAINER] } });
  async function ask(run, arrange, { person = DEVELOPER, bot = MAINTAINER } = {}) {
    const { stage, incident } = await failure(run, { arrange });
    stage.project.roles.set(stage.oncall.id, person).set(stage.bot.id, bot);
    return { stage, answer: await tell(stage, incident, 'retry') };
  }

  it('for an older commit is obeyed, with what else would start', async () => {
    const { stage, incident } = await failure(plain(NO_RUNNER, SHIP), { superseded: true });

    expect(await tell(stage, incident, 'retry')).toContain(
      'I retried 1 job. A pass can also start [`ship`]. **This may deploy an older commit over a newer one.**',
    );
  });

  it.each([
    ['a build with nothing behind it', plain(NO_RUNNER), false],
    ['a skipped job in an earlier stage', plain({ ...SHIP, stage: 'first' }, NO_RUNNER), false],
    ['a skipped job in its stage, which may need it', plain(NO_RUNNER, { ...SHIP, stage: 'test' }), true],
    ['a job behind it that has not been skipped yet', plain(NO_RUNNER, { ...SHIP, status: 'created' }), true],
    ['a job with an environment', plain({ ...NO_RUNNER, environment: 'production' }), true],
    ['a job that may deploy without one', plain(TERRAFORM), true],
  ])('for an older commit warns only of what may deploy: %s', async (_, run, warns) => {
    const { stage, incident } = await failure(run, { superseded: true });
    const answer = await tell(stage, incident, 'retry');

    expect(answer).toContain('I retried 1 job.');
    expect(answer.includes('may deploy an older commit')).toBe(warns);
  });

  it.each([
    ['a protected environment', plain(NO_RUNNER, SHIP), protect('production')],
    ['an environment of a protected tier', plain(NO_RUNNER, SHIP), protectTier('production')],
    [
      'the stopping of a protected environment',
      plain(NO_RUNNER, { ...SHIP, stopsEnvironment: true }),
      protect('production'),
    ],
    ['a protected environment of the parent pipeline', below('acme/app'), protect('production')],
    ['a protected environment of the upstream project', below('acme/tests'), protect('production')],
  ])('takes the right to what it revives: %s', async (_, run, arrange) => {
    const developer = await ask(run, arrange);
    expect(developer.answer).toContain(
      'I did not retry [`build`]: that could also start [`ship`], which you may not run.',
    );
    expect(retries(developer.stage)).toBe(0);

    expect(waiting((await ask(run, arrange, { person: MAINTAINER })).stage)).toEqual(['ship']);
  });

  it.each([
    ['another environment', protect('staging')],
    ['another tier', protectTier('staging')],
  ])('is not hindered by the protection of %s', async (_, arrange) => {
    expect((await ask(plain(NO_RUNNER, SHIP), arrange)).answer).toContain('I retried 1 job.');
  });

  it('takes the right to every environment, to revive a trigger job', async () => {
    const run = (stage) => {
      const pipeline = plain(NO_RUNNER)(stage);
      stage.gitlab.pipelines.trigger(pipeline, { name: 'onward', stage: 'last', status: 'skipped' }, null);
      return pipeline;
    };

    expect((await ask(run, protect('production'))).answer).toContain(
      'could also start [`onward`], which you may not run',
    );
    expect((await ask(run, () => {})).answer).toContain('I retried 1 job. A pass can also start [`onward`].');
  });

  describe("where a Developer's token may not read the rules", () => {
    const deployment = plain({ ...NO_RUNNER, environment: 'production' });

    it("leaves a Developer's own deployment to GitLab", async () => {
      expect((await ask(deployment, protect('staging'), { bot: DEVELOPER })).answer).toBe('@oncall I retried 1 job.');
      expect((await ask(deployment, protect('production'), { bot: DEVELOPER })).answer).toContain('GitLab refused 1');
    });

    it('takes a Maintainer to revive one', async () => {
      const run = plain(NO_RUNNER, SHIP);

      expect((await ask(run, () => {}, { bot: DEVELOPER })).answer).toContain('my token may not read who can deploy');
      expect((await ask(run, () => {}, { bot: DEVELOPER, person: MAINTAINER })).answer).toContain('I retried 1 job.');
    });
  });
});
