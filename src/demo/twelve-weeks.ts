import { DAY, HOUR, type Instant, MINUTE } from '../model/time.js';
import type { SimIssue, SimProject } from '../simulator/records.js';
import { DemoTriage } from './demo-triage.js';
import { HistoryPlanter, type Plantable } from './planted-history.js';
import { FULL_DISK } from './sample-logs.js';
import { BUILD, FLAKY_SUBJECTS, failedBuild, SUBJECTS, sourceOf, specJob } from './sample-suite.js';
import { SeededRandom } from './seeded-random.js';
import type { Stage } from './stage.js';

// Repeated by how common they are.
const CAUSES: [Plantable, ...Plantable[]] = [
  'flaky_test',
  'flaky_test',
  'flaky_test',
  'flaky_test',
  'infrastructure',
  'infrastructure',
  'infrastructure',
  'test_selection_gap',
  'test_selection_gap',
  'test_selection_gap',
  'need_merge_train',
  'need_merge_train',
  'pipeline_skipped_before_merge',
  'dependency_upgrade',
  'external_dependency_unavailable',
  'code_change',
];

/** The projects beside the stage's own, and the teams that CODEOWNERS does not name. */
const OTHER_PROJECTS = ['acme/storefront', 'acme/platform/billing-api'];
export const DEMO_TEAMS = { storefront: { projects: 'acme/storefront' }, platform: { projects: 'acme/platform' } };
const CODEOWNERS =
  '* @acme/core\norder* @acme/payments\ninvoice* @acme/payments\ncoupon* @acme/payments\ncheckout* @acme/payments';
const OUTAGE_DAYS_AGO = [45, 10];

interface Repository {
  project: SimProject;
  planter: HistoryPlanter;
}

/** Call it before the bot starts, which is to watch them all. */
export function addProjects({ gitlab, project }: Stage): [SimProject, ...SimProject[]] {
  project.files.CODEOWNERS = CODEOWNERS;
  return [project, ...OTHER_PROJECTS.map((path) => gitlab.addProject(path))];
}

/**
 * Lives through the days until `end` with the real bot: merge requests, breaks, their triage and their follow-ups.
 * Each turn of the bot takes a while, so it gets one only when an incident needs its thread, and catches up with the rest.
 */
export async function liveUntil(
  stage: Stage,
  [main, ...others]: [SimProject, ...SimProject[]],
  end: Instant,
  onDay: (done: number, total: number) => void,
): Promise<void> {
  const random = new SeededRandom(12);
  const triage = new DemoTriage(stage, random);
  const repositoryOf = (project: SimProject): Repository => ({
    project,
    planter: new HistoryPlanter(stage, random, { project, fork: project }, 0.2),
  });
  const repositories: [Repository, ...Repository[]] = [repositoryOf(main), ...others.map(repositoryOf)];
  const start = stage.clock.now;
  for (const { planter } of repositories) planter.turnGreen();

  for (let day = start; day < end - DAY; day += DAY) {
    onDay((day - start) / DAY, Math.ceil((end - start) / DAY));
    const weekday = new Date(day).getUTCDay();
    stage.clock.now = Math.max(stage.clock.now, day);
    if (weekday === 1) triage.workOnFollowUps();
    if (OUTAGE_DAYS_AGO.includes(Math.floor((end - day) / DAY))) await sufferOutage(stage, repositories, triage);
    if (weekday === 0 || weekday === 6) continue;
    for (let count = random.between(1, 2); count > 0; count--)
      testMergeRequest(stage, random.pick(repositories).project, random);
    // The teams fix their leading causes as the weeks go by.
    const progress = (day - start) / (end - start);
    for (let count = Math.floor(1.4 - 0.7 * progress + random.next()); count > 0; count--) {
      const cause = random.pick(CAUSES);
      const repository = random.pick([repositories[0], ...repositories]);
      triage.handle(await breakAndFix(stage, repository, cause, random), repository.project, cause, progress);
    }
  }

  // So that something is red now.
  for (const [index, cause] of (['test_selection_gap', 'dependency_upgrade'] as const).entries()) {
    await stage.advance(Math.max(0, end - (3 - 2 * index) * HOUR - stage.clock.now));
    stage.openIncident((repositories[2 * index] ?? repositories[0]).planter.plant(cause).pipeline, {
      assignees: [stage.oncall],
    });
  }
  await stage.advance(Math.max(0, end - stage.clock.now));
  await stage.sweep();
}

async function breakAndFix(
  stage: Stage,
  { project, planter }: Repository,
  cause: Plantable,
  random: SeededRandom,
): Promise<SimIssue> {
  const { repositories, pipelines } = stage.gitlab;
  const { pipeline, culprit } = planter.plant(cause);
  const incident = stage.openIncident(pipeline, { assignees: [stage.oncall] });
  const request = project.mergeRequests.find(({ url }) => url === culprit);
  const failed = pipeline.jobs.find(({ status, retried }) => status === 'failed' && !retried);
  await stage.settle();
  stage.clock.now += random.between(5, 20) * MINUTE;
  if (request && failed && random.chance(0.6)) {
    const blocked = repositories.open(project, {
      title: 'Update the guide',
      author: stage.oncall,
      files: ['docs/guide.md'],
    });
    repositories.test(blocked, [{ name: failed.name, log: failed.log, tests: failed.tests }], 'merge');
  }
  stage.clock.now += random.between(10, 130) * MINUTE;
  if (request && random.chance(0.5)) {
    repositories.revert(request);
    pipelines.run(project, [BUILD, specJob()]);
  } else planter.turnGreen();
  return incident;
}

/** The runners' disks fill up, and each project gets an incident of its own. */
async function sufferOutage(stage: Stage, repositories: Repository[], triage: DemoTriage): Promise<void> {
  const hit = repositories.map(({ project, planter }) => ({
    project,
    incident: stage.openIncident(planter.plant('infrastructure').pipeline),
  }));
  await stage.settle();
  stage.clock.now += 50 * MINUTE;
  for (const { planter } of repositories) planter.turnGreen();
  for (const { project, incident } of hit) triage.handle(incident, project, 'infrastructure', 1);
}

function testMergeRequest({ gitlab, oncall, clock }: Stage, project: SimProject, random: SeededRandom): void {
  const subject = random.pick(SUBJECTS);
  const request = gitlab.repositories.open(project, {
    title: `Update ${subject.model}`,
    author: oncall,
    files: [sourceOf(subject)],
  });
  const flaky = specJob({ failing: random.pick([FLAKY_SUBJECTS[0], ...FLAKY_SUBJECTS]) });
  const unreachable = failedBuild(
    'git submodule update',
    "fatal: unable to access 'https://git.example.com/acme/themes.git/': Could not resolve host: git.example.com",
  );
  const job = random.pick([
    flaky,
    flaky,
    flaky,
    specJob({ failing: subject }),
    { ...BUILD, status: 'failed', log: FULL_DISK },
    unreachable,
  ]);
  const [attempt] = gitlab.repositories.test(request, [job], 'merge').jobs;
  clock.now += 20 * MINUTE;
  if (attempt && job === flaky && random.chance(0.7)) gitlab.pipelines.retry(attempt, specJob());
}
