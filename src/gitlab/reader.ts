import type { Commit, MergeRequest } from '../model/change.js';
import { type Bridge, countsForBranch, type Job, type Pipeline, type PipelineRef } from '../model/pipeline.js';
import type { TestResults } from '../model/test-identity.js';
import { PER_PAGE } from './api.js';
import type { Ci } from './ci.js';
import type { GitLab } from './gitlab.js';
import { DIFFS_PER_PAGE, type Diffs } from './repository.js';
import type { ReportedProject, TestReport, TestReports } from './test-reports/test-reports.js';

const DIFF_PAGES = 4;
/** One can take hundreds of megabytes. */
const REPORTS_KEPT = 3;

export class BudgetSpent extends Error {}

export interface Comparison extends Diffs {
  commits: Commit[];
}

export type PipelineQuery = Parameters<Ci['pipelines']>[1];

/** What GitLab has answered, by question. */
export type Answers = Map<string, Promise<unknown>>;

/** Reads pipelines and repositories: each thing once, and counting the calls. */
export class GitLabReader {
  /** What a reader with no answers would have needed, so that a budget runs out at the same point either way. */
  calls = 0;
  readonly #asked = new Set<string>();

  constructor(
    protected readonly gitlab: GitLab,
    protected readonly answers: Answers = new Map(),
    private readonly budget = Number.POSITIVE_INFINITY,
  ) {}

  /** One with the same answers, which throws `BudgetSpent` after so many calls. */
  withBudget(calls: number): GitLabReader {
    return new GitLabReader(this.gitlab, this.answers, calls);
  }

  spend(calls = 1): void {
    this.calls += calls;
    if (this.calls > this.budget) throw new BudgetSpent();
  }

  pipeline(ref: PipelineRef): Promise<Pipeline> {
    return this.#once(`pipeline ${ref.projectId} ${ref.pipelineId}`, () => this.gitlab.ci.pipeline(ref));
  }

  /** Newest first, until `enough` says so at the end of a page. */
  async pipelines(
    projectId: number,
    query: PipelineQuery,
    enough: (listed: Pipeline[]) => boolean = () => true,
  ): Promise<Pipeline[]> {
    const list = async (isEnough: typeof enough): Promise<{ listed: Pipeline[]; more: boolean }> => {
      const listed: Pipeline[] = [];
      for await (const pipeline of this.gitlab.ci.pipelines(projectId, query))
        if (listed.push(pipeline) % PER_PAGE === 0 && isEnough(listed)) return { listed, more: true };
      return { listed, more: false };
    };
    const known = await this.#once(`pipelines ${projectId} ${JSON.stringify(query)}`, () => list(enough));
    const { listed } = known.more && !enough(known.listed) ? await list(enough) : known;
    this.spend(Math.max(0, Math.ceil(listed.length / PER_PAGE) - 1));
    // GitLab may also list the pipelines of merge requests from the branch, and lists dangling ones.
    const isOfBranch = (each: Pipeline): boolean => each.ref === query.ref && (!!query.source || countsForBranch(each));
    return listed.filter((each) => query.ref === undefined || isOfBranch(each)).sort((a, b) => b.id - a.id);
  }

  jobs(ref: PipelineRef): Promise<Job[]> {
    const pages = (jobs: Job[]): number => Math.floor(jobs.length / PER_PAGE);
    return this.#once(`jobs ${ref.projectId} ${ref.pipelineId}`, () => this.gitlab.ci.jobs(ref), pages);
  }

  bridges(ref: PipelineRef): Promise<Bridge[]> {
    return this.#once(`bridges ${ref.projectId} ${ref.pipelineId}`, () => this.gitlab.ci.bridges(ref));
  }

  commitStatuses(...asked: Parameters<Ci['commitStatuses']>): Promise<Job[]> {
    return this.#once(`statuses ${asked[0]} ${asked[1].id}`, () => this.gitlab.ci.commitStatuses(...asked));
  }

