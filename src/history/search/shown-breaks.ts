import { groupedBy } from '../../model/grouped.js';
import { withoutShard } from '../../model/variant.js';
import type { BreakRecord } from '../break-record.js';
import type { HistoryStore } from '../history-store.js';
import type { HistoryFilter, IngestedFailure, Place, StoredFailure } from '../types.js';

const LATEST_PIPELINES = 10;

/** Those in the latest default-branch pipelines that the cluster broke, each once. */
export async function latestBreaksOf(
  store: HistoryStore,
  clusterId: string,
  filter: HistoryFilter,
): Promise<BreakRecord[]> {
  const latest = await store.clusters.occurrences(clusterId, filter, LATEST_PIPELINES, {
    counting: 'pipelines_broken',
  });
  const read = latest.map((each) => {
    const from = each.jobs.find(({ blocking }) => blocking)?.example ?? each.example;
    return store.failures.find(each, { from, limit: 1 });
  });
  const shown = await breaksShownBy(store, (await Promise.all(read)).flat(), filter);
  return [...new Map(shown.map((each) => [each.breakId, each])).values()];
}

/** The breaks that their branch, or their merge request's target, had in the same test or job while they ran. */
export async function breaksShownBy(
  store: HistoryStore,
  failures: StoredFailure[],
  place: Place,
): Promise<BreakRecord[]> {
  const shown: BreakRecord[] = [];
  for (const own of groupedBy(failures, ({ pipeline }) => pipeline.id).values()) {
    const { id, projectId, branch, createdAt, finishedAt, mergeRequest, onDefaultBranch } = own[0].pipeline;
    if ((place.branch ?? branch) !== branch) continue;
    const lasting = await store.breaks.during({
      projectIds: [projectId],
      branch,
      since: createdAt,
      until: finishedAt + 1,
    });
    // A branch's own pipelines may finish out of order, so one from before the break does not show it.
    const reached = lasting.filter(({ pipelineId }) => mergeRequest || pipelineId <= id);
    // A break is recorded by one of its failures. Any other of the branch is in a break that has several.
    const wider = onDefaultBranch ? reached.filter(({ more }) => more > 0) : [];
    for (const { failure } of own) {
      const alike = reached.filter((record) => failsAlike(record, failure));
      const isRed = failure.job.failed && !failure.job.allowFailure && failure.inPipeline.blocked;
      shown.push(...(alike.length === 0 && isRed && wider.length === 1 ? wider : alike));
    }
  }
  return shown;
}

function failsAlike({ test, job, category }: BreakRecord, failure: IngestedFailure): boolean {
  if (test) return test === failure.testId || test === failure.log?.testName;
  return job === withoutShard(failure.job.name) && category === failure.log?.category;
}
