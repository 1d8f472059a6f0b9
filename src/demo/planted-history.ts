import { MINUTE } from '../model/time.js';
import type { NewJob } from '../simulator/pipelines.js';
import type { SimMergeRequest, SimPipeline, SimProject } from '../simulator/records.js';
import { FULL_DISK } from './sample-logs.js';
import {
  BUILD,
  FLAKY_SUBJECTS,
  failedBuild,
  SUBJECTS,
  type Subject,
  sourceOf,
  specJob,
  specOf,
} from './sample-suite.js';
import type { SeededRandom } from './seeded-random.js';
import type { Stage } from './stage.js';

export const PLANTABLE = [
  'test_selection_gap',
  'pipeline_skipped_before_merge',
  'need_merge_train',
  'fork_repo_test_gap',
  'dependency_upgrade',
  'ci_config',
  'code_change',
  'flaky_test',
  'infrastructure',
  'job_timeout',
  'external_dependency_unavailable',
] as const;
export type Plantable = (typeof PLANTABLE)[number];

export interface Planted {
  pipeline: SimPipeline;
  /** The address of the merge request or commit to blame, if there is one. */
  culprit: string | null;
}

const GREEN = (): NewJob[] => [BUILD, specJob()];
const UNRELATED = [
  'docs/guide.md',
  'app/views/home.html.erb',
  'app/services/mailer.rb',
  'config/locales/de.yml',
  'app/assets/site.css',
] as const;

const PASSING_TROUBLE: Partial<Record<Plantable, NewJob>> = {
  infrastructure: { ...BUILD, status: 'failed', log: FULL_DISK },
  job_timeout: {
    ...BUILD,
    status: 'failed',
    seconds: 3600,
    failureReason: 'job_execution_timeout',
    log: 'ERROR: Job failed: execution took longer than 1h0m0s seconds',
  },
  external_dependency_unavailable: failedBuild(
    'curl -fO https://downloads.example.com/fonts.tgz',
    'curl: (22) The requested URL returned error: 503',
  ),
};

/** Writes a stretch of a default branch's history that ends in a failure with a known root cause. */
export class HistoryPlanter {
  readonly #stage: Stage;
  readonly #random: SeededRandom;
  readonly #project: SimProject;
  readonly #fork: SimProject;
  /** How much that is beside the point goes on around the cause, from 0 to 1. */
  readonly #noise: number;

  constructor(stage: Stage, random: SeededRandom, projects: { project: SimProject; fork: SimProject }, noise = 1) {
    this.#stage = stage;
    this.#random = random;
    this.#project = projects.project;
    this.#fork = projects.fork;
    this.#noise = noise;
  }

  /** A fix, or a first commit, and a green pipeline. */
  turnGreen(): SimPipeline {
    this.#stage.gitlab.repositories.push(this.#project, 'Keep main green', ['CHANGELOG.md']);
    return this.#run(GREEN());
  }

