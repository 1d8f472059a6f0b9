import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { unzipSync } from 'fflate';
import { z } from 'zod';
import { decodeText } from '../../config/decode-text.js';
import { messageOf } from '../../model/errors.js';
import type { Job, PipelineRef } from '../../model/pipeline.js';
import type { TestResults } from '../../model/test-identity.js';
import type { Api } from '../api.js';
import { GitLabError, isDenied, isUnavailable } from '../errors.js';
import { parseJUnit, splitXmlDocuments } from './junit.js';
import { ResultsCollector } from './results-collector.js';

const MAX_DOWNLOAD = 30 * 2 ** 20;
const MAX_UNPACKED = 100 * 2 ** 20;
const MAX_REPORT = 200 * 2 ** 20;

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

type Warn = (message: string) => void;

/** Test results. Whatever is malformed is passed over with a warning; only GitLab being down is an error. */
export class TestReports {
  constructor(private readonly api: Api) {}

  /** By suite, which GitLab names after the job. It covers the newest attempts only. */
  async ofPipeline({ projectId, pipelineId }: PipelineRef, warn: Warn): Promise<Map<string, TestResults>> {
    const what = `The test report of pipeline ${pipelineId}`;
    const path = `projects/${projectId}/pipelines/${pipelineId}/test_report`;
    const bytes = await download(this.api.bytes(path, {}, MAX_REPORT), MAX_REPORT, what, warn);
    const report = bytes && reportSchema.safeParse(parseJson(bytes)).data;
    if (bytes && !report) warn(`${what} is malformed.`);

    const suites = new Map<string, TestResults>();
    for (const suite of report?.test_suites ?? []) {
      const name = this.api.redact(suite.name);
      if (suite.suite_error) warn(`${what} lacks some of ${name}: ${this.api.redact(suite.suite_error)}`);
      if (suite.test_cases?.length) suites.set(name, this.#resultsOf(suite.test_cases));
    }
    return suites;
  }

  /** From the files at `paths` in the job's artifacts or, without any, its JUnit report. Null if there is none. */
  async ofJob(projectId: number, job: Job, paths: readonly string[], warn: Warn): Promise<TestResults | null> {
    const base = `projects/${projectId}/jobs/${job.id}/artifacts`;
    const sources =
      paths.length > 0
        ? paths
            .filter(() => 'archive' in job.artifacts)
            .map((path) => ({ path: `${base}/${path.split('/').map(encodeURIComponent).join('/')}`, query: {} }))
        : 'junit' in job.artifacts
          ? [{ path: base, query: { file_type: 'junit' } }]
          : [];

    const what = `A JUnit file of job ${job.id}`;
    const parts: TestResults[] = [];
    const malformed = (error: unknown): string[] => {
      warn(`${what} is malformed: ${this.api.redact(messageOf(error))}`);
      return [];
    };
    for (const { path, query } of sources) {
      const bytes = await download(this.api.bytes(path, query, MAX_DOWNLOAD), MAX_DOWNLOAD, what, warn);
      for (const xml of bytes ? await xmlDocumentsIn(bytes).catch(malformed) : []) {
        try {
          parts.push(parseJUnit(xml, this.api.redact));
        } catch (error) {
          malformed(error);
        }
      }
    }
    const results = {
      failed: parts.flatMap(({ failed }) => failed),
      passed: new Set(parts.flatMap(({ passed }) => [...passed])),
    };
    return results.failed.length + results.passed.size > 0 ? results : null;
  }

  #resultsOf(cases: unknown[]): TestResults {
    const collector = new ResultsCollector(this.api.redact);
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
}

async function download(
  reply: Promise<Buffer | null>,
  limit: number,
  what: string,
  warn: Warn,
): Promise<Buffer | null> {
  try {
    const bytes = await reply;
    if (!bytes) warn(`${what} is over ${limit / 2 ** 20} MB.`);
    return bytes;
  } catch (error) {
    // GitLab answers 500 for a report that it cannot parse itself, and will every time.
    if (!(error instanceof GitLabError) || error.status === 401 || (isUnavailable(error) && error.status !== 500))
      throw error;
    if (!isDenied(error)) warn(`${what} could not be read: ${error.message}`);
    return null;
  }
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
  return splitXmlDocuments(
    decodeText(gzipped ? await promisify(gunzip)(bytes, { maxOutputLength: MAX_UNPACKED }) : bytes),
  );
}
