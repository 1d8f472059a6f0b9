import { FAILING_SPEC, failedTrace } from '../../src/demo/sample-logs.js';
import { MINUTE } from '../../src/model/time.js';
import { failing, passing } from './history.js';
import { guessIn, markerOf, RCA, threadOf } from './stage.js';

export const TEST = 'falls back to the username';
export const GREEN = { name: 'rspec 1/2', status: 'success', tests: [passing(TEST), passing('other')] };
export const RED = { name: 'rspec 1/2', log: FAILING_SPEC, tests: [failing(TEST), passing('other')] };
export const LINT = { name: 'lint', status: 'success' };
export const UNRESOLVABLE = failedTrace(
  'npm ci',
  'npm error code ERESOLVE\nnpm error ERESOLVE unable to resolve dependency tree',
);
export const MISSING_COMMAND = failedTrace('bundel exec rspec', '/bin/sh: eval: line 160: bundel: not found').replace(
  'exit code 1',
  'exit code 127',
);

/** Writes a default branch's history, a minute a step, starting from one green pipeline. */
export function branchOf(stage, project = stage.project) {
  const { repositories, pipelines } = stage.gitlab;
  const tick = (result) => {
    stage.clock.now += MINUTE;
    return result;
  };
  const branch = {
    open: (files, fields = {}) =>
      tick(repositories.open(project, { title: 'A change', author: stage.oncall, files, ...fields })),
    test: (request, jobs = [GREEN, LINT], mode = 'merge') => tick(repositories.test(request, jobs, mode)),
    merge: (request, method) => tick(repositories.merge(request, method)),
    push: (files) => tick(repositories.push(project, 'A push', files)),
    run: (jobs = [GREEN, LINT], fields = {}) => tick(pipelines.run(project, jobs, fields)),
    /** Opens, tests and merges. `jobs: null` merges without a pipeline. */
    land(files, { jobs, mode, method, ...fields } = {}) {
      const request = branch.open(files, fields);
      if (jobs !== null) branch.test(request, jobs, mode);
      branch.merge(request, method);
      return request;
    },
    /** Fails the branch, and returns what the bot makes of it. */
    async breaks(jobs = [RED, LINT]) {
      const incident = stage.openIncident(branch.run(jobs));
      await stage.settle();
      const thread = threadOf(stage, incident);
      return {
        incident,
        thread,
        text: thread.replace(/\(http[^)]+\)/g, ''),
        cause: guessIn(thread).slice(RCA.length),
        confidence: markerOf(incident).guess.confidence,
      };
    },
  };
  branch.push(['README.md']);
  branch.run();
  return branch;
}
