import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../src/model/time.js';
import {
  brokenBranch,
  busyBranch,
  chatServer,
  incidentsOn,
  NO_RUNNER,
  OPEN,
  ORDER,
  paragraphsOf,
  specs,
  USER,
} from '../support/busy-branch.js';
import { throughServeAndSweep } from '../support/modes.js';
import {
  emptyStage,
  incidentWithThread,
  mentionsIn,
  NO_HISTORY,
  repliesOn,
  runningStage,
  startBot,
} from '../support/stage.js';

throughServeAndSweep('a new break', (start) => {
  it.each([
    ['mentions the triagers', {}, [], ['@oncall']],
    [
      'goes to whoever is on duty',
      { openIncidents: { enabled: true, rotation: ['first', 'second'] } },
      ['first'],
      ['@first'],
    ],
    [
      'goes to the owner of the failing file',
      { openIncidents: { enabled: true, rotation: ['first'], codeOwners: true } },
      ['second'],
      ['@second', '@acme/models'],
    ],
    ['tells nobody in quiet mode', { quiet: true, openIncidents: { enabled: true, rotation: ['first'] } }, [], []],
  ])('%s', async (_, settings, assignees, mentions) => {
    const withTeam = async (...args) => {
      const stage = await start(...args);
      for (const name of ['first', 'second']) stage.gitlab.addUser(name);
      stage.project.files.CODEOWNERS = 'spec/models/ @second @acme/models someone@example.com';
      return stage;
    };
    const { incident } = await brokenBranch(withTeam, settings);

    expect([incident.assignees.map(({ username }) => username), mentionsIn(incident.description)]).toEqual([
      assignees,
      mentions,
    ]);
  });

  it('is heard of as soon as its job has failed, unless a retry follows', async () => {
    const stage = await start(OPEN);
    stage.project.hooks[0].settings.job_events = true;
    const { pipelines } = stage.gitlab;
    const branch = busyBranch(stage);
    const [job] = (
      await branch.ran([
        { name: 'rspec', status: 'running' },
        { name: 'slow', status: 'running' },
      ])
    ).jobs;
    pipelines.update(job, specs(USER));
    const retry = pipelines.retry(job, { status: 'pending' });
    await stage.settle();
    expect(incidentsOn(stage)).toEqual([]);

    pipelines.update(retry, specs(USER));
    await stage.settle();
    expect(incidentsOn(stage).map((each) => stage.said(each).length)).toEqual([1]);
  });

  it('gets one chat message, and one more when the branch is green, even with an empty database between', async () => {
    const chat = await chatServer();
    const env = { RCA_CHAT_WEBHOOK_URL: `${chat.url}/all` };
    const { stage, branch, culprit, incident } = await brokenBranch(start, {}, env);
    await branch.ran([specs(USER)]);
    await startBot(stage, OPEN, env);
    branch.revert(culprit);
    await branch.ran([specs()]);
    await startBot(stage, OPEN, env);

    expect(chat.messages.map(({ text }) => text)).toEqual([
      expect.stringMatching(
        new RegExp(
          `\`acme/app\` \`main\` is broken.*User falls back.*Most likely <${culprit.url}\\|acme/app!1> "Rework user".*<${incident.url}\\|`,
        ),
      ),
      expect.stringMatching(/is green again, after 3 min\. Fixed by <.*\|acme\/app!2> "Revert/),
    ]);
  });

  it.each([
    ['nobody has replied', () => {}, [['@lead'], ['@boss']]],
    [
      'a person has answered',
      ({ stage, incident }) => stage.gitlab.tracker.comment(incident, stage.oncall, 'Looking.'),
      [['@lead']],
    ],
    ['the branch has recovered', ({ branch }) => branch.run([specs()]), [['@lead']]],
  ])('is escalated until %s', async (_, between, mentions) => {
    const escalation = [
      { afterMinutes: 30, mention: ['lead'] },
      { afterMinutes: 60, mention: ['boss'] },
    ];
    const broken = await brokenBranch(start, { escalation });
    await broken.stage.advance(30 * MINUTE);
    between(broken);
    await broken.stage.advance(40 * MINUTE);

    expect(
      repliesOn(broken.stage, broken.incident)
        .filter((text) => text.includes('still red'))
        .map(mentionsIn),
    ).toEqual(mentions);
  });
});

it('an escalation names what fails, and counts from the relapse and not over the green hours', async () => {
  const { stage, branch, incident } = await brokenBranch(runningStage, {
    escalation: [{ afterMinutes: 30, mention: ['lead'] }],
  });
  const escalations = () => repliesOn(stage, incident).filter((text) => text.includes('still red'));
  branch.land(USER);
  await branch.ran([specs()]);
  await stage.advance(180 * MINUTE);
  branch.land(USER);
  await branch.ran([specs(USER)]);
  await stage.advance(25 * MINUTE);
  expect(escalations()).toEqual([]);

  await stage.advance(10 * MINUTE);
  expect(escalations()).toEqual([
    expect.stringMatching(
      /^@lead \[`user::User falls back to the username`\]\(\S+\) fails on `main`\. .* after 30 minutes/,
    ),
  ]);
});

it('an escalation loses the name of the test when its incident is opened to more readers', async () => {
  const stage = await emptyStage();
  stage.tracker.visibility = 'public';
  await startBot(stage, { ...OPEN, escalation: [{ afterMinutes: 30, mention: ['lead'] }] });
  const branch = busyBranch(stage);
  branch.land(USER);
  await branch.ran([specs(USER)]);
  await stage.advance(35 * MINUTE);
  const [incident] = incidentsOn(stage);
  expect(repliesOn(stage, incident)).toEqual([expect.stringContaining('User falls back')]);

  stage.gitlab.tracker.edit(incident, stage.oncall, { confidential: false });
  await stage.settle();
  expect(repliesOn(stage, incident)).toEqual([expect.stringContaining('I have taken my text out')]);
});

describe('chat', () => {
  it("goes to the project's own webhook, and its text stays text", async () => {
    const chat = await chatServer();
    const stage = await runningStage(
      { ...OPEN, chat: { routes: { acme: 'RCA_CHAT_WEBHOOK_URL_ACME', 'acme/ap': 'RCA_CHAT_WEBHOOK_URL' } } },
      { RCA_CHAT_WEBHOOK_URL: `${chat.url}/all`, RCA_CHAT_WEBHOOK_URL_ACME: `${chat.url}/acme` },
    );
    const branch = busyBranch(stage);
    branch.land(USER, '<!channel> @here & <https://example.com|me>');
    await branch.ran([specs(USER)]);

    expect(chat.messages).toEqual([
      { path: '/acme', text: expect.stringContaining('&lt;!channel&gt; @\u200bhere &amp; &lt;https:\u200b//') },
    ]);
  });

  it('hears only of the breaks that are routed to it, and of their end', async () => {
    const chat = await chatServer();
    const stage = await runningStage(
      { ...NO_HISTORY, chat: { routes: { 'acme/pay': 'RCA_CHAT_WEBHOOK_URL_PAY' } } },
      { RCA_WATCH: 'acme', RCA_CHAT_WEBHOOK_URL: `${chat.url}/all`, RCA_CHAT_WEBHOOK_URL_PAY: `${chat.url}/pay` },
    );
    const [app, pay] = [busyBranch(stage), busyBranch(stage, stage.gitlab.addProject('acme/pay'))];
    const pipelines = [app.run([specs(USER)]), pay.run([specs(ORDER)])];
    stage.openIncident(pipelines[0], { description: pipelines.map(({ url }) => url).join(' ') });
    await stage.settle();
    const heard = (channel) => chat.messages.filter(({ path }) => path === channel).map(({ text }) => text);

    expect(heard('/all')).toEqual([expect.stringContaining('`acme/app` `main` is broken')]);
    expect(heard('/pay')).toEqual([expect.stringContaining('`acme/pay` `main` is broken')]);
    expect(heard('/pay')[0]).not.toContain(USER.example);

    pay.push();
    await pay.ran([specs()]);
    await stage.sweep();
    expect(heard('/pay').slice(1)).toEqual([expect.stringContaining('`acme/pay` `main` is green again')]);
    expect(heard('/all')).toHaveLength(1);
  });

  it('hears only the address of a confidential incident, and nothing in quiet mode', async () => {
    const chat = await chatServer();
    for (const quiet of [false, true]) {
      const stage = await runningStage({ ...NO_HISTORY, quiet }, { RCA_CHAT_WEBHOOK_URL: chat.url });
      await incidentWithThread(stage, { confidential: true });
    }

    expect(chat.messages.map(({ text }) => text.replace(/<.*>/, 'LINK'))).toEqual([
      ':red_circle: LINK is confidential. A branch is broken.',
    ]);
  });

  it("hears once of a break for which a team's automation opens two incidents", async () => {
    const chat = await chatServer();
    const stage = await runningStage(NO_HISTORY, { RCA_CHAT_WEBHOOK_URL: chat.url });
    await incidentWithThread(stage);
    await incidentWithThread(stage);

    expect(chat.messages).toHaveLength(1);
  });
});

describe('the first paragraph', () => {
  it.each([
    [
      'revert',
      (branch) => branch.land(USER) && [specs(USER)],
      '**Next: revert it** (`@rca-bot revert`), or fix forward.',
    ],
    ['retry', () => [NO_RUNNER], '**Next: retry** (`@rca-bot retry`).'],
  ])('says to %s', async (_, jobsOf, next) => {
    const stage = await runningStage(OPEN);
    const branch = busyBranch(stage);
    await branch.ran(jobsOf(branch));

    expect(paragraphsOf(stage, incidentsOn(stage)[0])[0]).toContain(next);
  });

  it('says to retry what looks like a known flake', async () => {
    const stage = await runningStage({ ...OPEN, history: {} });
    const branch = busyBranch(stage);
    stage.gitlab.pipelines.retry(branch.run([specs(USER)]).jobs[0], specs());
    await stage.settle();
    stage.openIncident(branch.run([specs(USER)]));
    await stage.settle();

    expect(paragraphsOf(stage, incidentsOn(stage)[0])[0]).toContain(
      'It may be a flake. **Next: retry** (`@rca-bot retry`). If it passes, quarantine the test',
    );
  });

  it('links a revert that somebody has opened', async () => {
    const { stage, incident } = await brokenBranch(runningStage);
    stage.gitlab.repositories.open(stage.project, { title: 'Revert "Rework user"', author: stage.oncall, files: [] });
    await stage.advance(15 * MINUTE);

    expect(paragraphsOf(stage, incident)[0]).toContain('**Next: merge its revert**, [`acme/app!2`].');
  });
});
