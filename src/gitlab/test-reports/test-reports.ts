import type { Job, Project } from '../../model/pipeline.js';
import type { TestResults } from '../../model/test-identity.js';
import type { Api } from '../api.js';
import { GitLabError, isDenied, isUnavailable, unlessDenied } from '../errors.js';
import { joinResults } from './junit.js';
import { parseApart } from './parse-apart.js';
import type { Download, Parsed } from './parse-report.js';

const MAX_BYTES = { junit: 30 * 2 ** 20, report: 200 * 2 ** 20 };

export interface TestReport {
  suites: Map<string, TestResults>;
  problems: string[];
}

export type ReportedProject = Pick<Project, 'id' | 'path'>;
type Warn = (message: string) => void;

/** Test results. Whatever is malformed is passed over with a warning; only GitLab being down is an error. */
export class TestReports {
  constructor(private readonly api: Api) {}

  /** By suite, which GitLab names after the job. It covers the newest attempts only. `problems` say what was malformed. */
  async ofPipeline(project: ReportedProject, pipelineId: number): Promise<TestReport> {
    const { suites, problems } = await this.#read(
      project,
      'report',
      `projects/${project.id}/pipelines/${pipelineId}/test_report`,
    );
    return { suites: new Map(suites.map(({ name, results }) => [name, results])), problems };
  }

  /** From the files at `paths` in the job's artifacts or, without any, its JUnit report. Null if there is none. */
  async ofJob(project: ReportedProject, job: Job, paths: readonly string[], warn: Warn): Promise<TestResults | null> {
    const files: Parsed[] = [];
    for (const { path, query } of junitAddresses(project, job, paths))
      files.push(await this.#read(project, 'junit', path, query));

    for (const problem of files.flatMap(({ problems }) => problems)) warn(`A JUnit file of job ${job.id} ${problem}`);
    const results = joinResults(files.flatMap(({ suites }) => suites.map((suite) => suite.results)));
    if (files.some(({ problems }) => problems.length > 0)) results.incomplete = true;
    return results.failed.length + results.passed.size > 0 ? results : null;
  }

  /** The same files as the job wrote them, not redacted. None if one of them is too large. */
  async filesOfJob(project: ReportedProject, job: Job, paths: readonly string[]): Promise<Buffer[]> {
    const files: Buffer[] = [];
    for (const { path, query } of junitAddresses(project, job, paths)) {
      const bytes = await unlessDenied(this.api.bytes(path, query, MAX_BYTES.junit).then((read) => ({ read })));
      if (bytes?.read === null) return [];
      if (bytes) files.push(bytes.read);
    }
    return files;
  }

  #read(
    project: ReportedProject,
    format: Download['format'],
    path: string,
    query: Record<string, string> = {},
  ): Promise<Parsed> {
    return unlessUnreadable(async () => {
      const bytes = await this.api.bytes(path, query, MAX_BYTES[format]);
      if (bytes) return parseApart({ format, bytes, secrets: this.api.secrets, projectPath: project.path });
      return { suites: [], problems: [`is over ${MAX_BYTES[format] / 2 ** 20} MB.`] };
    });
  }
}

function junitAddresses(
  project: ReportedProject,
  { id, artifacts }: Job,
  paths: readonly string[],
): { path: string; query: Record<string, string> }[] {
  const base = `projects/${project.id}/jobs/${id}/artifacts`;
  if (paths.length === 0) return 'junit' in artifacts ? [{ path: base, query: { file_type: 'junit' } }] : [];
  const inArchive = 'archive' in artifacts ? paths : [];
  return inArchive.map((path) => ({ path: `${base}/${path.split('/').map(encodeURIComponent).join('/')}`, query: {} }));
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
