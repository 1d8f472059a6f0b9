import type { HistoryStore } from '../../history/history-store.js';
import type { ClusterCorrections } from '../../history/queries/cluster-corrections.js';
import type { Investigations } from '../../history/queries/investigations.js';
import type { Sources } from '../../history/sources.js';
import type { Project } from '../../model/pipeline.js';
import type { PipelineSources } from '../../pipelines/read-pipeline.js';
import type { Category } from '../../rules/rule.js';
import type { BranchPipeline } from '../timeline/branch-pipeline.js';
import { withCorrections } from '../timeline/corrections.js';
import type { BranchPipelines } from './branch-pipelines.js';
import type { StoredRedSpans } from './stored-red-spans.js';

export interface BreakSources extends Sources, PipelineSources {
  store: HistoryStore & {
    branches: Pick<BranchPipelines, 'of' | 'save' | 'failedSince'>;
    redSpans: StoredRedSpans;
    corrections: ClusterCorrections;
    investigations: Investigations;
  };
  /** Changes with the release and with the rules: what was judged under another is judged again. */
  version: string;
  categories: readonly Category[];
}

/** Null if it is not watched. */
export function watchedProject({ scope }: Pick<Sources, 'scope'>, id: number): Promise<Project | null> {
  return scope.find(id);
}

/** Applies to a pipeline's record what people have said of its failures' categories. */
export async function corrector({
  store,
  categories,
}: BreakSources): Promise<(pipeline: BranchPipeline) => BranchPipeline> {
  const categoryOf = await store.corrections.load();
  return (pipeline) =>
    withCorrections(pipeline, ({ projectId, job, verdict }) => {
      const given = categoryOf(projectId, job.id, verdict.cluster);
      return given ? categories.find(({ id }) => id === given) : undefined;
    });
}
