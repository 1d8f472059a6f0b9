import { COMPARES, EXCEPTION, errorIn, wholeErrorIn } from '../../logs/failures/test-error.js';
import { tagMasks } from '../../logs/redact/tags.js';
import { inRepository } from '../../model/checkout-path.js';
import type { Redacted } from '../../model/redacted.js';
import { type FailedTest, testIdOf } from '../../model/test-identity.js';
import { shorten } from '../../model/text.js';

const ID_LENGTH = 512;
const MESSAGE_LENGTH = 1024;
/** A test that goes on after a failed check has an element for each. */
const MOST_ERRORS = 20;
// Far more than is kept, so that a secret that begins in the kept part is seen whole.
const OUTPUT_LENGTH = 16_384;
const ESCAPES = /(?:\x1b|&?#x1B;?|&#27;|\\e)\[[\d;]*[A-Za-z]|[\x00-\x08\x0b-\x1f]/gi;
/** Go joins a subtest's name to its parent's with a slash, and Deno with an arrow. */
const SUBTEST_SEPARATOR = /\/| > /g;

export interface ReadOptions {
  redact(text: string): Redacted;
  /** Such as `acme/app`, for making absolute paths relative. */
  projectPath?: string | undefined;
}

/** A case of a JUnit file or of GitLab's test report. */
export interface TestCase {
  className?: string | null | undefined;
  name: string;
  file?: string | null | undefined;
  seconds?: number | null | undefined;
  /** What it printed, which is all that CTest says of a failure. */
  output?: { text: string };
}

/** A `<failure>` or `<error>` element. GitLab's report keeps only its text. */
export interface FailureElement {
  message?: string | undefined;
  type?: string | undefined;
  text: string;
}

export function keyOf({ className, name }: TestCase, { projectPath }: ReadOptions): string {
  return testIdOf(className && inRepository(className, projectPath), inRepository(name, projectPath));
}

/** Of a long text, the start and the end: pytest and Python put the error last. */
function withoutMiddle(text: string): string {
  if (text.length <= 2 * OUTPUT_LENGTH) return text;
  // The end may begin inside a private key, which is not known without its first line.
  const end = text.slice(-OUTPUT_LENGTH).replace(/^[\s\S]*-----END .*|^.*/, '');
  const cut = text.lastIndexOf('\n', OUTPUT_LENGTH);
  return text.slice(0, cut > MESSAGE_LENGTH ? cut : OUTPUT_LENGTH) + end;
}

/** The text comes first, since GitLab's report has no more, and a failure should read the same from both. */
function errorOf(
  { text, message = '', type = '' }: FailureElement & { text: Redacted },
  clean: (text: string) => Redacted,
): Redacted {
  const inText = errorIn<Redacted>(text);
  const said = errorIn(clean(message));
  const isError = (each: string) => EXCEPTION.test(each) || COMPARES.test(each);
  if (!said || (inText && (isError(inText) || !isError(said)))) return inText;
  const lacksType = /(?:Error|Exception)$/.test(type) && !said.includes(type);
  return lacksType ? (`${clean(type)}: ${said}` as Redacted) : said;
}

/** One failed run of a test, with all that will be kept of it redacted. */
export function failedTest(test: TestCase, elements: FailureElement[], options: ReadOptions): FailedTest {
  const key = keyOf(test, options);
  const clean = (text: string): Redacted => options.redact(withoutMiddle(text).replace(ESCAPES, ''));
  const named = (text: string): Redacted => shorten(tagMasks(text.replace(ESCAPES, ''), clean(text)), ID_LENGTH);
  const cleaned = elements.slice(0, MOST_ERRORS).map((element) => ({ ...element, text: clean(element.text) }));
  const errors = new Set(cleaned.map((element) => errorOf(element, clean)));
  const wholeMessage = cleaned.flatMap(({ text }) => wholeErrorIn(text) ?? []).join('\n') as Redacted;
  const message = [...errors].filter(Boolean).join(' + ') || errorIn(clean(test.output?.text ?? ''));
  return {
    key,
    id: named(key),
    message: shorten(message as Redacted, MESSAGE_LENGTH),
    ...(wholeMessage && { wholeMessage }),
    passedOnRerun: false,
    file: test.file ? named(inRepository(test.file, options.projectPath).replace(/^\.\//, '')) : null,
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
