import { z } from 'zod';
import type { Checkpoints } from '../store/checkpoints.js';

// A copy of each project's quarantine file, for the summary and the dashboard. The file is the record.

const PREFIX = 'quarantine:';

const testSchema = z.object({
  id: z.string(),
  project: z.object({ id: z.int(), path: z.string() }),
  test: z.string(),
  owner: z.string(),
  issue: z.string(),
  /** The earliest of its entries' last days. */
  expires: z.string(),
  /** When it was listed. */
  since: z.number(),
  /** Its latest runs on the default branch that all passed, or all failed. */
  passes: z.int(),
  failures: z.int(),
  /** The passes that would rule out its old rate. Null if the history has no failure of it. */
  needed: z.int().nullable(),
  /** What is known to have been said or done, which spares a look in GitLab. */
  settled: z.string().array(),
});

/** A test with all its entries. Its texts are redacted. */
export type QuarantinedTest = z.output<typeof testSchema>;

/** Oldest first, and then by owner. */
export async function quarantinedTests(checkpoints: Checkpoints): Promise<QuarantinedTest[]> {
  const tests = (await checkpoints.all(PREFIX, testSchema.array())).flat();
  return tests.sort((a, b) => a.since - b.since || a.owner.localeCompare(b.owner) || a.test.localeCompare(b.test));
}

export function saveQuarantinedTests(
  checkpoints: Checkpoints,
  projectId: number,
  tests: QuarantinedTest[],
): Promise<void> {
  return tests.length > 0 ? checkpoints.set(PREFIX + projectId, tests) : checkpoints.remove(PREFIX + projectId);
}
