import { BUILD, FLAKY_SUBJECTS, SUBJECTS, sourceOf } from '../../src/demo/sample-suite.js';
import { SeededRandom } from '../../src/demo/seeded-random.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { MINUTE } from '../../src/model/time.js';
import { pipelineStatus } from '../../src/simulator/payloads.js';
import { NO_RUNNER } from './busy-branch.js';

/** One job at the top, and a namesake in each of two child pipelines. */
const SUITES = { top: [...SUBJECTS.slice(0, 3), FLAKY_SUBJECTS[0]], web: SUBJECTS.slice(3, 5), api: SUBJECTS.slice(5) };
const MOST_AT_ONCE = 4;
const CHANGES = 9;

/**
 * Lives through one seeded stretch of a busy branch, and returns what it planted. It keeps its own books: a break begins in
 * the first pipeline after its commit that ran its job, and is fixed in the first that did after its fix.
 */
export async function liveBusyHistory(stage, project, seed) {
  const random = new SeededRandom(seed);
  const { repositories, pipelines } = stage.gitlab;
  const reports = random.chance(0.6);
  const planted = [];
  const slow = [];
  let newestToRun = 0;
  const active = () => planted.filter((each) => each.subject && !each.mended);

  function land(title, file) {
    const request = repositories.open(project, {
      title: `${title} (${project.mergeRequests.length})`,
      author: stage.oncall,
      files: [file],
    });
    repositories.merge(request, random.pick(['merge', 'squash']));
    return request;
  }

  function change() {
    const free = SUBJECTS.filter((subject) => !planted.some((each) => each.subject === subject && !each.fixedIn));
    const kind = random.pick(['break', 'break', 'reland', 'revert', 'fix', 'bystander']);
    const reverted = planted.filter((each) => each.mended?.title.startsWith('Revert') && free.includes(each.subject));
    if ((kind === 'break' || kind === 'reland') && active().length < MOST_AT_ONCE && free.length > 0) {
      const subject = kind === 'reland' && reverted.length > 0 ? random.pick(reverted).subject : random.pick(free);
      planted.push({ subject, culprit: land(`Rework ${subject.model}`, sourceOf(subject)) });
    } else if ((kind === 'revert' || kind === 'fix') && active().length > 0) {
      const broken = random.pick(active());
      broken.mended =
        kind === 'revert' ? repositories.revert(broken.culprit) : land('Mend it', sourceOf(broken.subject));
    } else land('Tidy the guide', 'docs/guide.md');
  }

  /** Notes what a pipeline will show, and returns what to call once it does. */
  function book(pipeline, kind) {
    if (kind === 'skipped') return () => {};
    const outage = planted.find((each) => !each.subject && !each.fixedIn);
    if (kind === 'outage' && !outage) planted.push({ subject: null, beganIn: pipeline });
    if (kind !== 'outage' && outage) outage.fixedIn = pipeline;
    for (const each of kind === 'outage' ? [] : planted.filter(({ subject }) => subject)) {
      if (each.mended) each.fixedIn ??= pipeline;
      else each.beganIn ??= pipeline;
    }
    const failing = planted.filter((each) => each.beganIn && !each.fixedIn && !each.subject === (kind === 'outage'));
    // A failure that is first heard of after a pipeline with its fix has ended needs no incident.
    return () => {
      if (kind !== 'outage') newestToRun = Math.max(newestToRun, pipeline.id);
      for (const each of failing) each.wasRed ||= !each.fixedIn || newestToRun < each.fixedIn.id;
    };
  }

  function run(kind) {
    const failing = [...active().map(({ subject }) => subject), ...(kind === 'flake' ? [FLAKY_SUBJECTS[0]] : [])];
    const result = (suite, among = failing) => {
      if (kind === 'skipped' || kind === 'outage') return { name: 'rspec', status: 'skipped' };
      const job = suiteJob(
        'rspec',
        suite,
        suite.filter((subject) => among.includes(subject)),
      );
      return reports ? job : { ...job, tests: [] };
    };
    const build =
      kind === 'outage'
        ? { ...NO_RUNNER, status: 'failed' }
        : kind === 'skipped'
          ? { ...BUILD, status: 'skipped' }
          : BUILD;
    const results = [build, ...Object.values(SUITES).map((suite) => result(suite))];
    const [first, top, ...below] = kind === 'slow' ? results.map(({ name }) => ({ name, status: 'running' })) : results;
    const pipeline = pipelines.run(project, [first, top]);
    const jobs = [...pipeline.jobs];
    const triggers = [];
    for (const [index, job] of below.entries()) {
      const child = pipelines.run(project, [job]);
      triggers.push(pipelines.trigger(pipeline, { name: Object.keys(SUITES)[index + 1] }, child));
      jobs.push(child.jobs[0]);
    }
    if (kind === 'flake') pipelines.retry(jobs[1], result(SUITES.top, failing.slice(0, -1)));
    const ended = book(pipeline, kind);
    if (kind !== 'slow') return ended();
    slow.push(() => {
      for (const [index, job] of jobs.entries()) pipelines.update(job, results[index]);
      for (const job of triggers) pipelines.update(job, { status: pipelineStatus(job.trigger.downstream) });
      ended();
    });
  }

  async function step(work) {
    stage.clock.now += 10 * MINUTE;
    work();
    await stage.settle();
  }

  repositories.push(project, 'Start', ['README.md']);
  await step(() => run('whole'));
  for (let count = 0; count < CHANGES; count++) {
    const late = slow.length > 0 && random.chance(0.7);
    await step(() => {
      change();
      run(random.pick(['whole', 'whole', 'whole', 'whole', 'whole', 'slow', 'slow', 'skipped', 'outage', 'flake']));
    });
    if (late) await step(slow.shift());
  }
  while (slow.length > 0) await step(slow.shift());
  return planted.filter(({ beganIn }) => beganIn);
}
