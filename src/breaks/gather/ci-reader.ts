import type { Ci } from '../../gitlab/ci.js';
import type { LogReading } from '../../gitlab/job-log.js';
import type { CiReads } from '../../gitlab/pipeline-walk.js';
import type { Sources } from '../../history/sources.js';
import type { Bridge, FailedJob, Job, LogState, Pipeline, PipelineRef } from '../../model/pipeline.js';
import type { TestResults } from '../../model/test-identity.js';
import type { LogFacts } from '../timeline/job-failures.js';

const PER_PAGE = 100;

/** Reads pipelines and logs for one task: each thing once, and counting the calls. */
export class CiReader implements CiReads {
  calls = 0;
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(
    private readonly sources: Pick<Sources, 'gitlab' | 'logs'>,
    /** Verdicts that a thread's marker holds, by job id, which spare a download where there is no database. */
    private readonly recalled: ReadonlyMap<number, LogFacts> = new Map(),
  ) {}

  pipeline(ref: PipelineRef): Promise<Pipeline> {
    return this.#once(`pipeline ${ref.projectId} ${ref.pipelineId}`, () => this.sources.gitlab.ci.pipeline(ref));
  }

  jobs(ref: PipelineRef): Promise<Job[]> {
    return this.#once(`jobs ${ref.projectId} ${ref.pipelineId}`, async () => {
      const jobs = await this.sources.gitlab.ci.jobs(ref);
      this.calls += Math.floor(jobs.length / PER_PAGE);
      return jobs;
    });
  }

  bridges(ref: PipelineRef): Promise<Bridge[]> {
    return this.#once(`bridges ${ref.projectId} ${ref.pipelineId}`, () => this.sources.gitlab.ci.bridges(ref));
  }

  job(project: number | string, jobId: number): Promise<Job> {
    return this.#once(`job ${project} ${jobId}`, () => this.sources.gitlab.ci.job(project, jobId));
  }

  /** Ingestion is what warns of a malformed one. */
  testReport(ref: PipelineRef): Promise<Map<string, TestResults>> {
    this.calls++;
    return this.sources.gitlab.testReports.ofPipeline(ref, () => {});
  }

  read(failedJob: Omit<FailedJob, 'retry'>): Promise<LogReading> {
    return this.#once(`log ${failedJob.job.id}`, () => this.sources.logs.read(failedJob));
  }

  async logFacts(failedJob: FailedJob): Promise<{ verdict: LogFacts; log: LogState }> {
    const verdict = this.recalled.get(failedJob.job.id);
    return verdict ? { verdict, log: 'read' } : this.read(failedJob);
  }

  /** Newest first, until `enough` says so at the end of a page. */
  async list(
    projectId: number,
    query: Parameters<Ci['pipelines']>[1],
    enough: (listed: Pipeline[]) => boolean,
  ): Promise<Pipeline[]> {
    const listed: Pipeline[] = [];
    this.calls++;
    for await (const pipeline of this.sources.gitlab.ci.pipelines(projectId, query)) {
      if (listed.push(pipeline) % PER_PAGE !== 0) continue;
      if (enough(listed)) break;
      this.calls++;
    }
    // GitLab may also list the pipelines of merge requests from the branch.
    return listed.filter(({ ref }) => ref === (query.ref ?? ref)).sort((a, b) => b.id - a.id);
  }

  #once<Answer>(key: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (!this.#answers.has(key)) {
      this.calls++;
      this.#answers.set(key, ask());
    }
    return this.#answers.get(key) as Promise<Answer>;
  }
}
