import { FULL_DISK } from '../../src/demo/sample-logs.js';
import {
  BUILD,
  FLAKY_SUBJECTS,
  failedBuild,
  SUBJECTS,
  sourceOf,
  specJob,
  specOf,
} from '../../src/demo/sample-suite.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { RCA } from './stage.js';

const GREEN = [BUILD, specJob()];
const DISK = { ...BUILD, status: 'failed', log: FULL_DISK };
const TYPE_ERROR = failedBuild('npm run build', "src/cart.ts(12,5): error TS2304: Cannot find name 'vatRate'.");
const UNRELATED = ['docs/guide.md', 'docs/install.md', 'README.md', 'CHANGELOG.md'];

const filesOf = (subject) => [sourceOf(subject), specOf(subject)];
const failingLine = (subject) => ({
  [specOf(subject)]: { diff: `@@ -42,1 +42,1 @@\n-    pending\n+    expect(${subject.model}).to be_sound\n` },
});

/**
 * Writes breaks into a default branch, and notes for each what a replay must make of it.
 * `suspect` and `guess` are `right`, `wrong`, or the reason why they cannot be scored.
 * `level` is how sure the evidence lets anyone be of the first suspect.
 */
export function breakPlanter(stage, random) {
  const { repositories, pipelines, tracker } = stage.gitlab;
  const { project, oncall, automation, clock } = stage;
  const planted = [];
  const wait = (minutes) => {
    clock.now += minutes * MINUTE;
  };
  const run = (jobs) => {
    wait(random.between(5, 90));
    return pipelines.run(project, jobs);
  };
  const land = (files, jobs = GREEN, diffs = undefined) => {
    const title = `Change ${project.mergeRequests.length + 1}`;
    const request = repositories.open(project, { title, author: oncall, files, diffs });
    if (jobs) repositories.test(request, jobs, 'merge');
    wait(1);
    repositories.merge(request, random.pick(['merge', 'merge', 'squash', 'fast-forward']));
    return request;
  };
  const bystanders = () => {
    for (let left = random.between(0, 2); left > 0; left--) land([random.pick(UNRELATED)]);
  };
  const fail = (jobs) => {
    bystanders();
    return run(jobs);
  };
  const stayRed = (jobs) => {
    for (let left = random.between(0, 2); left > 0; left--) {
      land([random.pick(UNRELATED)]);
      run(jobs);
    }
  };
  const revert = (change, jobs = GREEN) => {
    bystanders();
    repositories.revert(change);
    run(jobs);
  };
  const label = (pipeline, cause, by = oncall) => {
    const incident = stage.openIncident(pipeline);
    if (cause) tracker.label(incident, by, RCA + cause);
    return incident;
  };
  const note = (pipeline, suspect, guess, more = {}) =>
    planted.push({
      pipeline,
      seconds: (clock.now - pipeline.createdAt) / 1000,
      suspect,
      guess,
      level: 'high',
      ...more,
    });
  /** Changes the model and the very line that fails, and its own pipeline runs no spec. */
  const untested = (subject, jobs = [BUILD]) => land(filesOf(subject), jobs, failingLine(subject));
  const red = (subject) => [BUILD, specJob({ failing: subject })];

  const kinds = {
    reverted(subject) {
      const culprit = untested(subject);
      const pipeline = fail(red(subject));
      label(pipeline, 'test_selection_gap');
      stayRed(red(subject));
      revert(culprit);
      note(pipeline, 'right', 'right');
    },
    pushedAndReverted(subject) {
      const culprit = repositories.push(project, 'Quick fix', filesOf(subject));
      culprit.diffs = failingLine(subject);
      const pipeline = fail(red(subject));
      label(pipeline, 'pipeline_skipped_before_merge');
      revert(culprit);
      note(pipeline, 'right', 'right');
    },
    /** Everything points at a bystander, and people find that a change of settings did it. */
    decoy(subject) {
      const culprit = land(['config/puma.rb']);
      const decoy = untested(subject);
      const pipeline = fail(red(subject));
      const incident = label(pipeline, 'code_change');
      revert(culprit);
      note(pipeline, 'wrong', 'wrong', { named: decoy.url, reverted: culprit.url, incident: incident.url });
    },
    /** Nothing ties either change to the failure, and the unlikelier one did it. */
    noClue(subject) {
      const culprit = land(['docs/guide.md']);
      const likelier = land(['lib/mailer.rb'], [BUILD]);
      const pipeline = run(red(subject));
      revert(culprit);
      note(pipeline, 'wrong', 'no_incident', { level: 'low', named: likelier.url, reverted: culprit.url });
    },
    /** It looks like the runner's fault. */
    filledTheDisk() {
      const culprit = land(['vendor/fonts.bin']);
      const pipeline = run([DISK, specJob()]);
      revert(culprit);
      note(pipeline, 'wrong', 'no_incident', { level: 'none', named: null, reverted: culprit.url });
    },
    fixedForward(subject) {
      untested(subject, null);
      const pipeline = fail(red(subject));
      label(pipeline, 'pipeline_skipped_before_merge');
      stayRed(red(subject));
      land([sourceOf(subject)]);
      run(GREEN);
      note(pipeline, 'no_revert', 'right');
    },
    unlabelled(subject) {
      const culprit = untested(subject);
      const pipeline = fail(red(subject));
      const byBot = random.chance(0.5);
      label(pipeline, byBot ? 'test_selection_gap' : null, automation);
      revert(culprit);
      note(pipeline, 'right', byBot ? 'labelled_by_bot' : 'no_label');
    },
    /** The build breaks on top of a failing spec, and is mended first. */
    overlapping(subject) {
      const first = untested(subject);
      const below = fail(red(subject));
      const second = land(['src/cart.ts'], null, {
        'src/cart.ts': { diff: '@@ -12,1 +12,1 @@\n-  rate\n+  vatRate\n' },
      });
      const above = fail([TYPE_ERROR, specJob({ failing: subject })]);
      label(above, 'pipeline_skipped_before_merge');
      revert(second, red(subject));
      note(above, 'right', 'right');
      revert(first);
      note(below, 'right', 'shared_incident');
    },
    fullDisk() {
      land([random.pick(UNRELATED)]);
      const pipeline = run([DISK, specJob()]);
      label(pipeline, 'infrastructure');
      wait(random.between(5, 30));
      pipelines.retry(pipeline.jobs[0], BUILD);
      note(pipeline, 'no_change', 'right');
    },
    flaky() {
      land([random.pick(UNRELATED)]);
      const pipeline = run(red(random.pick(FLAKY_SUBJECTS)));
      wait(random.between(5, 30));
      pipelines.retry(pipeline.jobs[1], specJob());
      note(pipeline, 'no_change', 'no_incident');
    },
    erased(subject) {
      const culprit = untested(subject);
      const pipeline = fail([BUILD, { ...specJob({ failing: subject }), erased: true, tests: [] }]);
      label(pipeline, 'test_selection_gap');
      revert(culprit);
      note(pipeline, 'log_gone', 'log_gone');
    },
    stillFailing(subject) {
      untested(subject);
      const pipeline = fail(red(subject));
      label(pipeline, 'test_selection_gap');
      note(pipeline, 'still_failing', 'right', { seconds: null });
    },
  };

  const stayGreen = (count, hoursApart = 1) => {
    for (let left = count; left > 0; left--) {
      clock.now += hoursApart * HOUR;
      repositories.push(project, 'Tidy up', [random.pick(UNRELATED)]);
      run(GREEN);
    }
  };
  stayGreen(1);
  return { planted, stayGreen, plant: (kind) => kinds[kind](random.pick(SUBJECTS)) };
}

