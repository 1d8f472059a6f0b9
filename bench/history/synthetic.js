// Made-up pipelines, breaks and incidents, with the skew of real ones: a few tests and reasons cause most failures.
import { jobKey } from '../../dist/breaks/timeline/branch-pipeline.js';
import { SeededRandom } from '../../dist/demo/seeded-random.js';
import { NO_END } from '../../dist/history/red-hours.js';
import { testHashesOf, testHashOf } from '../../dist/model/test-identity.js';
import { DAY, HOUR, MINUTE } from '../../dist/model/time.js';

export const PROJECTS = ['app', 'shop', 'api'].map((name, index) => ({
  id: index + 1,
  path: `acme/${name}`,
  url: `https://gitlab.example.com/acme/${name}`,
}));
export const TEAMS = { payments: { projects: [], paths: [], jobs: ['rspec q', 'rspec r'] } };
export const VERSION = 'bench';
const FAILURES_PER_PIPELINE = 50;
const RETENTION = 90 * DAY;
/** Breaks and incidents outlive the failures. */
const INCIDENTS_SINCE = 730 * DAY;
const TESTS = 3000;
const REASONS = 600;
const JOBS = 5;
const FOLDERS = 12;
const CAUSES = ['flaky_test', 'infrastructure', 'test_selection_gap', 'need_merge_train', 'code_change'];
const REMEDIES = { flaky_test: 'fix_test', test_selection_gap: 'run_job', need_merge_train: 'merge_train' };

const word = (number) => number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
/** Zipf's law, roughly: the nth is picked in proportion to 1/n. */
const skewed = (random, count) => Math.floor(count ** random.next()) - 1;
const PASSED = testHashesOf([new Set(Array.from({ length: 200 }, (_, index) => `Passing::case ${index}`))]);

export const ownersOf = (file) => `@acme/${file.split('/')[1]}`;

function attempt(random, pipeline, index) {
  const tests = new Set();
  while (tests.size < FAILURES_PER_PIPELINE / JOBS) tests.add(skewed(random, TESTS / JOBS) * JOBS + index);
  const failures = [...tests].map((test, order) => {
    const id = `Suite${word(test)}::does what it should`;
    return {
      signature: id,
      test: { id, hash: testHashOf(id), inReport: true, seconds: 1 },
      error: `reason/${test % REASONS}`,
      leading: order === 0,
      passedOnRerun: order === 1 && random.chance(0.2),
      line: `the ${word(test % REASONS)} service answered ${random.between(400, 599)} after ${random.between(1, 90)} s`,
      file: `spec/${word(test % FOLDERS)}/${word(test)}_spec.rb`,
    };
  });
  const job = {
    ...{ id: pipeline.id * 10 + index, pipelineId: pipeline.id, name: `rspec ${word(index)}`, stage: 'test' },
    ...{ status: 'failed', allowFailure: false, runner: 'shared' },
    ...{ startedAt: pipeline.createdAt, finishedAt: pipeline.finishedAt, seconds: 600 },
  };
  const verdict = {
    category: 'rspec_failure',
    confidence: 'high',
    reason: failures[0].line,
    evidence: { text: failures[0].line },
  };
  return { job, failed: { verdict }, failures, passedTests: PASSED };
}

function run(random, id, createdAt, mergeRequestIid) {
  const project = random.chance(0.8) ? PROJECTS[0] : random.pick(PROJECTS.slice(1));
  const mergeRequest = mergeRequestIid && { iid: mergeRequestIid, mode: 'merged_result', owner: 'user' };
  const pipeline = {
    ...{ projectId: project.id, projectPath: project.path, projectUrl: project.url, id },
    ...{ ref: mergeRequest ? `refs/merge-requests/${mergeRequestIid}/merge` : 'main', sha: String(id).padEnd(40, 'a') },
    ...{ status: 'failed', branch: 'main', onDefaultBranch: !mergeRequest, mergeRequest, triagers: [] },
    ...{ createdAt, finishedAt: createdAt + 10 * MINUTE, updatedAt: createdAt + 10 * MINUTE },
  };
  return { pipeline, attempts: Array.from({ length: JOBS }, (_, index) => attempt(random, pipeline, index)) };
}

/**
 * Oldest first. Those of the last 90 days are `retained`, and hold the failures: three in four are of merge requests, and
 * every second one of a default branch has an incident. Of the earlier ones only those with an incident are left.
 */
