import { indexKey } from '../../model/test-identity.js';
import { withoutShard } from '../../model/variant.js';
import type { Failure, PipelineRecord } from '../types.js';

/** The same test, run the same way, anywhere in the project. */
export function testKey(projectId: number, { testId, job }: Failure): number {
  return indexKey(projectId, testId, withoutShard(job.name));
}

/** The same job on the same branch. */
export function runKey({ projectId, branch }: PipelineRecord, variantHash: string): number {
  return indexKey(projectId, branch, variantHash);
}
