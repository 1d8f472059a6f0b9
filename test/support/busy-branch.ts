import { onTestFinished } from 'vitest';
import { BUILD, SUBJECTS, sourceOf } from '../../src/demo/sample-suite.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { MINUTE } from '../../src/model/time.js';
import { SimulatedChat } from '../../src/simulator/chat.js';
import { withChatFaults } from './faults.js';
import { discussionOf, NO_HISTORY, threadOf } from './stage.js';
export const [USER, ORDER, INVOICE] = SUBJECTS;
export const OPEN = { ...NO_HISTORY, openIncidents: { enabled: true }, triagers: ['oncall'] };
export const LINT = { name: 'lint', status: 'success' };
export const NO_RUNNER = { name: 'build', failureReason: 'runner_system_failure' };

export const specs = (...failing) => suiteJob('rspec', SUBJECTS, failing);

/** A default branch that starts green, on which each step takes a minute. */
export function busyBranch(stage, project = stage.project) {
  const { repositories, pipelines } = stage.gitlab;
  const tick = (result) => {
    stage.clock.now += MINUTE;
    return result;
  };
  const branch = {
    run: (jobs, fields = {}) => tick(pipelines.run(project, jobs, fields)),
    push: (file = 'README.md') => tick(repositories.push(project, `Edit ${file}`, [file])),
    revert: (request) => tick(repositories.revert(request)),
    /** A merge request that changes the subject's source, and whose own pipeline ran only the linter. */
    land(subject, title = `Rework ${subject.model}`) {
      const request = repositories.open(project, { title, author: stage.oncall, files: [sourceOf(subject)] });
      tick(repositories.test(request, [LINT], 'merge'));
      tick(repositories.merge(request));
      return request;
    },
    async ran(jobs, fields = {}) {
      const pipeline = branch.run(jobs, fields);
      await stage.settle();
      return pipeline;
    },
  };
  branch.push();
  branch.run([specs(), LINT, BUILD]);
  return branch;
}

export const incidentsOn = (stage) => stage.tracker.issues.filter(({ type }) => type === 'incident');

/** The thread's paragraphs after its heading, without the links' addresses. */
export const paragraphsOf = (stage, incident) =>
  threadOf(stage, incident)
    .replace(/\(http[^)]+\)/g, '')
    .split('\n\n')
    .slice(1);

export async function chatServer() {
  const chat = withChatFaults(await SimulatedChat.start());
  onTestFinished(() => chat.close());
  return chat;
}

/** Comments in the thread, and returns the bot's answer. */
export async function tell(stage, incident, text, user = stage.oncall) {
  const before = stage.said(incident).length;
  stage.gitlab.tracker.comment(incident, user, `@rca-bot ${text}`, { in: discussionOf(incident) });
  await stage.settle();
  return stage
    .said(incident)
    .slice(before)
    .join('\n')
    .replace(/\(http[^)]+\)/g, '');
}

/** A branch that !1 has broken, with the incident that the bot opened for it. */
export async function brokenBranch(start, settings = {}, env = {}) {
  const stage = await start({ ...OPEN, ...settings }, env);
  const branch = busyBranch(stage);
  const culprit = branch.land(USER);
  await branch.ran([specs(USER)]);
  return { stage, branch, culprit, incident: incidentsOn(stage)[0] };
}
