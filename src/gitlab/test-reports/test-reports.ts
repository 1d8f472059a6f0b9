import type { Job, Project } from '../../model/pipeline.js';
import type { TestResults } from '../../model/test-identity.js';
import type { Api } from '../api.js';
import { GitLabError, isDenied, isUnavailable } from '../errors.js';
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
    const base = `projects/${project.id}/jobs/${job.id}/artifacts`;
    const files: Parsed[] = [];
    if (paths.length === 0 && 'junit' in job.artifacts)
      files.push(await this.#read(project, 'junit', base, { file_type: 'junit' }));
    for (const path of 'archive' in job.artifacts ? paths : [])
      files.push(await this.#read(project, 'junit', `${base}/${path.split('/').map(encodeURIComponent).join('/')}`));

    for (const problem of files.flatMap(({ problems }) => problems)) warn(`A JUnit file of job ${job.id} ${problem}`);
    const results = joinResults(files.flatMap(({ suites }) => suites.map((suite) => suite.results)));
    if (files.some(({ problems }) => problems.length > 0)) results.incomplete = true;
    return results.failed.length + results.passed.size > 0 ? results : null;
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
