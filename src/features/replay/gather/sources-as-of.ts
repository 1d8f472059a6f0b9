import type { BreakSources } from '../../../breaks/gather/sources.js';
import type { GitLab } from '../../../gitlab/gitlab.js';
import type { Pipeline } from '../../../model/pipeline.js';
import type { Instant } from '../../../model/time.js';
import { bridgesAsOf, jobsAsOf, pipelineAsOf, pipelinesAsOf, reportAsOf, settledAt } from '../decide/as-of.js';
import type { PastBranch } from './read-branch.js';
import { withMethods } from './with-methods.js';

/** As many pipelines as make up a live timeline. */
const WINDOW = 1000;

/** Sources that cannot see past `at`, so that whatever reads them, now or after a change, cannot use hindsight. */
export function sourcesAsOf(at: Instant, sources: BreakSources, branch: PastBranch): BreakSources {
  const { store } = sources;
  // Any other is read again from its jobs, as far as the break needs it.
  const settled = branch.pipelines
    .filter(({ createdAt }) => createdAt <= at)
    .slice(0, WINDOW)
    .filter((pipeline) => settledAt(pipeline) <= at)
    .map((pipeline) => ({ pipeline, events: 0, seen: 0 }));
  const branches = withMethods(store.branches, {
    of: async ({ projectId }) => (projectId === branch.project.id ? settled : []),
    failedSince: async () => [],
    save: async () => {},
  });
  return { ...sources, now: () => at, gitlab: gitlabAsOf(at, sources.gitlab, branch), store: { ...store, branches } };
}

function gitlabAsOf(at: Instant, gitlab: GitLab, { project, listed }: PastBranch): GitLab {
  const { ci, repository, testReports } = gitlab;
  return {
    ...gitlab,
    ci: withMethods(ci, {
      async *pipelines(projectId, { ref, sha, source, status }): AsyncGenerator<Pipeline> {
        const wanted = Object.entries({ ref, sha, source, status }).filter(([, value]) => value !== undefined);
        yield* pipelinesAsOf(at, projectId === project.id ? listed : []).filter((pipeline) =>
          wanted.every(([field, value]) => Reflect.get(pipeline, field) === value),
        );
      },
      pipeline: async (ref) => pipelineAsOf(at, await ci.pipeline(ref)),
      jobs: async (ref) => jobsAsOf(at, await ci.jobs(ref)),
      bridges: async (ref) => bridgesAsOf(at, await ci.bridges(ref)),
    }),
    testReports: withMethods(testReports, {
      ofPipeline: async (ref, warn) => reportAsOf(at, await testReports.ofPipeline(ref, warn), await ci.jobs(ref)),
    }),
    repository: withMethods(repository, {
      mergeRequestPipelines: async (...which) => pipelinesAsOf(at, await repository.mergeRequestPipelines(...which)),
      mergeRequestsWith: async (...which) =>
        (await repository.mergeRequestsWith(...which)).filter(({ mergedAt }) => (mergedAt ?? 0) <= at),
    }),
  };
}
