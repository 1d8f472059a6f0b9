import { mentionsIn, mergeMentions } from '../../logs/mentions/mentions.js';
import type { Mention } from '../../model/mentions.js';
import type { Job, Project } from '../../model/pipeline.js';
import type { Redacted } from '../../model/redacted.js';
import { type FailedTest, isRunnable } from '../../model/test-identity.js';
import type { LogReader } from '../../pipelines/log-reader.js';
import { suiteOf } from '../../pipelines/match-tests.js';
import { ownReport } from '../../pipelines/own-report.js';
import type { Symptom } from '../analysis.js';
import { shardsOf } from '../judge/job-outcome.js';
import type { Clues } from '../judge/suspects/examine.js';
import type { Repository } from './ranges.js';

const TESTS_USED = 20;
const MESSAGE_LINES = 20;
/** A test report says exactly which test failed and why. An excerpt stands in for a log that is not read. */
const CLOSENESS = { evidence: 1, test: 0.9, message: 0.75, excerpt: 0.7 };

export interface ClueSearch extends Repository {
  /** Where the job ran, which may be downstream of the project that changed. */
  jobProject: Project;
  /** The job has other failures too, so only these tests and the symptom's detail are evidence, not its whole log. */
  onlyTests?: string[] | undefined;
  /** The names of the job's shards that failed in this way. */
  shards?: string[];
}

const at = (closeness: number, texts: readonly (Redacted | null | undefined)[] = []): Mention[] =>
  texts.flatMap((text) => (text ? { text, closeness } : []));

/** What the job's log and its test report name, and the keys of its failing tests. */
export async function gatherClues(
  logs: LogReader,
  search: ClueSearch,
  symptom: Symptom,
  job: Job,
): Promise<{ clues: Clues; testKeys: string[] }> {
  const tests = await failedTests(search, symptom, job);
  const reported = mentionsIn(
    tests.flatMap(({ id, file, message }) => [
      ...at(CLOSENESS.test, [id, file]),
      ...at(CLOSENESS.message, message.split('\n', MESSAGE_LINES) as Redacted[]),
    ]),
  );
  const { quote, clues } = symptom.detail ?? {};
  const logged =
    (search.onlyTests
      ? undefined
      : (await logs.read({ project: search.jobProject, job, hasLog: symptom.jobs[0]?.log !== 'none' })).mentions) ??
    mentionsIn([
      ...at(CLOSENESS.evidence, [quote?.line]),
      ...at(CLOSENESS.test, [...(clues?.tests ?? []), ...(clues?.files ?? [])]),
      ...at(CLOSENESS.excerpt, quote?.excerpt),
    ]);
  return {
    clues: {
      family: symptom.family,
      mentions: mergeMentions([logged, reported]),
      ciConfigPath: search.project.ciConfigPath,
    },
    testKeys: tests.filter(isRunnable).map(({ key }) => key),
  };
}

/** From the test report. It merges a job's shards, so with several failed ones only the tests that this log names count. */
async function failedTests(
  { reader, jobProject, onlyTests, shards = [] }: ClueSearch,
  symptom: Symptom,
  job: Job,
): Promise<FailedTest[]> {
  if (job.standIn) return [];
  if (symptom.family !== 'test' && symptom.family !== 'unknown') return [];
  const pipeline = { projectId: jobProject.id, pipelineId: job.pipelineId };
  const failed = suiteOf(job.name, (await ownReport(reader, jobProject, job.pipelineId)).suites)?.failed ?? [];
  if (onlyTests) return failed.filter(({ id }) => onlyTests.includes(id)).slice(0, TESTS_USED);
  const ownJobs = new Set([job.name, ...shards]);
  const otherShardsFailed = shardsOf(job.name, await reader.jobs(pipeline)).some(
    ({ name, status }) => status === 'failed' && !ownJobs.has(name),
  );
  const named = [...(symptom.detail?.clues?.files ?? []), ...(symptom.detail?.quote?.excerpt ?? [])].join('\n');
  return failed
    .filter(({ file }) => !otherShardsFailed || (file !== null && named.includes(file)))
    .slice(0, TESTS_USED);
}
