import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { unzipSync } from 'fflate';
import { z } from 'zod';
import { decodeText } from '../../config/decode-text.js';
import { redact } from '../../logs/redact.js';
import { messageOf } from '../../model/errors.js';
import type { Redacted } from '../../model/redacted.js';
import type { TestResults } from '../../model/test-identity.js';
import { parseJUnit, splitXmlDocuments } from './junit.js';
import { ResultsCollector } from './results-collector.js';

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

type Redact = (text: string) => Redacted;

// The cases are checked one by one: there can be hundreds of thousands, and a bad one should cost only itself.
const reportSchema = z.object({
  test_suites: z.array(
    z.object({
      name: z.string(),
      suite_error: z.string().nullish(),
      test_cases: z.custom<unknown[]>(Array.isArray).nullish(),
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

export async function parseDownload({ format, bytes, secrets }: Download): Promise<Parsed> {
  const parse = format === 'report' ? parseReport : parseJUnitFiles;
  return parse(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), (text) => redact(text, secrets));
}

function parseReport(bytes: Buffer, clean: Redact): Parsed {
  const report = reportSchema.safeParse(parseJson(bytes)).data;
  if (!report) return { suites: [], problems: ['is malformed.'] };
  return {
    suites: report.test_suites.flatMap(({ name, test_cases }) =>
      test_cases?.length ? [{ name: clean(name), results: resultsOf(test_cases, clean) }] : [],
    ),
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

function resultsOf(cases: unknown[], clean: Redact): TestResults {
  const collector = new ResultsCollector(clean);
  for (const each of cases) {
    const test = caseSchema.safeParse(each).data;
    if (!test) continue;
    const identity = { className: test.classname, name: test.name, file: test.file, seconds: test.execution_time };
    if (test.status === 'success') collector.passed(identity);
    if (test.status === 'failed' || test.status === 'error')
      collector.failed(identity, textOf(test.system_output) || textOf(test.stack_trace));
  }
  return collector.results;
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return null;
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
