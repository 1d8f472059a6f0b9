import { z } from 'zod';
import { tagMasks } from '../../logs/redact/tags.js';
import { redact } from '../../logs/redact.js';
import type { TestResults } from '../../model/test-identity.js';
import { parseJUnit } from './junit.js';
import { splitReport } from './split-report.js';
import { type FailureElement, failedTest, keyOf, type ReadOptions, withoutParents } from './test-case.js';

export interface Download {
  /** GitLab's report of a pipeline, or a job's JUnit files, which may be packed. */
  format: 'report' | 'junit';
  bytes: Uint8Array;
  secrets: string[];
  projectPath?: string | undefined;
}

export interface Parsed {
  /** A job's JUnit files are one suite without a name. */
  suites: { name: string; results: TestResults }[];
  /** Each ends a sentence that begins with what was downloaded. */
  problems: string[];
}

/** May take a suite's passes so far away, while a pipeline's report is parsed. */
type Drain = (suite: number, results: TestResults) => void;

// As `splitReport` outlines it. The cases are checked one by one, since a bad one should cost only itself.
const reportSchema = z.object({
  test_suites: z.array(
    z.object({
      name: z.string(),
      suite_error: z.string().nullish(),
      test_cases: z.array(z.int()).nullish(),
    }),
  ),
});

const caseSchema = z.object({
  status: z.string(),
  name: z.string(),
  classname: z.string().nullish(),
  file: z.string().nullish(),
  execution_time: z.number().nullish().catch(null),
  system_output: z.unknown().optional(),
  stack_trace: z.unknown().optional(),
});

export async function parseDownload({ format, bytes, secrets, projectPath }: Download, drain?: Drain): Promise<Parsed> {
  const options = { redact: (text: string) => redact(text, secrets), projectPath };
  if (format === 'report')
    return parseReport(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), options, drain);
  const { results, problems } = parseJUnit([bytes], options);
  return { suites: [{ name: '', results }], problems };
}

function parseReport(bytes: Buffer, options: ReadOptions, drain?: Drain): Parsed {
  try {
    return suitesIn(bytes, options, drain);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof z.ZodError) return { suites: [], problems: ['is malformed.'] };
    throw error;
  }
}

function suitesIn(bytes: Buffer, options: ReadOptions, drain?: Drain): Parsed {
  const clean = options.redact;
  const { outline, slices } = splitReport(bytes);
  const report = reportSchema.parse(JSON.parse(outline));
  const withCases = report.test_suites.filter(({ test_cases }) => slices[test_cases?.[0] ?? -1]?.toString().trim());
  return {
    suites: withCases.map(({ name, test_cases }, suite) => {
      const results: TestResults = { failed: [], passed: new Set() };
      for (const number of test_cases ?? []) {
        collect(JSON.parse(`[${slices[number]}]`), results, options);
        drain?.(suite, { ...results, failed: [] });
      }
      return { name: tagMasks(name, clean(name)), results: { ...results, failed: withoutParents(results.failed) } };
    }),
    problems: report.test_suites.flatMap(({ name, suite_error }) =>
      suite_error ? [`lacks some of ${clean(name)}: ${clean(suite_error)}`] : [],
    ),
  };
}

function collect(cases: unknown[], results: TestResults, options: ReadOptions): void {
  for (const each of cases) {
    const test = caseSchema.safeParse(each).data;
    if (!test) continue;
    const identity = { className: test.classname, name: test.name, file: test.file, seconds: test.execution_time };
    if (test.status === 'success') results.passed.add(keyOf(identity, options));
    if (test.status === 'failed' || test.status === 'error')
      results.failed.push(failedTest(identity, elementsOf(test.system_output || test.stack_trace), options));
  }
}

/** A case's output is a failure element's text, its attributes if it has no text, or a list of either. */
function elementsOf(output: unknown): FailureElement[] {
  if (Array.isArray(output)) return output.flatMap(elementsOf);
  return output instanceof Object ? elementsOf(Reflect.get(output, 'message')) : [{ text: String(output ?? '') }];
}
