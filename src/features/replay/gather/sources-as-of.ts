import type { BreakSources } from '../../../breaks/gather/sources.js';
import type { GitLab } from '../../../gitlab/gitlab.js';
import { type Answers, GitLabReader, type PipelineQuery } from '../../../gitlab/reader.js';
import type { ReportedProject, TestReport } from '../../../gitlab/test-reports/test-reports.js';
import type { MergeRequest } from '../../../model/change.js';
import type { Bridge, Job, Pipeline, PipelineRef } from '../../../model/pipeline.js';
import type { Instant } from '../../../model/time.js';
import { bridgesAsOf, jobsAsOf, pipelineAsOf, pipelinesAsOf, reportAsOf, settledAt } from '../decide/as-of.js';
import type { PastBranch } from './read-branch.js';

/** As many pipelines as make up a live timeline. */
const WINDOW = 1000;

/** Sources that cannot see past `at`, so that whatever reads them, now or after a change, cannot use hindsight. */
export function sourcesAsOf(at: Instant, sources: BreakSources, branch: PastBranch, answers: Answers): BreakSources {
  // Any other is read again from its jobs, as far as the break needs it.
  const settled = branch.pipelines
    .filter(({ createdAt }) => createdAt <= at)
    .slice(0, WINDOW)
    .filter((pipeline) => settledAt(pipeline) <= at)
    .map((pipeline) => ({ pipeline, events: 0, seen: 0 }));
  const branches: BreakSources['store']['branches'] = {
    of: async ({ projectId }) => (projectId === branch.project.id ? settled : []),
    failedSince: async () => [],
    save: async () => {},
  };
  const reads = {
    reader: async () => new ReaderAsOf({ at, branch }, sources.gitlab, answers),
    outdate: async () => {},
  };
  return { ...sources, now: () => at, reads, store: { ...sources.store, branches } };
}

/** GitLab as it was at a moment of the past. */
class ReaderAsOf extends GitLabReader {
  constructor(
    private readonly past: { at: Instant; branch: PastBranch },
    gitlab: GitLab,
    answers: Answers,
    budget?: number,
  ) {
    super(gitlab, answers, budget);
  }

  override withBudget(calls: number): GitLabReader {
    return new ReaderAsOf(this.past, this.gitlab, this.answers, calls);
  }

  override async pipelines(projectId: number, { ref, sha, source, status }: PipelineQuery): Promise<Pipeline[]> {
    const { at, branch } = this.past;
    const wanted = Object.entries({ ref, sha, source, status }).filter(([, value]) => value !== undefined);
    return pipelinesAsOf(at, projectId === branch.project.id ? branch.listed : [])
      .filter((pipeline) => wanted.every(([field, value]) => Reflect.get(pipeline, field) === value))
      .slice(0, WINDOW);
  }

  override async pipeline(ref: PipelineRef): Promise<Pipeline> {
    return pipelineAsOf(this.past.at, await super.pipeline(ref));
  }

  override async jobs(ref: PipelineRef): Promise<Job[]> {
    return jobsAsOf(this.past.at, await super.jobs(ref));
  }

  override async bridges(ref: PipelineRef): Promise<Bridge[]> {
    return bridgesAsOf(this.past.at, await super.bridges(ref));
  }

  override async testReport(project: ReportedProject, pipelineId: number): Promise<TestReport> {
    const report = await super.testReport(project, pipelineId);
    const ref = { projectId: project.id, pipelineId };
    return { ...report, suites: reportAsOf(this.past.at, report.suites, await super.jobs(ref)) };
  }

  override async mergeRequestPipelines(projectId: number, iid: number): Promise<Pipeline[]> {
    return pipelinesAsOf(this.past.at, await super.mergeRequestPipelines(projectId, iid));
  }

  override async mergeRequestsWith(projectId: number, sha: string): Promise<MergeRequest[]> {
    const requests = await super.mergeRequestsWith(projectId, sha);
    return requests.filter(({ mergedAt }) => (mergedAt ?? 0) <= this.past.at);
  }
}