/** What `replay --json` must print for these, in the terms of the planting alone. */
export function expectedScore(planted) {
  const inOrder = planted.toSorted((a, b) => a.pipeline.id - b.pipeline.id);
  const seconds = planted.flatMap((each) => each.seconds ?? []).sort((a, b) => a - b);
  const middle = (seconds.length - 1) / 2;
  const score = (field, missOf) => {
    const {
      right = 0,
      wrong = 0,
      ...unscored
    } = Object.fromEntries(
      planted.map((each) => [each[field], planted.filter((other) => other[field] === each[field]).length]),
    );
    const misses = inOrder
      .filter((each) => each[field] === 'wrong')
      .map((each) => ({ firstFailure: { url: each.pipeline.url }, ...missOf(each) }));
    return { right, total: right + wrong, unscored, misses };
  };
  const at = (level) => {
    const count = (outcome) => planted.filter((each) => each.level === level && each.suspect === outcome).length;
    return { right: count('right'), total: count('right') + count('wrong') };
  };
  return {
    breaks: planted.length,
    stillFailing: planted.length - seconds.length,
    secondsToFix: {
      median: (seconds[Math.floor(middle)] + seconds[Math.ceil(middle)]) / 2,
      p90: seconds[Math.ceil(0.9 * seconds.length) - 1],
      longest: seconds.at(-1),
    },
    suspects: {
      ...score('suspect', ({ named, reverted }) => ({ suspect: named && { url: named }, reverted: { url: reverted } })),
      byConfidence: { high: at('high'), medium: at('medium'), low: at('low'), none: at('none') },
      accusedInVain: [],
    },
    guesses: score('guess', ({ incident }) => ({ label: 'code_change', incident: { url: incident } })),
  };
}
