import type { Job } from '../../model/pipeline.js';
import { newestAttempts } from '../../model/pipeline.js';
import { withoutShard } from '../../model/variant.js';

const SHIPS_SOMETHING = /(?:^|[^a-z])(?:deploy\w*|publish\w*|release|pages|promote|rollout)(?:$|[^a-z])/i;
const BUILDS_OR_TESTS =
  /(?:^|[^a-z])(?:build(?:s|ing)?|compile|(?:py|unit)?test(?:s|ing)?|r?specs?|jest|e2e|lint)(?:$|[^a-z])/i;

/** Every attempt of every shard of the job, since tests move between shards from run to run. */
export function shardsOf(jobName: string, jobs: Job[]): Job[] {
  return jobs.filter(({ name }) => withoutShard(name) === withoutShard(jobName));
}

/** Skipped, absent or unfinished is neither passed nor failed. */
export function outcomeOf(jobName: string, jobs: Job[]): 'passed' | 'failed' | null {
  const newest = newestAttempts(shardsOf(jobName, jobs));
  if (newest.some(({ status }) => status === 'failed')) return 'failed';
  return newest.length > 0 && newest.every(({ status }) => status === 'success') ? 'passed' : null;
}

/** Such a job is not meant to run in a merge request, and is not one to run again unasked. */
export function shipsSomething({ name, stage }: { name: string | null; stage?: string | null }): boolean {
  return SHIPS_SOMETHING.test(`${name} ${stage ?? ''}`);
}

/** `build:release` and `rspec pages` belong in a merge request's pipeline, whatever else their names say. */
export function buildsOrTests(jobName: string): boolean {
  return BUILDS_OR_TESTS.test(jobName);
}
