// What people and pipelines do in one episode, and what the bot owes for each deed.
import { SUBJECTS, sourceOf } from '../../../dist/demo/sample-suite.js';
import { suiteJob } from '../../../dist/demo/suite-job.js';
import { HOUR, SECOND } from '../../../dist/model/time.js';
import { CI_FILE, contains, finish as finishProbe, onProbe } from '../../support/probes.js';
import { outside } from './virtual-time.js';

/** A Sunday. The summary of week 49 is overdue, and that of week 50 falls due at hour 22. */
export const START = Date.parse('2026-12-13T10:00:00Z');

export const SETTINGS = {
  triagers: ['oncall'],
  openIncidents: { enabled: true },
  mergeRequestNotes: { enabled: true },
  automation: { retry: true },
  bisect: { jobs: ['rspec'] },
  escalation: [{ afterMinutes: 240, mention: ['lead'] }],
  reminders: { afterHours: [12, 22] },
  summary: { enabled: true },
  chat: { routes: { 'acme/shop': 'RCA_CHAT_WEBHOOK_URL_SHOP', 'acme/api': 'RCA_SLACK_CHANNEL_API' } },
};

const specs = (...failing) => suiteJob('rspec', SUBJECTS, failing);
const NO_RUNNER = { name: 'build', failureReason: 'runner_system_failure' };

const CHANNELS = { 'acme/shop': 'shop', 'acme/api': 'slack' };

/** Acts, each with its hour and its deeds. The hours lie far from any at which something falls due. */
export function story(stage, projects, ledger, random) {
  const { gitlab, oncall } = stage;
  const { repositories, pipelines, tracker } = gitlab;
  const inEach = (deed) => projects.map((project, index) => () => deed(project, project.path, SUBJECTS[index]));
  const say = (subject, text) => tracker.comment(ledger.incidentOf(subject), oncall, text);
  const oweChat = (subject, news) => ledger.owe(subject, `${news} in chat ${CHANNELS[subject] ?? 'all'}`);
  const everyIncident = [...projects.map(({ path }) => path), 'release', 'runner'];
  const oweAll = (fact) => everyIncident.forEach((subject) => void ledger.owe(subject, fact));

  for (const project of projects) {
    repositories.push(project, 'Start', ['README.md']).ciFile = CI_FILE;
    pipelines.run(project, [specs()]);
  }

  function breakMain(project, subject, broken) {
    const open = (title, files) => repositories.open(project, { title, author: oncall, files });
    repositories.merge(open(`Rework ${broken.model}`, [sourceOf(broken)]));
    pipelines.run(project, [specs(broken)]);
    repositories.test(open('Bystander', []), [specs(broken)], 'merge');
    ledger.owe(subject, 'incident', `thread on ${broken.model}_spec.rb`, 'note on !2, not your fault');
    oweChat(subject, 'red');
  }

  /** On a branch that the bot does not guard, so a team's automation opens the incident. */
  function report(name, jobs) {
    const pipeline = pipelines.run(projects[0], jobs, { ref: name });
    const incident = stage.openIncident(pipeline);
    ledger.name(incident, name);
    return { incident, jobs: pipeline.jobs };
  }

  let release;
  function breakRelease() {
    release = report('release', [specs(SUBJECTS.at(-1))]);
    // The thread is then on the second page.
    for (let count = 0; count < 100; count++)
      tracker.comment(release.incident, stage.automation, 'changed the description', { system: true });
    ledger.owe('release', `thread on ${SUBJECTS.at(-1).model}_spec.rb`);
    oweChat('release', 'red');
  }

  function loseRunner() {
    const { jobs } = report('runner', [NO_RUNNER, { ...NO_RUNNER, name: 'compile' }]);
    ledger.owe('runner', 'thread on runner_system_failure', 'auto-retry, I retried 2 jobs');
    oweChat('runner', 'red');
    for (const { id } of jobs) ledger.owe(`job ${id}`, 'retried');
  }

  function askForRetry() {
    say('release', '@rca-bot retry');
    ledger.owe('release', 'answer to @rca-bot retry, I retried 1 job');
    ledger.owe(`job ${release.jobs[0].id}`, 'retried');
  }

  const ask = (command) => (_project, subject) => {
    say(subject, `@rca-bot ${command}`);
    ledger.owe(subject, `answer to @rca-bot ${command}`);
    if (command === 'revert') ledger.owe(subject, 'This reverts merge request !1');
    if (command === 'revert' && CHANNELS[subject] === 'slack') oweChat(subject, 'revert');
  };

  onProbe(gitlab, (probe) => {
    const isBroken = contains(probe, probe.project.mergeRequests[0].merged.mergeCommit);
    const rspec = isBroken ? specs(SUBJECTS[projects.indexOf(probe.project)]) : specs();
    outside(random.between(SECOND, 40 * SECOND), () => finishProbe(gitlab, probe, rspec));
  });

  /** With one change in the range, it runs the two controls and then the change again. */
  function askForBisection(project, subject) {
    ask('bisect')(project, subject);
    ledger.owe(subject, 'probe run1-step1', 'probe run2-step0', 'probe run3-step1');
    oweChat(subject, 'confirmed');
  }

  function mergeRevert(project, subject) {
    repositories.merge(project.mergeRequests.find(({ author }) => author === stage.bot));
    pipelines.run(project, [specs()]);
    ledger.owe(subject, 'recovery');
    oweChat(subject, 'green');
    ledger.amend(subject, 'note on !2, not your fault', 'note on !2, fixed');
    ledger.owe(subject, 'note on !2, rebase now');
  }

  function finish(_project, subject) {
    const incident = ledger.incidentOf(subject);
    if (random.chance(0.5)) {
      tracker.close(incident, oncall);
      return ledger.owe(subject, 'close-reminder');
    }
    tracker.label(incident, oncall, 'master_broken::rca::flaky_test');
    ledger.owe(subject, 'resolved');
  }

  function oweSummary(week, monday) {
    ledger.owe(week, 'issue');
    oweChat(`week of ${monday}`, 'summary');
  }

  function turnWeek() {
    oweSummary('2026-W50', '2026-12-07');
    ledger.owe('2026-W49', 'closed');
  }

  return [
    [0, [...inEach(breakMain), breakRelease, loseRunner, () => oweSummary('2026-W49', '2026-11-30')]],
    [8, [() => oweAll('escalation 240')]],
    [16, [() => oweAll('reminder 12')]],
    [26, [() => oweAll('reminder 22'), turnWeek]],
    [28, inEach(askForBisection)],
    [30, [...inEach(ask('revert')), ...inEach(ask(random.pick(['help', 'reanalyze']))), askForRetry]],
    [34, inEach(mergeRevert)],
    [38, inEach(finish)],
  ].map(([hour, deeds]) => ({ at: START + hour * HOUR, deeds }));
}
