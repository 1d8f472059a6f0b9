import { describe, expect, it } from 'vitest';
import { renderPage } from '../../src/dashboard/render-page.js';
import { mailTests } from '../../src/demo/flaky-test.js';
import { passesToRuleOut } from '../../src/features/quarantine/standing.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { addEntry, parseQuarantine } from '../../src/quarantine/file.js';
import { judgeReports } from '../../src/quarantine/judge.js';
import { readReport } from '../../src/quarantine/report.js';
import { ENTRY, FLAKY, fails, junit, passes, suite, TIMEOUT } from '../support/junit.js';
import { throughServeAndSweep } from '../support/modes.js';
import { runningStage, startBot } from '../support/stage.js';

const FILE = 'rca-quarantine.yml';
const EXCUSED = { ...mailTests(TIMEOUT), status: 'success' };
const requests = (stage) => stage.project.mergeRequests.filter(({ author }) => author === stage.bot);
const proposedFile = (stage) => requests(stage).at(-1).commits.at(-1).contents[FILE];

async function runMain(stage, job, times = 1) {
  for (let run = 0; run < times; run++) {
    stage.clock.now += MINUTE;
    stage.gitlab.repositories.push(stage.project, 'Reword the guide', ['docs/guide.md']);
    stage.gitlab.pipelines.run(stage.project, [job]);
  }
  await stage.settle();
  return stage.gitlab.world.pipelines.at(-1);
}

/** An incident whose job failed, and passed on retry unless told otherwise. */
async function flaked({ start = runningStage, job = mailTests(TIMEOUT), retry = true, settings = {} } = {}) {
  const stage = await start(settings);
  await runMain(stage, mailTests());
  const pipeline = await runMain(stage, job);
  const incident = stage.openIncident(pipeline);
  await stage.settle();
  if (retry) stage.gitlab.pipelines.retry(pipeline.jobs[0], mailTests());
  await stage.settle();
  return { stage, incident };
}

async function ask(stage, issue, user = stage.oncall) {
  const before = stage.said(issue).length;
  stage.gitlab.tracker.comment(issue, user, '@rca-bot quarantine');
  await stage.settle();
  return stage
    .said(issue)
    .slice(before)
    .join('\n')
    .replace(/\(http[^)]+\)/g, '');
}

async function quarantined(options = {}) {
  const { stage, incident } = await flaked(options);
  await ask(stage, incident);
  stage.gitlab.repositories.merge(requests(stage)[0]);
  await runMain(stage, EXCUSED);
  const notices = () => stage.said(incident).filter((text) => /quarantined test/.test(text));
  return { stage, incident, notices };
}

throughServeAndSweep('a quarantine', (start) => {
  it('is proposed once, with an entry that excuses the next flake and no other error', async () => {
    const { stage, incident } = await flaked({ start });
    const { head } = stage.project;

    expect(await ask(stage, incident)).toBe(
      '@oncall I have opened [`acme/app!1`], which quarantines the flaky test. Please review and merge it.',
    );
    expect(await ask(stage, incident)).toContain('[`acme/app!1`] already quarantines');
    expect(requests(stage)).toMatchObject([{ title: `Quarantine ${FLAKY}`, merged: null }]);
    expect(stage.project.head).toBe(head);

    const entries = parseQuarantine(proposedFile(stage));
    expect(entries).toEqual([{ ...ENTRY, issue: incident.url, owner: '@oncall', expires: '2027-01-14' }]);
    const excused = (error) => {
      const report = readReport('report.xml', Buffer.from(mailTests(error).junit), { redact: (text) => text });
      return judgeReports([report], entries, stage.clock.now).excused;
    };
    expect(excused('TimeoutError: no reply after 5.4s')).toHaveLength(1);
    expect(excused('KeyError: no such recipient')).toEqual([]);

    stage.gitlab.repositories.merge(requests(stage)[0]);
    expect(await ask(stage, incident)).toContain('already, with this error');
  });

  it("is proposed from the flaky test's own issue", async () => {
    const { stage, incident } = await flaked({ start });
    const issue = stage.gitlab.tracker.open(stage.tracker, stage.oncall, { title: 'test_send is flaky' });
    expect(stage.said(issue)).toEqual([]);
    stage.gitlab.tracker.comment(incident, stage.oncall, `@rca-bot track #${issue.iid}`);
    await stage.settle();
    await stage.sweep();

    expect(await ask(stage, issue)).toContain('I have opened');
    expect(parseQuarantine(proposedFile(stage))).toMatchObject([{ test: FLAKY, issue: issue.url }]);
    expect(await ask(stage, incident)).toContain('already quarantines');
  });
});

