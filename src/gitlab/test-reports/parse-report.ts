import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { unzipSync } from 'fflate';
import { z } from 'zod';
import { decodeText } from '../../config/decode-text.js';
import { tagMasks } from '../../logs/redact/tags.js';
import { redact } from '../../logs/redact.js';
import { messageOf } from '../../model/errors.js';
import type { Redacted } from '../../model/redacted.js';
import type { TestResults } from '../../model/test-identity.js';
import { parseJUnit, splitXmlDocuments } from './junit.js';
import { ResultsCollector } from './results-collector.js';
import { splitReport } from './split-report.js';

const MAX_UNPACKED = 100 * 2 ** 20;

export interface Download {
  /** GitLab's report of a pipeline, or a job's JUnit files, which may be packed. */
  format: 'report' | 'junit';
  bytes: Uint8Array;
  secrets: string[];
}

export interface Parsed {
  /** A JUnit file is one suite without a name. */
  suites: { name: string; results: TestResults }[];
  /** Each ends a sentence that begins with what was downloaded. */
  problems: string[];
}

/** May take a suite's results so far away, while a pipeline's report is parsed. */
type Drain = (suite: number, results: TestResults) => void;
type Redact = (text: string) => Redacted;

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

export async function parseDownload({ format, bytes, secrets }: Download, drain?: Drain): Promise<Parsed> {
  const parse = format === 'report' ? parseReport : parseJUnitFiles;
  return parse(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), (text) => redact(text, secrets), drain);
}

function parseReport(bytes: Buffer, clean: Redact, drain?: Drain): Parsed {
  try {
    return suitesIn(bytes, clean, drain);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof z.ZodError) return { suites: [], problems: ['is malformed.'] };
    throw error;
  }
}

function suitesIn(bytes: Buffer, clean: Redact, drain?: Drain): Parsed {
  const { outline, slices } = splitReport(bytes);
  const report = reportSchema.parse(JSON.parse(outline));
  const withCases = report.test_suites.filter(({ test_cases }) => slices[test_cases?.[0] ?? -1]?.toString().trim());
  return {
    suites: withCases.map(({ name, test_cases }, suite) => {
      const collector = new ResultsCollector(clean);
      for (const number of test_cases ?? []) {
        collect(JSON.parse(`[${slices[number]}]`), collector);
        drain?.(suite, collector.results);
      }
      return { name: tagMasks(name, clean(name)), results: collector.results };
    }),
    problems: report.test_suites.flatMap(({ name, suite_error }) =>
      suite_error ? [`lacks some of ${clean(name)}: ${clean(suite_error)}`] : [],
    ),
  };
}

async function parseJUnitFiles(bytes: Buffer, clean: Redact): Promise<Parsed> {
  const parsed: Parsed = { suites: [], problems: [] };
  const malformed = (error: unknown): void => void parsed.problems.push(`is malformed: ${clean(messageOf(error))}`);
  for (const xml of (await xmlDocumentsIn(bytes).catch(malformed)) ?? []) {
    try {
      parsed.suites.push({ name: '', results: parseJUnit(xml, clean) });
    } catch (error) {
      malformed(error);
    }
  }
  return parsed;
}

function collect(cases: unknown[], collector: ResultsCollector): void {
  for (const each of cases) {
    const test = caseSchema.safeParse(each).data;
    if (!test) continue;
    const identity = { className: test.classname, name: test.name, file: test.file, seconds: test.execution_time };
    if (test.status === 'success') collector.passed(identity);
    if (test.status === 'failed' || test.status === 'error')
      collector.failed(identity, textOf(test.system_output) || textOf(test.stack_trace));
  }
}

/** A case's output may be a string, a list of them or an object with a message. */
function textOf(output: unknown): string {
  if (Array.isArray(output)) return output.map(textOf).join('\n');
  if (output instanceof Object) return textOf(Reflect.get(output, 'message') ?? Object.values(output));
  return String(output ?? '');
}

/** A GitLab that does not know `file_type` sends the job's whole archive, which often holds the reports too. */
async function xmlDocumentsIn(bytes: Buffer): Promise<string[]> {
  if (bytes.toString('latin1', 0, 2) === 'PK') {
    let room = MAX_UNPACKED;
    const files = unzipSync(bytes, {
      filter({ name, originalSize }) {
        const wanted = name.endsWith('.xml') && originalSize <= room;
        if (wanted) room -= originalSize;
        return wanted;
      },
    });
    return Object.values(files)
      .map(decodeText)
      .filter((text) => text.includes('<testcase'));
  }
  const gzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  return splitXmlDocuments(decodeText(gzipped ? await unpack(bytes) : bytes));
}

function unpack(bytes: Buffer): Promise<Buffer> {
  return promisify(gunzip)(bytes, { maxOutputLength: MAX_UNPACKED }).catch((error) => {
    throw error instanceof RangeError ? new Error(`it is over ${MAX_UNPACKED / 2 ** 20} MB unpacked`) : error;
  });
}
