import { tagMasks } from '../../logs/redact/tags.js';
import type { Redacted } from '../../model/redacted.js';
import { primaryMessage, type TestResults, testIdOf } from '../../model/test-identity.js';
import { shorten } from '../../model/text.js';

const ID_LENGTH = 512;
// Far more than is kept, so that a secret that begins in the kept part is seen whole.
const OUTPUT_LENGTH = 16_384;
const ESCAPES = /(?:\x1b|#x1B|\\e)\[[\d;]*[A-Za-z]|[\x00-\x08\x0b-\x1f]/g;

export interface TestCase {
  className?: string | null;
  name: string;
  file?: string | null;
  seconds?: number | null;
}

/** Turns the cases of a test report or a JUnit file into results, redacting what will be kept. */
export class ResultsCollector {
  readonly results: TestResults = { failed: [], passed: new Set() };

  constructor(private readonly redact: (text: string) => Redacted) {}

  passed({ className, name }: TestCase): void {
    this.results.passed.add(testIdOf(className, name));
  }

  failed({ className, name, file, seconds }: TestCase, output: string): void {
    const key = testIdOf(className, name);
    const clean = (text: string): Redacted => this.redact(text.slice(0, OUTPUT_LENGTH).replace(ESCAPES, ''));
    const named = (text: string): Redacted => tagMasks(text.replace(ESCAPES, ''), clean(text));
    this.results.failed.push({
      key,
      id: shorten(named(key), ID_LENGTH),
      message: primaryMessage(clean(output)),
      file: file ? shorten(named(file.replace(/^\.\//, '')), ID_LENGTH) : null,
      seconds: seconds ?? null,
    });
  }
}
