import { causeById } from '../model/root-cause.js';
import { DAY, HOUR, type Instant, MINUTE } from '../model/time.js';
import { HistoryPlanter, type Plantable } from './planted-history.js';
import { FULL_DISK } from './sample-logs.js';
import { BUILD, FLAKY_SUBJECTS, failedBuild, SUBJECTS, sourceOf, specJob } from './sample-suite.js';
import { SeededRandom } from './seeded-random.js';
import type { SimIssue } from './simulator/records.js';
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

/** Lives through the days until `end` with the real bot: merge requests, breakages and their triage. */
export async function liveUntil(stage: Stage, end: Instant, onWeek: () => void): Promise<void> {
  const random = new SeededRandom(12);
  const planter = new HistoryPlanter(stage, random, { project: stage.project, fork: stage.project }, 0.2);
  const start = stage.clock.now;
  planter.turnGreen();

  for (let day = start; day < end - DAY / 2; day += DAY) {
    const weekday = new Date(day).getUTCDay();
    stage.clock.now = Math.max(stage.clock.now, day);
    if (weekday === 1) {
      await stage.sweep();
      onWeek();
    }
    if (weekday === 0 || weekday === 6) continue;
    for (let count = random.between(1, 3); count > 0; count--) testMergeRequest(stage, random);
    // The team fixes its leading causes as the weeks go by.
    const progress = (day - start) / (end - start);
    for (let count = Math.floor(1.7 - 0.9 * progress + random.next() - 0.3); count > 0; count--) {
      const cause = random.pick(CAUSES);
      const incident = stage.openIncident(planter.plant(cause).pipeline, { assignees: [stage.oncall] });
      await stage.advance(random.between(15, 150) * MINUTE);
      planter.turnGreen();
      await triage(stage, random, incident, cause, progress);
    }
    await stage.settle();
  }
  await stage.advance(Math.max(0, end - stage.clock.now));
}

function testMergeRequest({ gitlab, project, oncall, clock }: Stage, random: SeededRandom): void {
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

async function triage(
  stage: Stage,
  random: SeededRandom,
  incident: SimIssue,
  cause: Plantable,
  progress: number,
): Promise<void> {
  const { tracker } = stage.gitlab;
  const { scheme } = stage.running.app.context;
  await stage.advance(random.between(5, 60) * MINUTE);
  if (random.chance(0.75 + 0.25 * progress)) {
    const chosen = causeById(scheme, random.chance(0.88) ? cause : random.pick(['state_leak', 'unknown']));
    const findings = chosen.transient ? '' : `Confirmed from the merge request's pipeline: ${chosen.description}\n\n`;
    tracker.comment(incident, stage.oncall, `${findings}/label ~"${chosen.label}"`, { in: incident.discussions[0] });
  }
  await stage.advance(random.between(1, 90) * MINUTE);
  if (random.chance(0.95)) tracker.close(incident, stage.oncall);
  await stage.advance(HOUR / 2);
}
