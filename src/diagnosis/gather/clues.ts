import type { ProjectReader } from '../../gitlab/project-reader.js';
import type { LogReader } from '../../history/log-reader.js';
import { suiteOf } from '../../history/records/attempt-results.js';
import { mentionsIn, mergeMentions } from '../../logs/mentions/mentions.js';
import type { Mention } from '../../model/mentions.js';
import type { Job } from '../../model/pipeline.js';
import type { Redacted } from '../../model/redacted.js';
import type { FailedTest } from '../../model/test-identity.js';
import type { Symptom } from '../analysis.js';
import { shardsOf } from '../judge/job-outcome.js';
import type { Clues } from '../judge/suspects/examine.js';

const TESTS_USED = 20;
const MESSAGE_LINES = 20;
/** A test report says exactly which test failed and why. An excerpt stands in for a log that is not read. */
const CLOSENESS = { evidence: 1, test: 0.9, message: 0.75, excerpt: 0.7 };

interface Limits {
  onlyTests?: string[] | undefined;
  shards?: string[] | undefined;
}

const at = (closeness: number, texts: readonly (Redacted | null | undefined)[] = []): Mention[] =>
  texts.flatMap((text) => (text ? { text, closeness } : []));

/** What the job's log and its test report name, and the keys of its failing tests. */
export async function gatherClues(
  { reader, jobReader, logs }: { reader: ProjectReader; jobReader: ProjectReader; logs: LogReader },
  symptom: Symptom,
  job: Job,
  limits: Limits,
): Promise<{ clues: Clues; testKeys: string[] }> {
  const tests = await failedTests(jobReader, symptom, job, limits);
  const reported = mentionsIn(
    tests.flatMap(({ id, file, message }) => [
      ...at(CLOSENESS.test, [id, file]),
      ...at(CLOSENESS.message, message.split('\n', MESSAGE_LINES) as Redacted[]),
    ]),
  );
  const { quote, clues } = symptom.detail ?? {};
  const logged =
    (limits.onlyTests ? undefined : (await logs.read({ project: jobReader.project, job, hasLog: true })).mentions) ??
    mentionsIn([
      ...at(CLOSENESS.evidence, [quote?.line]),
      ...at(CLOSENESS.test, [...(clues?.tests ?? []), ...(clues?.files ?? [])]),
      ...at(CLOSENESS.excerpt, quote?.excerpt),
    ]);
  return {
    clues: {
      family: symptom.family,
      mentions: mergeMentions([logged, reported]),
      ciConfigPath: reader.project.ciConfigPath,
    },
    testKeys: tests.map(({ key }) => key),
  };
}

/** From the test report. It merges a job's shards, so with several failed ones only the tests that this log names count. */
async function failedTests(
  reader: ProjectReader,
  symptom: Symptom,
  job: Job,
  { onlyTests, shards = [] }: Limits,
): Promise<FailedTest[]> {
  if (symptom.family !== 'test' && symptom.family !== 'unknown') return [];
  const failed = suiteOf(job.name, await reader.testReport(job.pipelineId))?.failed ?? [];
  if (onlyTests) return failed.filter(({ id }) => onlyTests.includes(id)).slice(0, TESTS_USED);
  const ownJobs = new Set([job.name, ...shards]);
  const otherShardsFailed = shardsOf(job.name, await reader.jobs(job.pipelineId)).some(
    ({ name, status }) => status === 'failed' && !ownJobs.has(name),
  );
  const named = [...(symptom.detail?.clues?.files ?? []), ...(symptom.detail?.quote?.excerpt ?? [])].join('\n');
  return failed
    .filter(({ file }) => !otherShardsFailed || (file !== null && named.includes(file)))
    .slice(0, TESTS_USED);
}
