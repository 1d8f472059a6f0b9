import { Readable } from 'node:stream';
import type { Connection } from '../../config/environment.js';
import type { Ci } from '../../gitlab/ci.js';
import { findCiLinks } from '../../gitlab/ci-links.js';
import { GitLabError, isDenied, unlessDenied } from '../../gitlab/errors.js';
import { connectGitLab, type GitLab } from '../../gitlab/gitlab.js';
import type { JobWithLog } from '../../gitlab/job-log.js';
import { readJobLog } from '../../gitlab/job-log.js';
import { PipelineWalk, type Reach } from '../../gitlab/pipeline-walk.js';
import type { Analyzer } from '../../logs/analyzer.js';
import { messageOf } from '../../model/errors.js';
import type { CiLink, Gap } from '../../model/pipeline.js';
import { jobUrl } from '../../model/pipeline.js';
import type { Verdict } from '../../model/verdict.js';
import { warn } from '../output/terminal.js';

import { type Log, type Provenance, unreadable } from './log.js';

function describeGap(gap: Gap): string {
  switch (gap.kind) {
    case 'unavailable':
      return `GitLab did not answer for a pipeline of ${gap.project}. Try again.`;
    case 'forbidden':
      return `A pipeline of ${gap.project} does not exist, or GITLAB_TOKEN may not read it.`;
    case 'too_many':
      return 'There are more failed jobs or downstream pipelines than are read for one URL. Give theirs instead.';
    default:
      return `A part of the pipeline could not be read (${gap.kind}).`;
  }
}

/** Finds the logs behind job and pipeline URLs, in any project of the one instance that the token is for. */
export class GitLabLogs {
  readonly #gitlab: GitLab;
  /** A bad token is sent once, not once per row: GitLab bans an address that keeps failing to sign in. */
  #refusal: GitLabError | null = null;

  constructor(connection: Connection) {
    this.#gitlab = connectGitLab(connection);
  }

  async find(provenance: Provenance): Promise<Log[]> {
    try {
      const link = this.#linkIn(provenance.source);
      if (link.kind === 'pipeline') return await this.#ask(() => this.#failedJobsOf(link, provenance));
      const project = link.projectPath;
      const lookUp = async () => ({ project, job: await this.#gitlab.ci.job(project, link.id), hasLog: true });
      return [this.#jobLog(provenance, lookUp)];
    } catch (error) {
      return [unreadable(provenance, messageOf(error))];
    }
  }

  #linkIn(text: string): CiLink {
    const base = this.#gitlab.url;
    const url = URL.canParse(text) ? new URL(text) : null;
    if (url?.host && url.host !== new URL(base).host) {
      throw new Error(`The URL is on ${url.host}, and the token is only sent to ${base} (GITLAB_URL).`);
    }
    const [link] = url ? findCiLinks(url.origin + url.pathname, [base]) : [];
    if (link) return link;
    throw new Error(`Expected the URL of a job or a pipeline, such as ${base}/group/project/-/jobs/123.`);
  }

  #jobLog(provenance: Provenance, lookUp: () => Promise<JobWithLog>): Log {
    return {
      provenance,
      read: (analyzer) =>
        this.#ask(async () => {
          const subject = await lookUp();
          const { id, name, status, failureReason } = subject.job;
          const verdict = await classifyJob(this.#gitlab.ci, analyzer, subject);
          return { verdict, job: { id, name, status, failureReason } };
        }),
    };
  }

  async #failedJobsOf(link: CiLink, provenance: Provenance): Promise<Log[]> {
    const { ci, projects, url } = this.#gitlab;
    // Asked outside the walk, which would keep GitLab's explanation of a failure to itself.
    const home = await projects.show(link.projectPath);
    const anyProject: Reach = {
      addresses: async () => [url],
      locate: async ({ path, id }) =>
        (id ? id === home.id : path === link.projectPath)
          ? home
          : ((await unlessDenied(projects.show(id ?? path ?? ''))) ?? 'forbidden'),
    };
    const walk = new PipelineWalk(ci, anyProject);
    await walk.follow([link]);

    const jobs = walk.failedJobs
      .filter(({ retry }) => retry === null)
      .map(({ project, job, hasLog }) =>
        job.standIn?.kind === 'configuration'
          ? unreadable(provenance, `GitLab refused the pipeline's configuration: ${job.standIn.message}`)
          : this.#jobLog({ ...provenance, source: jobUrl(project, job), pipeline: provenance.source }, () =>
              Promise.resolve({ project: project.id, job, hasLog }),
            ),
      );
    const gaps = walk.gaps.filter(({ kind }) => kind !== 'still_running');
    if (gaps.length < walk.gaps.length) warn(`${provenance.source}: the pipeline is still running.`);
    if (jobs.length + gaps.length === 0) warn(`${provenance.source}: no job fails the pipeline.`);
    return [...jobs, ...gaps.map((gap) => unreadable(provenance, describeGap(gap)))];
  }

  async #ask<Answer>(question: () => Promise<Answer>): Promise<Answer> {
    if (this.#refusal) throw this.#refusal;
    try {
      return await question();
    } catch (error) {
      if (error instanceof GitLabError && error.status === 401) this.#refusal = error;
      if (!isDenied(error)) throw error;
      throw new Error(`It does not exist, or GITLAB_TOKEN may not read it. ${messageOf(error)}`);
    }
  }
}

/** Whether the job passed is for GitLab to say, whatever the log's last line claims. */
async function classifyJob(ci: Ci, analyzer: Analyzer, subject: JobWithLog): Promise<Verdict> {
  const { status } = subject.job;
  if (status === 'success') return analyzer.classify(Readable.from([Buffer.from('Job succeeded\n')]));
  if (status !== 'failed' && status !== 'canceled')
    throw new Error(`The job has not finished: its status is ${status}.`);

  const { log, verdict, error } = await readJobLog(ci, analyzer, subject);
  if (error) throw error;
  if (log === 'read' || log === 'none' || verdict.category !== 'unknown') return verdict;
  throw new Error(log === 'erased' ? "The job's log has been erased." : 'GitLab has no log for the job.');
}
