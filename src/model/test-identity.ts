import { hash as digest } from 'node:crypto';
import type { Redacted } from './redacted.js';

export function testIdOf(className: string | null | undefined, name: string): string {
  return className && className !== name ? `${className}::${name}` : name;
}

/** A name without its punctuation, which differs between a log and a report. It has a space at each end. */
export function wordsOf(text: string): string {
  return ` ${text.match(/[\p{L}\p{N}_]+/gu)?.join(' ') ?? ''} `;
}

/** FNV-1a. It only has to tell the tests of one job apart, hundreds of thousands of times a pipeline. */
export function testHashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

/** The hashes of these tests, sorted and each once. */
export function testHashesOf(sets: Set<string>[]): Uint32Array {
  const hashes = Uint32Array.from(sets.flatMap((keys) => Array.from(keys, testHashOf))).sort();
  return hashes.filter((hash, index) => index === 0 || hash !== hashes[index - 1]);
}

/** A 48-bit key for an index, which JavaScript and both databases hold exactly. */
export function indexKey(...parts: (string | number)[]): number {
  return Number.parseInt(digest('md5', parts.join('\n')).slice(0, 12), 16);
}

export interface FailedTest {
  /** Before redaction. Compared and hashed, never stored. */
  key: string;
  id: Redacted;
  /** Its error. Empty if none is known, and then it is the same as no other. */
  message: Redacted;
  /** All the error's lines, where `message` leaves some out. */
  wholeMessage?: Redacted;
  /** True only where a JUnit file proves that the same test then passed in the same job. */
  passedOnRerun: boolean;
  file: Redacted | null;
  seconds: number | null;
}

/** What runners report in place of tests when a file does not load, or a set-up fails: a module, a path or a hook. */
const STAND_IN =
  /^(?:(?:pytest)?::)?[\w-]+(?:[./][\w-]+)+$|suite failed to run|_FailedTest|initializationError|"before all" hook|\[(?:build|setup) failed\]|::(?:TestMain|classMethod|setUp(?:Class|Module)\b.*)?$/;

/** False for an entry that no green report has, so that its absence there does not mean that a test did not run. */
export function isRunnable({ id, message }: FailedTest): boolean {
  return (
    id.search(STAND_IN) < 0 && !/^(?:collection failure|(?:Import)?Error while importing test module)/.test(message)
  );
}

export interface TestResults {
  /** Every failed run, so a key repeats for a test that ran again and for two tests of one name. */
  failed: FailedTest[];
  /**
   * The keys of the tests that passed. From JUnit files it holds none that failed in the end. GitLab's report loses the
   * order of runs, so there a key may be in both lists without `passedOnRerun`, and only the files or the log can tell.
   */
  passed: Set<string>;
  /** Some of the job's JUnit files could not be read, so more may have failed. */
  incomplete?: boolean;
}
