import { describe, expect, it } from 'vitest';
import { createApp } from '../../src/app.js';
import { readEnvironment } from '../../src/config/environment.js';
import { buildLabelScheme } from '../../src/config/label-scheme.js';
import { configSchema } from '../../src/config/schema.js';
import { FULL_DISK } from '../../src/demo/sample-logs.js';
import { analyseAddress } from '../../src/features/explain/explain.js';
import { scoreBreaks } from '../../src/features/replay/decide/score.js';
import { replay } from '../../src/features/replay/replay.js';
import { MINUTE } from '../../src/model/time.js';
import { branchOf, GREEN, LINT, RED } from '../support/branch.js';
import { failing, passing } from '../support/history.js';
import { sharedAnalyzer } from '../support/shared-analyzer.js';
import { emptyStage, RCA } from '../support/stage.js';

const SPEC = 'spec/models/user_spec.rb';
const OTHER = 'lib/mailer.rb';

async function past() {
  const stage = await emptyStage();
  const branch = branchOf(stage);
  const withNewApp = async (work, env = {}) => {
    const config = configSchema.parse({});
    const environment = readEnvironment({ ...stage.env, ...env });
    const scheme = buildLabelScheme(config.labels);
    const app = await createApp({ environment, config, scheme, inMemory: true, createAnalyzer: sharedAnalyzer });
    return work(app.context).finally(() => app.close());
  };
  const replayed = ({ since = 0, env } = {}) =>
    withNewApp(async (context) => (await replay(context, since, { progress() {}, warn() {} })).breaks, env);
  return {
    ...stage.gitlab,
    stage,
    branch,
    replayed,
    diagnosisOf: async ({ id }) => (await replayed()).find(({ firstFailure }) => firstFailure.id === id).diagnosis,
    withHindsight: ({ url }) => withNewApp(async (context) => (await analyseAddress(context, url)).guess),
    label: (incident, cause, by = stage.oncall) => stage.gitlab.tracker.label(incident, by, RCA + cause),
  };
}

describe('a replayed diagnosis uses nothing from after the break began', () => {
  // Each writes the time up to a break, and returns its pipeline and what happens afterwards.
  const FUTURES = {
    'a retry that passes': ({ branch, pipelines }) => {
      branch.land([SPEC], { jobs: [LINT] });
      const pipeline = branch.run([RED]);
      return [pipeline, () => pipelines.retry(pipeline.jobs[0], GREEN)];
    },
    'a second failure, after its suspect was reverted': ({ branch, repositories }) => {
      const suspect = branch.land([SPEC]);
      return [branch.run([RED]), () => repositories.revert(suspect) && branch.run([RED])];
    },
    'the revert of another change': ({ branch, repositories }) => {
      const culprit = branch.land([OTHER]);
      branch.land([SPEC]);
      return [branch.run([RED]), () => repositories.revert(culprit) && branch.run()];
    },
    'an earlier pipeline that ends later, and narrows the range': ({ branch, pipelines }) => {
      branch.land([SPEC], { jobs: [LINT] });
      const slow = branch.run([{ ...GREEN, status: 'running', tests: [] }]);
      branch.land([OTHER]);
      return [branch.run([RED]), () => pipelines.update(slow.jobs[0], GREEN)];
    },
  };

  it.each(Object.entries(FUTURES))('%s', async (_, write) => {
    const world = await past();
    const [pipeline, future] = write(world);
    const [then, threadThen] = [await world.diagnosisOf(pipeline), await world.withHindsight(pipeline)];
    future();

    // A retry replaces the test report, so the test goes by the name in its log.
    expect(await world.diagnosisOf(pipeline)).toEqual({ ...then, test: expect.any(String) });
    expect(await world.withHindsight(pipeline)).not.toEqual(threadThen);
    expect(threadThen).toMatchObject({ cause: then.rootCause, confidence: then.confidence, suspects: then.suspects });
  });

  it.each([
    ['before', true],
    ['after', false],
  ])('earlier failures that a retry cured %s it make a test flaky: %s', async (when, counts) => {
    const { stage, branch, pipelines, diagnosisOf } = await past();
    const flakes = [1, 2].map(() => [branch.run([RED]), branch.push([OTHER]), branch.run()][0]);
    const cure = () => flakes.map(({ jobs }) => pipelines.retry(jobs[0], GREEN));
    if (when === 'before') cure();
    stage.clock.now += MINUTE;
    branch.land([OTHER]);
    const pipeline = branch.run([RED]);
    if (when === 'after') cure();

    expect((await diagnosisOf(pipeline)).rootCause === 'flaky_test').toBe(counts);
  });

  it.each([
    ['before', true],
    ['after', false],
  ])('labels that earlier incidents got %s it are its guess: %s', async (when, counts) => {
    const { stage, branch, diagnosisOf, label } = await past();
    const incidents = [1, 2].map(() => {
      branch.land([OTHER]);
      const incident = stage.openIncident(branch.run([RED]));
      branch.land([OTHER]);
      branch.run();
      return incident;
    });
    const labelAll = () => incidents.map((incident) => label(incident, 'infrastructure'));
    if (when === 'before') labelAll();
    branch.land([OTHER]);
    const pipeline = branch.run([RED]);
    if (when === 'after') labelAll();

    expect((await diagnosisOf(pipeline)).rootCause === 'infrastructure').toBe(counts);
  });
});

