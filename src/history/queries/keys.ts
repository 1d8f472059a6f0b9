import { indexKey } from '../../model/test-identity.js';
import { withoutShard } from '../../model/variant.js';
import type { IngestedFailure, IngestedPipeline } from '../types.js';

/** The same test, run the same way, anywhere in the project. */
export function testKey(
  projectId: number,
  { testId, job }: { testId: string; job: Pick<IngestedFailure['job'], 'name'> },
): number {
  return indexKey(projectId, testId, withoutShard(job.name));
}

/** The same job on the same branch. */
export function runKey({ projectId, branch }: IngestedPipeline, variantHash: string): number {
  return indexKey(projectId, branch, variantHash);
}
