// Made-up pipelines and incidents, with the skew of real ones: a few tests and reasons cause most failures.
import { SeededRandom } from '../../dist/demo/seeded-random.js';
import { testHashesOf, testHashOf } from '../../dist/model/test-identity.js';
import { DAY, HOUR, MINUTE } from '../../dist/model/time.js';

export const PROJECT = { id: 1, path: 'acme/app', url: 'https://gitlab.example.com/acme/app' };
export const FAILURES_PER_PIPELINE = 50;
const TESTS = 3000;
const REASONS = 600;
const JOBS = 5;
const CAUSES = ['flaky_test', 'infrastructure', 'test_selection_gap', 'need_merge_train', 'code_change'];

const word = (number) => number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
/** Zipf's law, roughly: the nth is picked in proportion to 1/n. */
const skewed = (random, count) => Math.floor(count ** random.next()) - 1;
const PASSED = testHashesOf([new Set(Array.from({ length: 200 }, (_, index) => `Passing::case ${index}`))]);

function attempt(random, pipeline, index) {
  const tests = new Set();
  while (tests.size < FAILURES_PER_PIPELINE / JOBS) tests.add(skewed(random, TESTS / JOBS) * JOBS + index);
  const failures = [...tests].map((test, order) => {
    const id = `Suite${word(test)}::does what it should`;
    return {
      test: { id, hash: testHashOf(id), inReport: true, seconds: 1 },
      leading: order === 0,
      passedOnRerun: order === 0 && random.chance(0.2),
      line: `the ${word(test % REASONS)} service answered ${random.between(400, 599)} after ${random.between(1, 90)} s`,
      file: `spec/${word(test)}_spec.rb`,
    };
  });
  const job = {
    id: pipeline.id * 10 + index,
    name: `rspec ${word(index)}`,
    status: 'failed',
    allowFailure: false,
    stage: 'test',
    runner: 'shared',
    startedAt: pipeline.createdAt,
    finishedAt: pipeline.finishedAt,
    seconds: 600,
  };
  const verdict = {
    category: 'rspec_failure',
    confidence: 'high',
    reason: failures[0].line,
    evidence: { text: failures[0].line },
  };
  return { job, failed: { verdict }, failures, passedTests: PASSED };
}

/** Oldest first, over the 90 days before `now`. Three in four are merge request pipelines. */
export function* pipelines(failures, now) {
  const random = new SeededRandom(1);
  const count = failures / FAILURES_PER_PIPELINE;
  for (let id = 1; id <= count; id++) {
    const createdAt = Math.round(now - HOUR - 90 * DAY * (1 - id / count));
    const mergeRequest = id % 4 === 0 ? null : { iid: Math.ceil(id / 8), mode: 'merged_result', owner: 'user' };
    const ref = mergeRequest ? `refs/merge-requests/${mergeRequest.iid}/merge` : 'main';
    const times = { createdAt, finishedAt: createdAt + 10 * MINUTE, updatedAt: createdAt + 10 * MINUTE };
    const pipeline = {
      projectId: PROJECT.id,
      projectPath: PROJECT.path,
      projectUrl: PROJECT.url,
      id,
      ref,
      sha: 'a'.repeat(40),
      status: 'failed',
      branch: 'main',
      onDefaultBranch: !mergeRequest,
      ...times,
      mergeRequest,
      triagers: [],
    };
    yield { pipeline, attempts: Array.from({ length: JOBS }, (_, index) => attempt(random, pipeline, index)) };
  }
}

/** Over the two years before `now`. */
export function* incidents(count, now) {
  const random = new SeededRandom(2);
  for (let iid = 1; iid <= count; iid++) {
    const createdAt = Math.round(now - HOUR - 730 * DAY * (1 - iid / count));
    const cause = random.chance(0.15) ? null : random.pick(CAUSES);
    yield {
      iid,
      title: `main is broken with rspec ${iid}`,
      url: `${PROJECT.url}/-/issues/${iid}`,
      createdAt,
      closedAt: createdAt + HOUR,
      confidential: false,
      excused: false,
      assignees: ['oncall'],
      cause,
      labelledAt: cause && createdAt + random.between(1, 600) * MINUTE,
      labelledByPerson: true,
      obstacle: null,
      guess: random.pick(CAUSES),
      guessConfidence: 'high',
      guessSeen: true,
      threadNoteId: iid,
      writeUpNoteId: null,
      category: 'rspec_failure',
      brokenProjectId: PROJECT.id,
      branch: 'main',
    };
  }
}

/** Each default-branch pipeline begins a break, which lasts up to an hour. The newest ones still fail. */
export function breakOf(pipeline, [{ job, failures }], now) {
  const since = pipeline.finishedAt;
  const fixedAt = since > now - 6 * HOUR ? null : since + (1 + (pipeline.id % 60)) * MINUTE;
  const endsAt = fixedAt ?? since + 7 * DAY;
  const span = { pipeline, job: job.name, from: since, until: fixedAt, endsAt };
  const record = {
    ...{ projectId: PROJECT.id, projectPath: PROJECT.path, branch: 'main', breakId: `${pipeline.id}-0` },
    lastFailedAt: since,
    ...{ pipelineId: pipeline.id, pipelineUrl: `${PROJECT.url}/-/pipelines/${pipeline.id}`, since, fixedAt, endsAt },
    ...{ fixPipelineId: fixedAt && pipeline.id + 4, fixedBy: fixedAt && 'change', transientCause: null },
    ...{ job: job.name, test: failures[0].test.id, line: failures[0].line, category: 'rspec_failure', more: 49 },
  };
  return { span, record };
}

/** One break for each incident, and a follow-up for one in ten, of which a tenth are open. */
export function detailsOf({ iid, createdAt, closedAt, cause }) {
  const random = new SeededRandom(iid);
  const broken = {
    ...{
      iid,
      openedAt: createdAt,
      position: 0,
      breakId: `${iid}-0`,
      brokenProjectId: PROJECT.id,
      projectPath: PROJECT.path,
    },
    ...{
      branch: 'main',
      pipelineId: iid,
      since: createdAt,
      fixedAt: closedAt,
      fixPipelineId: iid + 4,
      fixedBy: 'change',
    },
    ...{
      transientCause: cause === 'infrastructure' ? 'runner' : null,
      checkGap: cause === 'test_selection_gap' ? cause : null,
    },
    ...{
      clusterId: `reason/${skewed(random, REASONS)}`,
      job: `rspec ${word(iid % JOBS)}`,
      owners: `@acme/${word(iid % 12)}`,
    },
  };
  const followUp = {
    ...{ incidentIid: iid, kind: 'issue', projectPath: PROJECT.path, iid, url: `${PROJECT.url}/-/issues/${iid}` },
    ...{ title: 'Prevent it', owner: 'oncall', audience: 'tracker', linkedAt: closedAt },
    ...(iid % 100 === 0 ? { state: 'open', closedAt: null } : { state: 'closed', closedAt: closedAt + DAY }),
  };
  return { breaks: [broken], followUps: iid % 10 === 0 ? [followUp] : [] };
}
