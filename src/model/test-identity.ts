import { hash as digest } from 'node:crypto';
import type { Redacted } from './redacted.js';

const MESSAGE_LENGTH = 1024;
const MESSAGE_LINES = 6;
const STACK_FRAME = /^\s*(?:at \S|from \S+:\d|#? ?\.?\/\S+:\d+:in |File ".*", line \d|# \S+:\d)/;

export function testIdOf(className: string | null | undefined, name: string): string {
  return className && className !== name ? `${className}::${name}` : name;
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

/** The start of a test's output, up to its stack trace. Give it redacted text, so that no cut splits a secret. */
export function primaryMessage<Text extends string>(output: Text): Text {
  const lines = output
    .slice(0, 4 * MESSAGE_LENGTH)
    .split('\n')
    .filter((line) => line.trim());
  const stack = lines.findIndex((line, index) => index > 0 && STACK_FRAME.test(line));
  const message = lines.slice(0, Math.min(stack < 0 ? lines.length : stack, MESSAGE_LINES)).join(' ');
  return message.replace(/\s+/g, ' ').trim().slice(0, MESSAGE_LENGTH) as Text;
}

export interface FailedTest {
  /** Before redaction. Compared and hashed, never stored. */
  key: string;
  id: Redacted;
  /** Its error. Empty if none is known, and then it is the same as no other. */
  message: Redacted;
  /** True only where a JUnit file proves that the same test then passed in the same job. */
  passedOnRerun: boolean;
  file: Redacted | null;
  seconds: number | null;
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
