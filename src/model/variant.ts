import { createHash } from 'node:crypto';

const SHARD = /:? (\d+[/ ]\d+)$/;
const MATRIX = /^(.*?): \[(.*)\]$/s;

export function withoutShard(jobName: string): string {
  return jobName.replace(SHARD, '');
}

/** How a test was run: the job without its shard, and the matrix values, whose names the API does not give. */
export function variantOf(jobName: string): { job: string; matrix?: string } {
  const name = withoutShard(jobName);
  const [, job, matrix] = MATRIX.exec(name) ?? [];
  return job && matrix ? { job, matrix } : { job: name };
}

/** As LUCI defines it: SHA-256 over the sorted `key:value` lines. */
export function variantHash(jobName: string): string {
  const lines = Object.entries(variantOf(jobName)).map(([key, value]) => `${key}:${value}\n`);
  return createHash('sha256').update(lines.sort().join('')).digest('hex');
}

/** Such as `3/12`. */
export function shardOf(jobName: string): string | null {
  return SHARD.exec(jobName)?.[1] ?? null;
}

/** Whether the name in a configuration stands for this job of a pipeline, which may be a shard or a cell of a matrix. */
export function isNameOf(configured: string, job: string): boolean {
  return configured === job || withoutShard(configured) === withoutShard(job) || configured === variantOf(job).job;
}
