import { withoutMarker } from '../markdown/marker.js';
import { HOUR, MINUTE } from '../model/time.js';
import { QUARANTINE_FILE } from '../quarantine/entry.js';
import type { NewJob } from '../simulator/pipelines.js';
import type { SimMergeRequest } from '../simulator/records.js';
import type { Narrator } from './narrator.js';
import { failedTrace } from './sample-logs.js';
import type { Stage } from './stage.js';

const TIMEOUT = 'TimeoutError: no reply after 5.02s';
const OTHER_TESTS = 19;
const MOST_RUNS = 100;

/** A pytest job with its JUnit file, in which `test_send` fails with this error, or passes. */
export function mailTests(error: string | null = null): NewJob {
  const failure = error === null ? '' : `<failure message="${error}">${error}</failure>`;
  const others = Array.from(
    { length: OTHER_TESTS },
    (_, at) => `<testcase classname="tests.test_cart" name="test_${at}"/>`,
  );
  const cases = `<testcase classname="tests.test_mail" name="test_send">${failure}</testcase>${others.join('')}`;
  const junit = Buffer.from(
    `<?xml version="1.0"?><testsuites><testsuite name="pytest">${cases}</testsuite></testsuites>`,
  );
  if (error === null) return { name: 'pytest', status: 'success', junit };
  const output = [
    '=========================== short test summary info ============================',
    `FAILED tests/test_mail.py::test_send - ${error}`,
    `========================= 1 failed, ${OTHER_TESTS} passed in 7.31s =========================`,
  ];
  return {
    name: 'pytest',
    status: 'failed',
    junit,
    log: failedTrace('pytest --junitxml=report.xml', output.join('\n')),
  };
}

/** A flaky test, from its first failure to its release from quarantine. */
export async function tellOfFlakyTest(stage: Stage, narrate: Narrator): Promise<void> {
  const { project, oncall } = stage;
  const { repositories, pipelines, tracker } = stage.gitlab;
  const runMain = async (job: NewJob) => {
    await stage.advance(HOUR);
    repositories.push(project, 'Reword the guide', ['docs/guide.md']);
    const pipeline = pipelines.run(project, [job]);
    await stage.settle();
    return pipeline;
  };
  const proposed = (): SimMergeRequest | undefined =>
    project.mergeRequests.find(({ author, merged }) => author === stage.bot && !merged);

  await runMain(mailTests());
  const [failed] = (await runMain(mailTests(TIMEOUT))).jobs;
  const incident = stage.tracker.issues.findLast(({ type }) => type === 'incident');
  if (!failed || !incident) throw new Error('The bot opened no incident.');
  await stage.advance(10 * MINUTE);
  pipelines.retry(failed, mailTests());
  await stage.settle();
  const opening = stage.said(incident)[0]?.split('\n\n| Failed jobs')[0];
  narrate(
    `A test times out after a change to the docs, and passes on retry. The thread on #${incident.iid} begins:`,
    opening,
  );

  tracker.comment(incident, oncall, '@rca-bot quarantine');
  await stage.settle();
  narrate('@oncall comments `@rca-bot quarantine`. The bot replies:', stage.said(incident).at(-1));
  const quarantine = proposed();
  if (!quarantine) throw new Error('The bot opened no merge request.');
  repositories.merge(quarantine);
  narrate(`It is merged. ${QUARANTINE_FILE} now reads:`, project.files[QUARANTINE_FILE]?.trimEnd());
  tracker.comment(incident, oncall, '/label ~"master_broken::rca::flaky_test"\n/close');

  await runMain(mailTests());
  await runMain({ ...mailTests(TIMEOUT), status: 'success' });
  narrate('It flakes again, and its job stays green. The bot records the failure, and tells nobody.');

  repositories.push(project, 'Wait for the mail server to start', ['tests/test_mail.py']);
  for (let runs = 0; runs < MOST_RUNS && !proposed(); runs++) await runMain(mailTests());
  const release = proposed();
  if (!release) throw new Error('The bot did not release the test.');
  narrate(
    `Somebody fixes it, and it keeps passing. The bot opens !${release.iid}, "${release.title}":`,
    withoutMarker(release.description ?? ''),
  );
  repositories.merge(release);
}