  /** Call `turnGreen` first. */
  plant(cause: Plantable): Planted {
    const subject = this.#random.pick(cause === 'flaky_test' ? FLAKY_SUBJECTS : SUBJECTS);
    const late = cause === 'need_merge_train' ? this.#loseTheRace(subject) : null;
    this.#bystanders(subject);
    const { culprit, failing } = late
      ? { culprit: this.#merge(late), failing: specJob({ failing: subject }) }
      : this.#cause(cause, subject);
    this.#bystanders(subject);

    const jobs = GREEN().map((job) => (job.name === failing.name ? failing : job));
    if (culprit && this.#sometimes(0.3)) {
      // The branch is red for a while before anybody opens an incident, and somebody may try a fix.
      this.#run(jobs);
      this.#land([this.#random.chance(0.3) ? sourceOf(subject) : this.#random.pick(UNRELATED)], null);
    }
    const pipeline = this.#run(jobs);
    const failed = pipeline.jobs.find(({ name }) => name === failing.name);
    const passes = cause === 'flaky_test' || !culprit;
    if (failed && (cause === 'flaky_test' || this.#sometimes(0.3))) {
      this.#stage.clock.now += 15 * MINUTE;
      this.#stage.gitlab.pipelines.retry(
        failed,
        passes ? (GREEN().find(({ name }) => name === failing.name) ?? {}) : failing,
      );
    }
    return { pipeline, culprit };
  }

  #cause(cause: Plantable, subject: Subject): { culprit: string | null; failing: NewJob } {
    const random = this.#random;
    const failing = specJob({ failing: subject });
    const files = [random.pick([sourceOf(subject), sourceOf(subject), specOf(subject)]), random.pick(UNRELATED)];
    switch (cause) {
      case 'test_selection_gap':
        return {
          failing,
          culprit: this.#land(
            files,
            random.pick([
              [BUILD],
              [BUILD],
              [BUILD, specJob({ without: subject })],
              [BUILD, { ...failing, allowFailure: true }],
            ]),
          ),
        };
      case 'fork_repo_test_gap':
        return { failing, culprit: this.#land(files, [BUILD], this.#fork) };
      case 'pipeline_skipped_before_merge':
        if (random.chance(0.25))
          return {
            failing,
            culprit: `${this.#project.url}/-/commit/${this.#stage.gitlab.repositories.push(this.#project, 'Quick fix', files).sha}`,
          };
        return {
          failing,
          culprit: this.#land(
            files,
            random.pick([null, [BUILD, failing], [{ ...BUILD, status: 'skipped' }], [{ ...BUILD, status: 'running' }]]),
          ),
        };
      case 'dependency_upgrade':
        return {
          culprit: this.#land(['package.json', 'package-lock.json'], GREEN()),
          failing: failedBuild(
            'npm ci',
            'npm error code ERESOLVE\nnpm error ERESOLVE unable to resolve dependency tree',
          ),
        };
      case 'ci_config':
        return {
          culprit: this.#land(['.gitlab-ci.yml'], GREEN()),
          failing: failedBuild('yran build', '/bin/sh: eval: line 160: yran: not found'),
        };
      case 'code_change':
        return { failing, culprit: this.#land(files, GREEN()) };
      default:
        return { culprit: null, failing: PASSING_TROUBLE[cause] ?? failing };
    }
  }

  /** A merge request that is tested, and then overtaken by a related one. */
  #loseTheRace(subject: Subject): SimMergeRequest {
    const [own, other] = this.#random.chance(0.5)
      ? [sourceOf(subject), specOf(subject)]
      : [specOf(subject), sourceOf(subject)];
    const late = this.#open([own], GREEN());
    this.#land([other], GREEN());
    if (!this.#sometimes(0.3)) this.#run(GREEN());
    return late;
  }

  /** Innocent changes: some merged untested, a few in the failing code, and now and then dozens. */
  #bystanders(subject: Subject): void {
    const random = this.#random;
    const count = this.#sometimes(0.03) ? random.between(15, 40) : random.between(0, 1 + Math.round(2 * this.#noise));
    for (let made = 0; made < count; made++) {
      const nearby = random.pick(SUBJECTS);
      const file = this.#sometimes(0.015)
        ? sourceOf(subject)
        : nearby !== subject && random.chance(0.3)
          ? sourceOf(nearby)
          : random.pick(UNRELATED);
      this.#land([file], this.#sometimes(0.25) ? random.pick([null, [BUILD]]) : GREEN());
      if (this.#sometimes(0.15)) this.#run([{ name: 'audit', status: 'success' }], 'schedule');
      if (this.#sometimes(0.15)) this.#run(GREEN().map((job) => ({ ...job, status: 'skipped', tests: [] })));
    }
  }

  #sometimes(probability: number): boolean {
    return this.#random.chance(probability * this.#noise);
  }

  #land(files: string[], jobs: NewJob[] | null, fork?: SimProject): string {
    return this.#merge(this.#open(files, jobs, fork));
  }

  #open(files: string[], jobs: NewJob[] | null, fork?: SimProject): SimMergeRequest {
    const { repositories } = this.#stage.gitlab;
    const request = repositories.open(this.#project, {
      title: `Update ${files[0]}`,
      author: this.#stage.oncall,
      files,
      fork,
      commits: this.#random.between(1, 3),
    });
    if (jobs) repositories.test(request, jobs, this.#random.chance(0.3 * this.#noise) ? 'head' : 'merge');
    this.#stage.clock.now += MINUTE;
    return request;
  }

  #merge(request: SimMergeRequest): string {
    this.#stage.gitlab.repositories.merge(request, this.#random.pick(['merge', 'merge', 'squash', 'fast-forward']));
    this.#stage.clock.now += MINUTE;
    return request.url;
  }

  #run(jobs: NewJob[], source = 'push'): SimPipeline {
    this.#stage.clock.now += MINUTE;
    return this.#stage.gitlab.pipelines.run(this.#project, jobs, { source });
  }
}
