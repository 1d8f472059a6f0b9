import type { HistoryStore } from '../../history/history-store.js';
import type { ClusterCorrections } from '../../history/queries/cluster-corrections.js';
import type { Sources } from '../../history/sources.js';
import type { Project } from '../../model/pipeline.js';
import type { Category } from '../../rules/rule.js';
import type { BranchPipelines } from './branch-pipelines.js';
import type { StoredRedSpans } from './stored-red-spans.js';

export interface BreakSources extends Sources {
  store: HistoryStore & { branches: BranchPipelines; redSpans: StoredRedSpans; corrections: ClusterCorrections };
  /** Changes with the release and with the rules: what was judged under another is judged again. */
  version: string;
  categories: readonly Category[];
}

/** Null if it is not watched. */
export function watchedProject({ scope }: Pick<Sources, 'scope'>, id: number): Promise<Project | null> {
  return scope.find(id);
}