describe('a request to quarantine', () => {
  const reporting = (cases) => ({ ...mailTests(TIMEOUT), junit: junit(suite(cases + passes(19))) });
  const many = Array.from({ length: 6 }, (_, at) => fails(`tests.test_mail::test_${at}`, TIMEOUT)).join('');

  it.each([
    ['a failure that never passed', { retry: false }, 'no sign that it is flaky'],
    [
      'a failure that is no test',
      { job: { name: 'pytest', log: 'fatal: Could not resolve host: example.com' } },
      'not a single test',
    ],
    ['a test without an error', { job: reporting(fails(FLAKY, 'Test failed')) }, 'gives no error'],
    [
      'a file that did not load',
      { job: reporting(fails('::tests/test_mail.py', 'ImportError: no module smtp')) },
      'not a single test',
    ],
    ['six tests at once', { job: reporting(many) }, 'share a cause'],
    [
      'a job without JUnit files',
      { job: { ...mailTests(TIMEOUT), junit: undefined } },
      '`rca-bot quarantine add --junit',
    ],
  ])('is refused for %s', async (_name, options, reason) => {
    const { stage, incident } = await flaked(options);
    expect(await ask(stage, incident)).toContain(reason);
    expect(requests(stage)).toEqual([]);
  });

  it.each([
    [
      'a Reporter of the project',
      (stage) => stage.project.roles.set(stage.oncall.id, 20),
      'needs the Developer role in the project',
    ],
    ['a token that may not push', (stage) => stage.project.roles.set(stage.bot.id, 20), 'My token may not push'],
    ['a malformed file', (stage) => Object.assign(stage.project.files, { [FILE]: 'tests: 3' }), 'it is malformed'],
    [
      'a rule on branch names',
      (stage) => Object.assign(stage.project, { pushRules: { branchName: /^fix/ } }),
      '`quarantineBranch`',
    ],
    [
      'a test that has since failed three times in a row',
      (stage) => runMain(stage, mailTests(TIMEOUT), 3),
      'looks broken',
    ],
    [
      'public code with private jobs',
      (stage) => Object.assign(stage.project, { visibility: 'public', publicJobs: false }) && startBot(stage),
      'more readers than its jobs',
    ],
  ])('is refused for %s', async (_name, arrange, reason) => {
    const { stage, incident } = await flaked();
    await arrange(stage);
    expect(await ask(stage, incident)).toContain(reason);
    expect(requests(stage)).toEqual([]);
  });

  it("keeps a secret, and a private incident's address, out of a public project", async () => {
    const secret = `glpat-${'aB3dE6gH9jK2mN5pQ8sT'}`;
    const { stage, incident } = await flaked({ job: mailTests(`ConnectionError: refused the token ${secret}`) });
    stage.project.visibility = 'public';
    await startBot(stage);
    await ask(stage, incident);

    const written = proposedFile(stage) + requests(stage)[0].description;
    expect(written).toContain('ConnectionError: refused');
    expect(written).not.toContain(secret);
    expect(written).not.toContain(stage.tracker.path);
  });

  it("keeps the file's other lines, and counts the job's report files", async () => {
    const job = { ...mailTests(TIMEOUT), junit: mailTests(TIMEOUT).junit + junit(suite(passes(5, 'tests.test_tax'))) };
    const { stage, incident } = await flaked({ job });
    stage.project.files[FILE] = `# Ask Ada first.\n${addEntry('', { ...ENTRY, test: 'other' })}`;
    await ask(stage, incident);

    expect(proposedFile(stage)).toContain(stage.project.files[FILE]);
    expect(parseQuarantine(proposedFile(stage))[1]).toMatchObject({ suiteSize: 25, reports: 2 });
  });

  it.each(['branch', 'commit', 'merge request'])('goes on with an empty database after making its %s', async (last) => {
    const { stage, incident } = await flaked();
    await ask(stage, incident);
    await stage.stopBot();
    const [request] = requests(stage);
    incident.discussions[0].notes.pop();
    if (last !== 'merge request') stage.project.mergeRequests.pop();
    if (last === 'branch') stage.project.branches.set(request.sourceBranch, stage.project.head);

    await startBot(stage);
    await stage.sweep();
    expect(requests(stage)).toMatchObject([{ sourceBranch: request.sourceBranch, commits: [expect.anything()] }]);
    expect(stage.said(incident).filter((text) => text.includes('acme/app!1'))).toHaveLength(1);
  });
});

