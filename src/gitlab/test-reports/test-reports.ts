import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Job, PipelineRef } from '../../model/pipeline.js';
import { forEachInSteps } from '../../model/steps.js';
import type { TestResults } from '../../model/test-identity.js';
import { MINUTE } from '../../model/time.js';
import type { Api } from '../api.js';
import { GitLabError, isDenied, isUnavailable } from '../errors.js';
import { bytesUpTo } from '../replies.js';
import { parseApart } from './parse-apart.js';
import type { Download, Parsed } from './parse-report.js';

const MAX_BYTES = { junit: 30 * 2 ** 20, report: 200 * 2 ** 20 };

type Warn = (message: string) => void;

/** Test results. Whatever is malformed is passed over with a warning; only GitLab being down is an error. */
export class TestReports {
  /** The history, the timeline and the thread all read a red pipeline's report within seconds. */
  readonly #recent = new LRUCache<string, Promise<Parsed>>({ max: 3, ttl: MINUTE, ttlAutopurge: true });

  constructor(private readonly api: Api) {}

  /** By suite, which GitLab names after the job. It covers the newest attempts only. Readers share it. */
  async ofPipeline({ projectId, pipelineId }: PipelineRef, warn: Warn): Promise<Map<string, TestResults>> {
    const path = `projects/${projectId}/pipelines/${pipelineId}/test_report`;
    const { suites, problems } = await unlessUnreadable(() => this.#report(path));
    for (const problem of problems) warn(`The test report of pipeline ${pipelineId} ${problem}`);
    return new Map(suites.map(({ name, results }) => [name, results]));
  }

  /** From the files at `paths` in the job's artifacts or, without any, its JUnit report. Null if there is none. */
  async ofJob(projectId: number, job: Job, paths: readonly string[], warn: Warn): Promise<TestResults | null> {
    const base = `projects/${projectId}/jobs/${job.id}/artifacts`;
    const files: Parsed[] = [];
    if (paths.length === 0 && 'junit' in job.artifacts) files.push(await this.#junit(base, { file_type: 'junit' }));
    for (const path of 'archive' in job.artifacts ? paths : [])
      files.push(await this.#junit(`${base}/${path.split('/').map(encodeURIComponent).join('/')}`));

    for (const problem of files.flatMap(({ problems }) => problems)) warn(`A JUnit file of job ${job.id} ${problem}`);
    const [results, ...others] = files.flatMap(({ suites }) => suites.map((suite) => suite.results));
    if (!results) return null;
    for (const { failed, passed } of others) {
      for (const test of failed) results.failed.push(test);
      for (const _ of forEachInSteps(passed, (key) => results.passed.add(key))) await setImmediate();
      await setImmediate();
    }
    return results.failed.length + results.passed.size > 0 ? results : null;
  }

  /** A retried job changes a pipeline's report, so it is asked for each time, and known by its ETag. */
  async #report(path: string): Promise<Parsed> {
    const { etag, body } = await this.api.stream(path);
    if (!etag) return this.#parse('report', body);
    const key = `${path} ${etag}`;
    const known = this.#recent.get(key);
    // A limit of nothing ends the download.
    if (known) return bytesUpTo(0, body).then(() => known);
    const parsed = this.#parse('report', body);
    this.#recent.set(key, parsed);
    parsed.catch(() => this.#recent.delete(key));
    return parsed;
  }

  #junit(path: string, query?: Record<string, string>): Promise<Parsed> {
    return unlessUnreadable(async () => this.#parse('junit', (await this.api.stream(path, query)).body));
  }

  async #parse(format: Download['format'], body: AsyncIterable<Uint8Array>): Promise<Parsed> {
    const bytes = await bytesUpTo(MAX_BYTES[format], body);
    if (bytes) return parseApart({ format, bytes, secrets: this.api.secrets });
    return { suites: [], problems: [`is over ${MAX_BYTES[format] / 2 ** 20} MB.`] };
  }
}

async function unlessUnreadable(read: () => Promise<Parsed>): Promise<Parsed> {
  try {
    // A 500 is taken as final below, and a failure reads differently without its report. So it has to repeat.
    return await read().catch((error) =>
      error instanceof GitLabError && error.status === 500 ? read() : Promise.reject(error),
    );
  } catch (error) {
    // GitLab answers 500 for a report that it cannot parse itself, and will every time.
    if (!(error instanceof GitLabError) || error.status === 401 || (isUnavailable(error) && error.status !== 500))
      throw error;
    return { suites: [], problems: isDenied(error) ? [] : [`could not be read: ${error.message}`] };
  }
}
