import { tagMasks } from '../../logs/redact/tags.js';
import type { Redacted } from '../../model/redacted.js';
import { type FailedTest, primaryMessage, testIdOf } from '../../model/test-identity.js';
import { shorten } from '../../model/text.js';

const ID_LENGTH = 512;
// Far more than is kept, so that a secret that begins in the kept part is seen whole.
const OUTPUT_LENGTH = 16_384;
const ESCAPES = /(?:\x1b|&?#x1B;?|&#27;|\\e)\[[\d;]*[A-Za-z]|[\x00-\x08\x0b-\x1f]/gi;
/** Go joins a subtest's name to its parent's with a slash, and Deno with an arrow. */
const SUBTEST_SEPARATOR = /\/| > /g;

export interface ReadOptions {
  redact(text: string): Redacted;
  /** Such as `acme/app`. A runner's checkout ends in it, so it tells where the repository begins in an absolute path. */
  projectPath?: string | undefined;
}

/** A case of a JUnit file or of GitLab's test report. */
export interface TestCase {
  className?: string | null | undefined;
  name: string;
  file?: string | null | undefined;
  seconds?: number | null | undefined;
}

/** A `<failure>` or `<error>` element. GitLab's report keeps only its text. */
export interface FailureElement {
  message?: string | undefined;
  type?: string | undefined;
  text: string;
}

function inRepository(path: string, { projectPath }: ReadOptions): string {
  if (!projectPath || !/^(?:file:|[A-Za-z]:)?[\\/]/.test(path)) return path;
  const slashed = path.replaceAll('\\', '/');
  const checkout = slashed.toLowerCase().indexOf(`/${projectPath.toLowerCase()}/`);
  return checkout < 0 ? path : slashed.slice(checkout + projectPath.length + 2);
}

export function keyOf({ className, name }: TestCase, options: ReadOptions): string {
  return testIdOf(className && inRepository(className, options), inRepository(name, options));
}

/** One failed run of a test, with all that will be kept of it redacted. */
export function failedTest(test: TestCase, elements: FailureElement[], options: ReadOptions): FailedTest {
  const key = keyOf(test, options);
  const clean = (text: string): Redacted => options.redact(text.slice(0, OUTPUT_LENGTH).replace(ESCAPES, ''));
  const named = (text: string): Redacted => shorten(tagMasks(text.replace(ESCAPES, ''), clean(text)), ID_LENGTH);
  return {
    key,
    id: named(key),
    message: primaryMessage(clean(elements[0]?.text.trim() || elements[0]?.message || '')),
    passedOnRerun: false,
    file: test.file ? named(inRepository(test.file, options).replace(/^\.\//, '')) : null,
    seconds: test.seconds ?? null,
  };
}

/** A test fails when one of its subtests does. That is no second failure, unless it has an error of its own. */
export function withoutParents(failed: FailedTest[]): FailedTest[] {
  const parents = new Set(
    failed.flatMap(({ key }) => Array.from(key.matchAll(SUBTEST_SEPARATOR), ({ index }) => key.slice(0, index))),
  );
  return failed.filter(({ key, message }) => message !== '' || !parents.has(key));
}
