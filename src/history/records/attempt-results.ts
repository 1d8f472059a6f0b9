import { tagMasks } from '../../logs/redact/tags.js';
import type { Job } from '../../model/pipeline.js';
import { MASK, type Redacted } from '../../model/redacted.js';
import type { FailedTest, TestResults } from '../../model/test-identity.js';
import { variantOf, withoutShard } from '../../model/variant.js';
import type { LogFailure, Verdict } from '../../model/verdict.js';

/** Shorter names occur in a log by chance. */
const TELLING_NAME = 6;

type NamedTests = Pick<Verdict, 'tests' | 'files' | 'excerpt'>;

/** One finished attempt of a job, with whatever is known of its tests. */
export interface Attempt<Log = Verdict> {
  job: Job;
  /** Of its log, if it failed. */
  verdict: Log | null;
  results: TestResults | null;
}

export function newestAttempts<Each extends { id: number; name: string }>(jobs: Each[]): Each[] {
  return [...new Map(jobs.toSorted((a, b) => a.id - b.id).map((job) => [job.name, job])).values()];
}

export function suiteOf(jobName: string, report: Map<string, TestResults>): TestResults | undefined {
  return report.get(jobName) ?? report.get(withoutShard(jobName)) ?? report.get(variantOf(jobName).job);
}

/**
 * Shares a pipeline's test report out among the newest attempts, which are all that it covers.
 * It merges a job's shards, so a failed test goes to the failed shard whose log names it, else to the first.
 */
export function withReport<Log extends NamedTests>(
  attempts: Attempt<Log>[],
  report: Map<string, TestResults>,
): Attempt<Log>[] {
  const newest = new Set(newestAttempts(attempts.map(({ job }) => job)));
  const shares = new Map<Attempt<Log>, TestResults>();
  for (const suite of report.values()) {
    const shards = attempts.filter(({ job }) => newest.has(job) && suiteOf(job.name, report) === suite);
    for (const shard of shards)
      shares.set(shard, { failed: [], passed: shard === shards.at(-1) ? suite.passed : new Set() });

    const failedShards = shards
      .filter(({ verdict }) => verdict)
      .map((shard) => ({ shard, text: shard.verdict ? namedIn(shard.verdict) : '' }));
    for (const test of suite.failed) {
      const naming = (part: string | null): (typeof failedShards)[number] | undefined =>
        part && failedShards.length > 1 ? failedShards.find(({ text }) => text.includes(part)) : undefined;
      const shard = (naming(nameOf(test.key)) ?? naming(test.file) ?? failedShards[0])?.shard ?? shards[0];
      if (shard) shares.get(shard)?.failed.push(test);
    }
  }
  return attempts.map((attempt) => ({ ...attempt, results: shares.get(attempt) ?? attempt.results }));
}

/** The tests that a log names, under the ids that the report has for them where those can be told. */
export function testsInLog(
  verdict: NamedTests & Pick<Verdict, 'evidence' | 'reason' | 'failures'>,
  suite: TestResults | undefined,
  redact: (text: string) => Redacted,
): FailedTest[] {
  if (verdict.tests.length === 0) return [];
  const text = namedIn(verdict);
  const tagged = (name: string): Redacted => tagMasks(name, redact(name));
  const hasMasks = verdict.tests.some((id) => id.includes(MASK));
  const shownName = (key: string): string => (hasMasks ? tagged(nameOf(key)) : nameOf(key));
  const named = [...(suite?.passed ?? []), ...(suite?.failed.map(({ key }) => key) ?? [])].filter((key) => {
    const name = shownName(key);
    return name.length >= TELLING_NAME && text.includes(name);
  });
  named.sort((a, b) => nameOf(b).length - nameOf(a).length);

  return verdict.tests.map((id) => {
    const lines = [id, ...verdict.excerpt.filter((line) => line.includes(id))].join('\n');
    const inLines = named.filter((key) => lines.includes(shownName(key)));
    const namesakes = inLines.filter((key) => nameOf(key) === nameOf(inLines[0] ?? ''));
    const key = namesakes.length === 1 ? namesakes[0] : namesakes.find((each) => lines.includes(classOf(each)));
    const file = verdict.files.find((each) => id.includes(each.replace(/^\.\//, ''))) ?? null;
    const logged = failureOfTest(verdict, id);
    return {
      key: key ?? id,
      id: key ? tagged(key) : id,
      message: logged?.line ?? verdict.evidence?.text ?? verdict.reason,
      passedOnRerun: false,
      logged,
      file,
      seconds: null,
    };
  });
}

/** A log may name a test in several ways, and lists its failure under one of them. */
export function failureOfTest({ failures = [] }: Pick<Verdict, 'failures'>, id: Redacted): LogFailure | undefined {
  const failure =
    failures.find(({ test }) => test === id) ??
    failures.find(({ test }) => test && (test.includes(id) || id.includes(test))) ??
    failures[0];
  return failure && { ...failure, test: id };
}

/** A job's reported failures, each with what the job's log says of it. */
export function withLoggedFailures(
  failed: FailedTest[],
  verdict: Verdict,
  redact: (text: string) => Redacted,
): FailedTest[] {
  const { failures = [] } = verdict;
  const inLog = testsInLog(verdict, { failed, passed: new Set() }, redact);
  // One failure on each side is the same one, however they name it.
  if (failed.length === 1 && failures.length === 1)
    return failed.map((test) => ({ ...test, logged: inLog[0]?.logged ?? failures[0] }));
  const byKey = new Map(inLog.toReversed().map(({ key, logged }) => [key, logged]));
  return failed.map((test) => (byKey.has(test.key) ? { ...test, logged: byKey.get(test.key) } : test));
}

function namedIn({ tests, files, excerpt }: NamedTests): string {
  return [...tests, ...files, ...excerpt].join('\n');
}

function nameOf(key: string): string {
  return key.slice(key.includes('::') ? key.lastIndexOf('::') + 2 : 0);
}

/** Without its package. */
function classOf(key: string): string {
  return key.slice(0, key.lastIndexOf('::')).replace(/.*[./]/, '');
}