describe('replay', () => {
  it('finds the revert and what it undid in long ranges, whoever the suspect was', async () => {
    const { branch, repositories, replayed } = await past();
    const many = () => Array.from({ length: 12 }, () => branch.push(['docs/a.md']));
    const culprit = branch.land([OTHER]);
    many();
    branch.land(['app/models/user.rb']);
    branch.run([RED]);
    repositories.revert(culprit);
    many();
    branch.run();

    expect(scoreBreaks(await replayed()).suspects).toMatchObject({
      right: 0,
      misses: [{ reverted: { url: culprit.url } }],
    });
  });

  it('gives two breaks of one job, which begin together, each its own revert', async () => {
    const { branch, repositories, replayed } = await past();
    const cart = { ...failing('adds up', 'KeyError: key not found: :vat'), file: './spec/models/cart_spec.rb' };
    const [user, other] = [branch.land([SPEC]), branch.land(['spec/models/cart_spec.rb'])];
    branch.run([{ ...RED, tests: [...RED.tests, cart] }]);
    repositories.revert(other);
    branch.run([{ ...RED, tests: [...RED.tests, { ...cart, ...passing('adds up') }] }]);
    repositories.revert(user);
    branch.run();

    const breaks = await replayed();
    expect(breaks.map(({ diagnosis, reverted }) => [diagnosis.test, reverted.url])).toEqual([
      [expect.stringContaining('username'), user.url],
      [expect.stringContaining('adds up'), other.url],
    ]);
  });

  it('counts jobs that fail one after the other for one change as one break', async () => {
    const { branch, pipelines, replayed } = await past();
    branch.run([GREEN, { ...GREEN, name: 'rspec jruby' }]);
    branch.land([SPEC]);
    const { jobs, createdAt } = branch.run([RED, { name: 'rspec jruby', status: 'running' }]);
    pipelines.update(jobs[1], { status: 'failed', log: RED.log });

    expect(await replayed()).toMatchObject([{ since: createdAt, reverted: 'still_failing' }]);
  });

  it('owns up to accusing a change when a retry then passed', async () => {
    const { branch, pipelines, replayed } = await past();
    const { url } = branch.land([SPEC], { jobs: [LINT] });
    pipelines.retry(branch.run([RED]).jobs[0], GREEN);

    expect(scoreBreaks(await replayed()).suspects).toMatchObject({ total: 0, accusedInVain: [{ suspect: { url } }] });
  });

  it('counts an outage once, and leaves out a break that began before the period', async () => {
    const { stage, branch, replayed } = await past();
    const other = branchOf(stage, stage.gitlab.addProject('acme/api'));
    branch.run([RED]);
    const since = stage.clock.now;
    const disk = { ...LINT, status: 'failed', log: FULL_DISK };
    const { id } = other.run([disk]);
    branch.run([RED, disk]);

    expect(await replayed({ since, env: { RCA_WATCH: 'acme' } })).toMatchObject([{ firstFailure: { id } }]);
  });

  it("takes the label of a token's owner, on an incident that links the job in a comment", async () => {
    const { stage, branch, tracker, replayed, label } = await past();
    const ada = stage.gitlab.addUser('ada', { token: 'personal-token' });
    const pipeline = branch.run([RED]);
    const incident = stage.openIncident(pipeline, { description: '' });
    tracker.comment(incident, stage.oncall, `See ${pipeline.jobs[0].url}`);
    label(incident, 'flaky_test', ada);

    expect(await replayed({ env: { GITLAB_TOKEN: 'personal-token' } })).toMatchObject([
      { label: { cause: 'flaky_test' } },
    ]);
  });

  it('follows a trigger job downstream, and does not score a break where it may not', async () => {
    const { stage, branch, pipelines, repositories, replayed } = await past();
    const suite = stage.gitlab.addProject('qa/suite');
    repositories.push(suite, 'Initial commit', ['README.md']);
    const run = (job) => {
      const top = pipelines.run(stage.project, [LINT]);
      pipelines.trigger(top, { name: 'e2e' }, pipelines.run(suite, [job], { ref: 'e2e' }));
      stage.clock.now += MINUTE;
    };
    run(GREEN);
    const culprit = branch.land([SPEC]);
    run(RED);
    repositories.revert(culprit);
    run(GREEN);

    const link = { url: culprit.url };
    expect(await replayed()).toMatchObject([{ diagnosis: 'not_watched' }]);
    expect(await replayed({ env: { RCA_WATCH: 'acme/app,qa/suite' } })).toMatchObject([
      { diagnosis: { suspects: [link] }, reverted: link },
    ]);
  });

  it('stops when GitLab keeps failing, rather than report on nothing', async () => {
    const { branch, faults, replayed } = await past();
    for (let count = 0; count < 20; count++) branch.run();
    faults.push({ path: /\/jobs/, status: 429, headers: { 'retry-after': '3600' } });

    await expect(replayed()).rejects.toThrow('Run the command again to resume');
  });
});
