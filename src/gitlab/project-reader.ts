import type { Commit, MergeRequest } from '../model/change.js';
import type { Bridge, Job, Pipeline, Project } from '../model/pipeline.js';
import type { TestResults } from '../model/test-identity.js';
import type { GitLab } from './gitlab.js';
import { DIFFS_PER_PAGE, type Diffs } from './repository.js';

const PER_PAGE = 100;
const BRANCH_PAGES = 3;
const DIFF_PAGES = 4;

export class BudgetSpent extends Error {}

/** The API calls that one diagnosis may still make. */
export class Budget {
  #left: number;

  constructor(calls: number) {
    this.#left = calls;
  }

  spend(calls = 1): void {
    this.#left -= calls;
    if (this.#left < 0) throw new BudgetSpent();
  }
}

export interface Comparison extends Diffs {
  commits: Commit[];
}

/** Reads one project for one diagnosis: each thing once, and within the budget. */
export class ProjectReader {
  readonly #gitlab: GitLab;
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(
    gitlab: GitLab,
    readonly project: Project,
    readonly budget: Budget,
  ) {
    this.#gitlab = gitlab;
  }

  pipeline(pipelineId: number): Promise<Pipeline> {
    return this.#once(`pipeline ${pipelineId}`, () => this.#gitlab.ci.pipeline(this.#ref(pipelineId)));
  }

  /** Newest first, down to a page's worth before `around`. Child pipelines go with their own kind. */
  branchPipelines(around: Pipeline): Promise<Pipeline[]> {
    const source = around.source === 'parent_pipeline' ? around.source : undefined;
    return this.#once(`branch ${around.ref} ${source}`, async () => {
      const pipelines: Pipeline[] = [];
      for await (const pipeline of this.#gitlab.ci.pipelines(this.project.id, { ref: around.ref, source })) {
        if (pipelines.push(pipeline) % PER_PAGE !== 0) continue;
        const reached = (pipelines.at(-PER_PAGE / 2)?.id ?? 0) < around.id;
        if (reached || pipelines.length === BRANCH_PAGES * PER_PAGE) break;
        this.budget.spend();
      }
      return pipelines.sort((a, b) => b.id - a.id);
    });
  }

  jobs(pipelineId: number): Promise<Job[]> {
    return this.#once(`jobs ${pipelineId}`, async () => {
      const jobs = await this.#gitlab.ci.jobs(this.#ref(pipelineId));
      this.budget.spend(Math.floor(jobs.length / PER_PAGE));
      return jobs;
    });
  }

  bridges(pipelineId: number): Promise<Bridge[]> {
    return this.#once(`bridges ${pipelineId}`, () => this.#gitlab.ci.bridges(this.#ref(pipelineId)));
  }

  /** Ingestion is what warns of a malformed one. */
  testReport(pipelineId: number): Promise<Map<string, TestResults>> {
    return this.#once(`report ${pipelineId}`, () =>
      this.#gitlab.testReports.ofPipeline(this.#ref(pipelineId), () => {}),
    );
  }

  compare(from: string, to: string): Promise<Comparison> {
    return this.#once(`compare ${from} ${to}`, () => this.#gitlab.repository.compare(this.project.id, from, to));
  }

  commit(sha: string): Promise<Commit> {
    return this.#once(`commit ${sha}`, () => this.#gitlab.repository.commit(this.project.id, sha));
  }

  mergeRequest(iid: number): Promise<MergeRequest> {
    return this.#once(`request ${iid}`, () => this.#gitlab.repository.mergeRequest(this.project.id, iid));
  }

  mergeRequestsWith(sha: string): Promise<MergeRequest[]> {
    return this.#once(`requests ${sha}`, () => this.#gitlab.repository.mergeRequestsWith(this.project.id, sha));
  }

  mergeRequestDiffs(iid: number): Promise<Diffs> {
    return this.#once(`diffs ${iid}`, async () => {
      const diffs: Diffs['diffs'] = [];
      for (let page = 1; ; page++) {
        diffs.push(...(await this.#gitlab.repository.mergeRequestDiffs(this.project.id, iid, page)));
        const complete = diffs.length !== page * DIFFS_PER_PAGE;
        if (complete || page === DIFF_PAGES) return { diffs, complete };
        this.budget.spend();
      }
    });
  }

  mergeRequestCommits(iid: number): Promise<Commit[]> {
    return this.#once(`commits ${iid}`, () => this.#gitlab.repository.mergeRequestCommits(this.project.id, iid));
  }

  mergeRequestPipelines(iid: number): Promise<Pipeline[]> {
    return this.#once(`pipelines ${iid}`, () => this.#gitlab.repository.mergeRequestPipelines(this.project.id, iid));
  }

  #ref(pipelineId: number): { projectId: number; pipelineId: number } {
    return { projectId: this.project.id, pipelineId };
  }

  async #once<Answer>(key: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (!this.#answers.has(key)) {
      this.budget.spend();
      this.#answers.set(key, ask());
    }
    return this.#answers.get(key) as Promise<Answer>;
  }
}
