import { indexKey } from '../../failures/test-identity.js';
import { withoutShard } from '../../failures/variant.js';
import type { Failure, PipelineRecord } from '../../model/history.js';

/** The same test, run the same way, anywhere in the project. */
export function testKey(projectId: number, { testId, job }: Failure): number {
  return indexKey(projectId, testId, withoutShard(job.name));
}

/** The same job on the same branch. */
export function runKey({ projectId, branch }: PipelineRecord, variantHash: string): number {
  return indexKey(projectId, branch, variantHash);
}