describe('a quarantined test', () => {
  it('is released once its passes rule out its old rate, and not again after a person said no', async () => {
    const { stage } = await quarantined();
    await runMain(stage, mailTests(), 19);
    expect(requests(stage)).toHaveLength(1);

    await runMain(stage, mailTests());
    const release = requests(stage)[1];
    expect(release).toMatchObject({ title: `Release ${FLAKY} from quarantine`, merged: null });
    expect(release.description).toContain('passed 20 runs in a row. Before, it failed in 2 of 2');
    expect(parseQuarantine(proposedFile(stage))).toEqual([]);

    release.closed = true;
    await startBot(stage);
    await stage.sweep();
    expect(requests(stage)).toHaveLength(2);
  });

  it.each([
    ['a flake in a green job', EXCUSED],
    ['green jobs without a report', { name: 'pytest', status: 'success' }],
    ['green jobs that did not run it', { name: 'pytest', status: 'success', junit: junit(suite(passes(19))) }],
  ])('is not released across %s', async (_name, job) => {
    const { stage } = await quarantined();
    await runMain(stage, mailTests(), 19);
    await runMain(stage, job, 2);
    expect(requests(stage)).toHaveLength(1);
  });

  it('needs more passes the rarer its flakes were', () => {
    expect({ often: passesToRuleOut(5, 10), tenth: passesToRuleOut(10, 100), rare: passesToRuleOut(2, 100) }).toEqual({
      often: 20,
      tenth: 50,
      rare: 365,
    });
  });

  it('has its issue told once that it fails every time, and once that it will expire', async () => {
    const { stage, notices } = await quarantined();
    await runMain(stage, EXCUSED, 3);
    expect(notices()).toEqual([]);
    await runMain(stage, EXCUSED);
    await runMain(stage, EXCUSED);
    expect(notices()).toEqual([expect.stringContaining('has failed each of its last 5 runs')]);

    await stage.advance(22 * DAY);
    expect(notices()).toHaveLength(1);
    await stage.advance(DAY);
    expect(notices()[1]).toContain('is excused until 2027-01-14');

    await startBot(stage);
    await runMain(stage, EXCUSED, 5);
    expect(notices()).toHaveLength(2);
  });

  it('is listed with its age and owner, also with a new database, for those who may read its project', async () => {
    const { stage } = await quarantined();
    await stage.advance(5 * DAY);
    await startBot(stage, { summary: { enabled: true } });
    await runMain(stage, mailTests());
    const page = async (readableProjects) =>
      (await renderPage({ ...stage.running.app.context, readableProjects }, 'quarantine', {})).html;

    expect(await page([stage.project.id])).toMatch(/test_send.*@oncall.*Days listed">5</s);
    expect(await page([stage.tracker.id])).not.toContain('test_send');
    await stage.advance(DAY + HOUR);
    await stage.sweep();
    expect(stage.tracker.issues.at(-1).description).toContain(
      `| \`${FLAKY}\` | \`acme/app\` | \`@oncall\` | 6 | 2027-01-14 |`,
    );
  });
});
