import type { GitLab } from '../../../gitlab/gitlab.js';
import { withMethods } from './with-methods.js';

function once<Arguments extends unknown[], Answer>(ask: (...all: Arguments) => Answer): (...all: Arguments) => Answer {
  const answers = new Map<string, Answer>();
  return (...all) => {
    const key = JSON.stringify(all);
    const answer = answers.get(key) ?? ask(...all);
    answers.set(key, answer);
    return answer;
  };
}

/** For one pipeline or one episode, which several readers go over. It keeps every answer until it is dropped. */
export function askingOnce(gitlab: GitLab): GitLab {
  const { ci, repository, testReports } = gitlab;
  return {
    ...gitlab,
    ci: withMethods(ci, { jobs: once(ci.jobs.bind(ci)), bridges: once(ci.bridges.bind(ci)) }),
    testReports: withMethods(testReports, { ofPipeline: once(testReports.ofPipeline.bind(testReports)) }),
    repository: withMethods(repository, {
      compare: once(repository.compare.bind(repository)),
      mergeRequest: once(repository.mergeRequest.bind(repository)),
      mergeRequestsWith: once(repository.mergeRequestsWith.bind(repository)),
      mergeRequestPipelines: once(repository.mergeRequestPipelines.bind(repository)),
    }),
  };
}