export function* pipelines(failures, now) {
  const random = new SeededRandom(1);
  const count = failures / FAILURES_PER_PIPELINE;
  const earlier = count - count / 8;
  for (let id = 1; id <= earlier; id++) {
    const age = RETENTION + (INCIDENTS_SINCE - RETENTION) * (1 - id / earlier);
    yield { ...run(random, id, Math.round(now - HOUR - age), null), retained: false, hasIncident: true };
  }
  for (let number = 1; number <= count; number++) {
    const createdAt = Math.round(now - HOUR - RETENTION * (1 - number / count));
    const mergeRequestIid = number % 4 === 0 ? null : Math.ceil(number / 8);
    yield { ...run(random, count + number, createdAt, mergeRequestIid), retained: true, hasIncident: number % 8 === 0 };
  }
}

/** As its branch's timeline keeps it. */
export function branchPipelineOf({ pipeline, attempts }) {
  const { id, projectId, projectUrl, sha, status, createdAt, updatedAt } = pipeline;
  const failed = attempts.map(({ job, failed: { verdict }, failures }) => {
    const attempt = {
      ...{ job, projectId, hasLog: true, retry: null, retrying: false, partial: false, testsRun: [TESTS / JOBS] },
      verdict: { category: verdict.category, family: 'test', transient: false, confidence: 'high', cluster: null },
      failures: failures.filter(({ passedOnRerun }) => !passedOnRerun),
    };
    return [jobKey(projectId, [], job.name), { attempts: [attempt], finished: true, tests: null }];
  });
  return {
    ...{ id, sha, status, createdAt, updatedAt, source: 'push', url: `${projectUrl}/-/pipelines/${id}` },
    ...{ passed: {}, failed: Object.fromEntries(failed), triggered: {}, running: false, version: VERSION },
  };
}

/** Each default-branch pipeline begins a break, which lasts up to an hour. The newest ones still fail. */
export function breakOf({ pipeline, attempts }, now) {
  const random = new SeededRandom(pipeline.id);
  const { id, projectId, projectPath, projectUrl, finishedAt: since } = pipeline;
  const { job, failures } = attempts[id % JOBS];
  const [{ test, line, file, error }] = failures;
  const cause = CAUSES[Math.floor(id / 8) % CAUSES.length];
  const fixedAt = since > now - 6 * HOUR ? null : since + random.between(1, 60) * MINUTE;
  const facts = {
    ...{ breakId: `${id}-0`, projectPath, branch: 'main', pipelineId: id, job: job.name, test: test.id, file },
    ...{ since, fixedAt, fixPipelineId: fixedAt && id + 4, fixedBy: fixedAt && 'change' },
    transientCause: cause === 'infrastructure' ? 'runner' : null,
    // The evidence does not always name what to change.
    remedy: (id % 3 === 0 && REMEDIES[cause]) || null,
    remedySubject: file.replace('spec/', 'app/'),
  };
  const endsAt = fixedAt ?? NO_END;
  return {
    cause,
    span: { pipeline, job: job.name, from: since, until: fixedAt, endsAt },
    record: {
      ...{ ...facts, projectId, failedIn: String(projectId), pipelineUrl: `${projectUrl}/-/pipelines/${id}` },
      ...{ lastFailedAt: since, endsAt, line, category: 'rspec_failure', more: 49 },
    },
    told: {
      ...{ ...facts, position: 0, brokenProjectId: projectId, clusterId: error, owners: ownersOf(file) },
      checkGap: cause === 'test_selection_gap' ? cause : null,
    },
  };
}

/** One in ten has a follow-up, of which a tenth are open. */
export function incidentOf(iid, { cause, told }) {
  const random = new SeededRandom(iid);
  const [createdAt, closedAt] = [told.since + MINUTE, told.since + HOUR];
  const isLabelled = iid % 7 > 0;
  const { url, path } = PROJECTS[0];
  const incident = {
    ...{ iid, title: `main is broken with ${told.job}`, url: `${url}/-/issues/${iid}`, createdAt, closedAt },
    ...{ confidential: false, excused: false, assignees: ['oncall'], obstacle: null },
    ...{ cause: isLabelled ? cause : null, labelledByPerson: true },
    labelledAt: isLabelled ? createdAt + random.between(1, 600) * MINUTE : null,
    ...{ guess: iid % 4 > 0 ? cause : 'code_change', guessConfidence: 'high', guessSeen: true },
    ...{ threadNoteId: iid, writeUpNoteId: null, category: 'rspec_failure' },
    ...{ brokenProjectId: told.brokenProjectId, branch: 'main' },
  };
  const followUp = {
    ...{ incidentIid: iid, kind: 'issue', projectPath: path, iid, url: `${url}/-/issues/${iid}` },
    ...{ title: 'Prevent it', owner: 'oncall', audience: 'tracker', linkedAt: closedAt },
    ...(iid % 100 === 0 ? { state: 'open', closedAt: null } : { state: 'closed', closedAt: closedAt + DAY }),
  };
  return { incident, breaks: [{ ...told, iid, openedAt: createdAt }], followUps: iid % 10 === 0 ? [followUp] : [] };
}