  job(project: number | string, jobId: number): Promise<Job> {
    return this.#once(`job ${project} ${jobId}`, () => this.gitlab.ci.job(project, jobId));
  }

  testReport(project: ReportedProject, pipelineId: number): Promise<TestReport> {
    const key = `report ${project.id} ${pipelineId}`;
    const others = [...this.answers.keys()].filter((each) => each.startsWith('report ') && each !== key);
    for (const old of others.slice(0, 1 - REPORTS_KEPT)) this.answers.delete(old);
    return this.#once(key, () => this.gitlab.testReports.ofPipeline(project, pipelineId));
  }

  /** A job's own JUnit files. Those of a job that passed are wanted once, and can be large, so they are not kept. */
  junit(...asked: Parameters<TestReports['ofJob']>): Promise<TestResults | null> {
    const [project, job, paths] = asked;
    const read = (): Promise<TestResults | null> => this.gitlab.testReports.ofJob(...asked);
    const hasFiles = (paths.length > 0 ? 'archive' : 'junit') in job.artifacts;
    return hasFiles && job.status === 'failed' ? this.#once(`junit ${project.id} ${job.id}`, read) : read();
  }

  compare(projectId: number, from: string, to: string): Promise<Comparison> {
    return this.#once(`compare ${projectId} ${from} ${to}`, () => this.gitlab.repository.compare(projectId, from, to));
  }

  commit(projectId: number, sha: string): Promise<Commit> {
    return this.#once(`commit ${projectId} ${sha}`, () => this.gitlab.repository.commit(projectId, sha));
  }

  /** Null if it is not there, or may not be read. */
  file(projectId: number, path: string, sha: string): Promise<string | null> {
    return this.#once(`file ${projectId} ${sha} ${path}`, () => this.gitlab.repository.file(projectId, path, sha));
  }

  mergeRequest(projectId: number, iid: number): Promise<MergeRequest> {
    return this.#once(`request ${projectId} ${iid}`, () => this.gitlab.repository.mergeRequest(projectId, iid));
  }

  mergeRequestsWith(projectId: number, sha: string): Promise<MergeRequest[]> {
    return this.#once(`requests ${projectId} ${sha}`, () => this.gitlab.repository.mergeRequestsWith(projectId, sha));
  }

  mergeRequestDiffs(projectId: number, iid: number): Promise<Diffs> {
    const read = async (): Promise<Diffs> => {
      const diffs: Diffs['diffs'] = [];
      for (let page = 1; ; page++) {
        diffs.push(...(await this.gitlab.repository.mergeRequestDiffs(projectId, iid, page)));
        const complete = diffs.length !== page * DIFFS_PER_PAGE;
        if (complete || page === DIFF_PAGES) return { diffs, complete };
      }
    };
    return this.#once(`diffs ${projectId} ${iid}`, read, ({ diffs }) => Math.floor(diffs.length / DIFFS_PER_PAGE));
  }

  mergeRequestCommits(projectId: number, iid: number): Promise<Commit[]> {
    return this.#once(`commits ${projectId} ${iid}`, () => this.gitlab.repository.mergeRequestCommits(projectId, iid));
  }

  mergeRequestPipelines(projectId: number, iid: number): Promise<Pipeline[]> {
    const read = (): Promise<Pipeline[]> => this.gitlab.repository.mergeRequestPipelines(projectId, iid);
    return this.#once(`tested ${projectId} ${iid}`, read);
  }

  async #once<Answer>(
    key: string,
    ask: () => Promise<Answer>,
    furtherPages: (answer: Answer) => number = () => 0,
  ): Promise<Answer> {
    const isNew = !this.#asked.has(key);
    this.#asked.add(key);
    if (isNew) this.spend();
    if (!this.answers.has(key)) {
      const asked = ask();
      this.answers.set(key, asked);
      asked.catch(() => this.answers.delete(key));
    }
    const answer = (await this.answers.get(key)) as Answer;
    if (isNew) this.spend(furtherPages(answer));
    return answer;
  }
}
