import { describe, expect, it } from 'vitest';
import { mailTests } from '../../src/demo/flaky-test.js';
import { addEntry, parseQuarantine } from '../../src/quarantine/file.js';
import { judgeReports } from '../../src/quarantine/judge.js';
import { readReport } from '../../src/quarantine/report.js';
import { ENTRY, FLAKY, fails, junit, passes, suite, TIMEOUT } from '../support/junit.js';
import { throughServeAndSweep } from '../support/modes.js';
import { ask, FILE, flaked, proposedFile, requests, runMain } from '../support/quarantine.js';
import { runningStage, startBot } from '../support/stage.js';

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
  it('gets one entry for a test that receives another number each time', async () => {
    const slow = (took) => mailTests(`AssertionError: expected ${took} to be less than 100`);
    const { stage, incident } = await flaked({ job: slow(240) });
    for (const took of [611, 135]) {
      stage.gitlab.pipelines.retry((await runMain(stage, slow(took))).jobs[0], mailTests());
      await stage.settle();
    }
    const issue = stage.gitlab.tracker.open(stage.tracker, stage.oncall, { title: 'test_send is flaky' });
    stage.gitlab.tracker.comment(incident, stage.oncall, `@rca-bot track #${issue.iid}`);
    await stage.settle();
    await stage.sweep();
    await ask(stage, issue);

    expect(parseQuarantine(proposedFile(stage))).toMatchObject([
      { error: 'AssertionError: expected <*> to be less than 100' },
    ]);
  });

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
    [
      'one of two tests of the same name',
      { job: reporting(`${fails('Cart::adds up', TIMEOUT)}<testcase classname="Cart" name="adds up"/>`) },
      'another has the same name',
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
      'a file that is not UTF-8',
      (stage) => Object.assign(stage.project.files, { [FILE]: '# Ask Ren\ufffd first.\n' }),
      'without changing its other lines',
    ],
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

  it('lists one of two tests of the same name if their suites tell them apart', async () => {
    const namesake = '<testcase classname="Cart" name="adds up"/>';
    const report = junit(suite(fails('Cart::adds up', TIMEOUT), 'name="web"'), suite(namesake, 'name="api"'));
    const { stage, incident } = await flaked({ job: { ...mailTests(TIMEOUT), junit: report } });
    await ask(stage, incident);
    expect(parseQuarantine(proposedFile(stage))).toMatchObject([{ test: 'Cart::adds up', in: 'web' }]);
  });

  it.each([
    ['is refused if another entry shares its expiry', '*day', 'without changing its other lines', 0],
    ['is proposed if none does', '2026-12-16', 'I have opened', 1],
  ])('a renewal %s', async (_, otherExpiry, answer, opened) => {
    const { stage, incident } = await flaked();
    const both = addEntry(addEntry('', ENTRY), { ...ENTRY, test: 'other' });
    stage.project.files[FILE] = both.replace(ENTRY.expires, '&day 2026-12-16').replace(ENTRY.expires, otherExpiry);
    expect(await ask(stage, incident)).toContain(answer);
    expect(requests(stage)).toHaveLength(opened);
  });

  it('overwrites no change that lands during its edit, and can be made again', async () => {
    const { stage, incident } = await flaked();
    const { respond } = stage.gitlab;
    stage.gitlab.respond = (response, perform, request) => {
      if (request.method === 'POST' && request.path.endsWith('/branches')) stage.project.files[FILE] ??= '# Theirs.\n';
      return respond(response, perform, request);
    };
    expect(await ask(stage, incident)).toContain('changed while I was editing it');
    expect(requests(stage)).toEqual([]);

    expect(await ask(stage, incident)).toContain('I have opened');
    expect(proposedFile(stage)).toContain('# Theirs.');
  });

  it('is answered without a mention in quiet mode', async () => {
    const { stage, incident } = await flaked({ settings: { quiet: true } });
    expect(await ask(stage, incident)).toMatch(/^I have opened/);
  });

  it('is refused on an issue that tracks no failure', async () => {
    const stage = await runningStage();
    const issue = stage.gitlab.tracker.open(stage.tracker, stage.oncall, { title: 'Something is flaky' });
    expect(await ask(stage, issue)).toContain('I know of no failure here');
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

  it('works on the issue that the bot filed for the test', async () => {
    const { stage } = await flaked({ settings: { history: { fileIssues: { enabled: true, flakesAt: 1 } } } });
    await stage.sweep();
    const issue = stage.tracker.issues.find(({ author }) => author === stage.bot);

    expect(await ask(stage, issue)).toContain('I have opened');
    expect(parseQuarantine(proposedFile(stage))).toMatchObject([{ test: FLAKY, issue: issue.url }]);
  });

  it('is ignored from a stranger', async () => {
    const { stage, incident } = await flaked();
    const stranger = stage.gitlab.addUser('stranger');
    stage.tracker.roles.set(stranger.id, 0);
    expect(await ask(stage, incident, stranger)).toBe('');
    expect(requests(stage)).toEqual([]);
  });

  it('leaves a branch alone once a person has pushed to it', async () => {
    const { stage, incident } = await flaked();
    await ask(stage, incident);
    const [{ sourceBranch }] = requests(stage);
    requests(stage)[0].closed = true;
    const theirs = stage.gitlab.repositories.pushTo(stage.project, sourceBranch, stage.oncall, 'Try', ['mail.py']);

    expect(await ask(stage, incident)).toContain('I have opened');
    expect(requests(stage)[1].sourceBranch).toBe(`${sourceBranch}-2`);
    expect(stage.project.branches.get(sourceBranch)).toBe(theirs);
  });

  it('leaves out a new failure beside the flake', async () => {
    const { stage } = await flaked();
    await runMain(stage, mailTests());
    const both = reporting(fails(FLAKY, TIMEOUT) + fails('tests.test_tax::test_total', 'KeyError: no such rate'));
    const incident = stage.openIncident(await runMain(stage, both));
    await stage.settle();

    expect(await ask(stage, incident)).toContain('It leaves out other failures');
    expect(parseQuarantine(proposedFile(stage))).toMatchObject([{ test: FLAKY }]);
  });

  it('lists only the test that it names', async () => {
    const other = 'tests.test_sms::test_send';
    const { stage, incident } = await flaked({ job: reporting(fails(FLAKY, TIMEOUT) + fails(other, TIMEOUT)) });
    const askFor = (name) => ask(stage, incident, stage.oncall, name);
    expect(await askFor('tests/test_tax.py::test_tax')).toContain('no test of that name');
    expect(await askFor('test\\_send')).toContain('fits several tests');
    expect(requests(stage)).toEqual([]);

    expect(await askFor('`tests/test_sms.py::test_send`, please')).toMatch(/I have opened.*merge it\.$/);
    expect(parseQuarantine(proposedFile(stage))).toMatchObject([{ test: other }]);
    await askFor('these flaky tests, please!');
    expect(parseQuarantine(proposedFile(stage))).toHaveLength(2);
  });

  it.each([
    [['src/tax.py'], [FLAKY]],
    [['src/tax.py', 'src/mail.py'], []],
  ])('for a known flake beside a break by %j lists %j', async (files, listed) => {
    const inFile = (test, error, file) => fails(test, error).replace('<testcase', `<testcase file="${file}"`);
    const { stage } = await flaked();
    await runMain(stage, mailTests());
    stage.gitlab.repositories.push(stage.project, 'Round the tax', files);
    const both = reporting(
      inFile('tests.test_tax::test_total', 'KeyError: no such rate', 'tests/test_tax.py') +
        inFile(FLAKY, TIMEOUT, 'tests/test_mail.py'),
    );
    const incident = stage.openIncident(
      stage.gitlab.pipelines.run(stage.project, [{ ...both, log: 'ERROR: Job failed: exit code 1' }]),
    );
    await stage.settle();

    expect(await ask(stage, incident, stage.oncall, 'test_total')).toContain('I will not quarantine');
    await ask(stage, incident);
    const entries = requests(stage).flatMap(() => parseQuarantine(proposedFile(stage)));
    expect(entries.map(({ test }) => test)).toEqual(listed);
  });

  it("has an issue under a Go subtest's own name", async () => {
    const job = reporting(fails('acme/app::TestPoll/slow', 'no event after 2.01s'));
    const { stage } = await flaked({ job, settings: { history: { fileIssues: { enabled: true, flakesAt: 1 } } } });
    await stage.sweep();

    const issue = stage.tracker.issues.find(({ author }) => author === stage.bot);
    expect(issue.title).toBe('Flaky test: `acme/app::TestPoll/slow`');
  });

  it('is refused for a known flake that fails with another error', async () => {
    const { stage } = await flaked();
    const incident = stage.openIncident(await runMain(stage, mailTests('KeyError: no such recipient')));
    await stage.settle();
    expect(await ask(stage, incident)).toContain('no sign that it is flaky with this error');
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
