import { tagMasks } from '../logs/redact/tags.js';
import { type Job, newestAttempts } from '../model/pipeline.js';
import { MASK, type Redacted } from '../model/redacted.js';
import { type FailedTest, type TestResults, wordsOf } from '../model/test-identity.js';
import { variantOf, withoutShard } from '../model/variant.js';
import type { LogFailure } from '../model/verdict.js';
import type { Attempt, LogFacts } from './record.js';

/** Shorter names occur inside another by chance. */
const TELLING_NAME = 6;

type Redact = (text: string) => Redacted;

/** A test that a log names. */
export interface LoggedTest extends Pick<FailedTest, 'key' | 'id' | 'file'> {
  logged: LogFailure | undefined;
}

/** A test of the report whose name, as words, is in the log. */
interface Candidate {
  key: string;
  name: string;
  hasFailed: boolean;
}

export function suiteOf(jobName: string, report: Map<string, TestResults>): TestResults | undefined {
  return report.get(jobName) ?? report.get(withoutShard(jobName)) ?? report.get(variantOf(jobName).job);
}

/**
 * Shares a pipeline's test report out among the newest attempts, which are all that it covers.
 * It merges a job's shards, so a failed test goes to the failed shard whose log names it, else to the first.
 */
export function shareOut(
  attempts: Pick<Attempt, 'job' | 'failed'>[],
  report: Map<string, TestResults>,
): Map<Job, TestResults> {
  const newest = newestAttempts(attempts.map(({ job }) => job));
  const verdicts = new Map(attempts.map(({ job, failed }) => [job, failed?.verdict]));
  const shares = new Map<Job, TestResults>();
  for (const suite of report.values()) {
    const shards = newest.filter(({ name }) => suiteOf(name, report) === suite).sort((a, b) => a.id - b.id);
    for (const shard of shards)
      shares.set(shard, { failed: [], passed: shard === shards.at(-1) ? suite.passed : new Set() });

    const failedShards = shards.flatMap((shard) => {
      const verdict = verdicts.get(shard);
      return verdict ? { shard, text: namedIn(verdict) } : [];
    });
    for (const test of suite.failed) {
      const naming = (part: string | null): (typeof failedShards)[number] | undefined =>
        part && failedShards.length > 1 ? failedShards.find(({ text }) => text.includes(part)) : undefined;
      const shard = (naming(nameOf(test.key)) ?? naming(test.file) ?? failedShards[0])?.shard ?? shards[0];
      if (shard) shares.get(shard)?.failed.push(test);
    }
  }
  return shares;
}

/** The tests that a log names, under the ids that the report has for them where those can be told. */
export function testsInLog(verdict: LogFacts, suite: TestResults | undefined, redact: Redact): LoggedTest[] {
  if (verdict.tests.length === 0) return [];
  // A log may name one test in two ways, and lists its failure under one of them.
  const listed = verdict.failures?.filter(({ test }) => test) ?? [];
  const ids = listed.length > 0 ? listed.flatMap(({ test }) => test ?? []) : verdict.tests;
  const tests = ids.map((id) => {
    const logged = listed.find(({ test }) => test === id) ?? failureOfTest(verdict, id);
    const title =
      logged?.title ?? (logged ? id : [id, ...verdict.excerpt.filter((line) => line.includes(id))].join('\n'));
    const file = verdict.files.find((each) => id.includes(each.replace(/^\.\//, ''))) ?? logged?.file ?? null;
    return { id, file, logged, words: wordsOf(title) };
  });

  const tagged = (name: string): Redacted => tagMasks(name, redact(name));
  const hasMasks = tests.some(({ id, logged }) => (logged?.title ?? id).includes(MASK));
  const inLog = tests.map(({ words }) => words).join('\n');
  const failed = new Set(suite?.failed.map(({ key }) => key));
  const candidates = [...new Set([...failed, ...(suite?.passed ?? [])])].flatMap((key): Candidate[] => {
    const name = wordsOf(hasMasks ? tagged(nameOf(key)) : nameOf(key));
    return name.trim() && inLog.includes(name) ? [{ key, name, hasFailed: failed.has(key) }] : [];
  });
  return tests.map(({ id, file, logged, words }) => {
    const key = keyNamedBy(words, candidates);
    return { key: key ?? id, id: key ? tagged(key) : id, file, logged };
  });
}

/** The test with the longest name in these words. Among namesakes the class decides, and then which one failed. */
function keyNamedBy(words: string, candidates: Candidate[]): string | undefined {
  const ranked = candidates
    .filter(({ name }) => words.includes(name) && (name.trim().length >= TELLING_NAME || words.endsWith(name)))
    .map(({ key, name, hasFailed }) => {
      const ofClass = wordsOf(key.slice(0, -nameOf(key).length))
        .trim()
        .split(' ');
      const shared = ofClass.filter((word) => words.includes(` ${word} `)).length;
      // A name that ends the words beats one that is only the test's file or suite.
      const length = name.length + (words.endsWith(name) ? words.length : 0);
      return { key, rank: 1000 * length + 2 * shared + Number(hasFailed) };
    })
    .sort((a, b) => b.rank - a.rank);
  return ranked[0]?.rank === ranked[1]?.rank ? undefined : ranked[0]?.key;
}

function failureOfTest({ failures = [] }: LogFacts, id: Redacted): LogFailure | undefined {
  return failures.find(({ test }) => test && (test.includes(id) || id.includes(test))) ?? failures[0];
}

/**
 * A test that GitLab's report has as failed and as passed was run again, or has a namesake. It passed in the end only
 * if the log lists the tests that failed, and they are all others.
 */
export function settledByLog(
  failed: FailedTest[],
  suite: TestResults | undefined,
  verdict: LogFacts | null,
  redact: Redact,
): FailedTest[] {
  if (!verdict || !failed.some(({ key }) => suite?.passed.has(key))) return failed;
  const named = new Set(testsInLog(verdict, suite, redact).map(({ key }) => key));
  const certain = new Set(failed.flatMap(({ key }) => (suite?.passed.has(key) && !named.has(key) ? [] : key)));
  const isWhole = named.size === certain.size && named.size > 0 && [...named].every((key) => certain.has(key));
  return isWhole ? failed.map((test) => ({ ...test, passedOnRerun: !certain.has(test.key) })) : failed;
}

function namedIn({ tests, files, excerpt }: LogFacts): string {
  return [...tests, ...files, ...excerpt].join('\n');
}

function nameOf(key: string): string {
  return key.slice(key.includes('::') ? key.lastIndexOf('::') + 2 : 0);
}
