import { DateTime } from 'luxon';
import type { Streak } from '../../breaks/timeline/streaks.js';
import { redact } from '../../logs/redact.js';
import { type Markdown, url } from '../../markdown/escape.js';
import type { MergeRequest } from '../../model/change.js';
import type { FailedJob, Pipeline, Project } from '../../model/pipeline.js';
import { jobUrl } from '../../model/pipeline.js';
import { shorten } from '../../model/text.js';
import { withoutShard } from '../../model/variant.js';

const JOBS_LISTED = 50;
/** These leave room in a title for the branch and the project. */
const FAILURE_LENGTH = 100;
const JOB_LENGTH = 50;

export interface BrokenPipeline {
  /** Those of its streaks that the title names only for want of another. */
  knownFlakes?: Streak[];
  timeline: { project: Project };
  details: Omit<Pipeline, 'projectId' | 'tag' | 'configError'>;
  failed: Pick<FailedJob, 'project' | 'job'>[];
  request: MergeRequest | null;
  streaks: Streak[];
}

/** A failed pipeline, for the incident that the bot opens or adds it to. */
export interface BrokenPipelineView {
  /** Such as `Wednesday 2025-08-13 08:33 UTC`. */
  time: string;
  project: { path: string; url: Markdown };
  pipeline: { id: number; url: Markdown; source: string | null; minutes: number | null; user: string | null };
  branch: string;
  commit: { id: string; url: Markdown };
  mergeRequest: { iid: number; url: Markdown } | null;
  jobs: { id: number; name: string; url: Markdown }[];
  jobCount: number;
}

/** What an incident's title leads with. It has a test, or else an error, or neither. */
export interface TitleFailure {
  test: string | null;
  error: string | null;
  job: string;
  moreJobs: number;
}

/** GitLab keeps every earlier title in a note that nobody can delete, so a confidential incident's quotes no log. */
export function titleFailure(
  { streaks, failed, knownFlakes = [] }: BrokenPipeline,
  mayQuote: (project: Project) => boolean,
  confidential: boolean,
): TitleFailure | null {
  const jobs = failed.filter(({ project }) => mayQuote(project)).map(({ job }) => job);
  const named = streaks
    .flatMap(({ occurrences }) => occurrences)
    .filter(({ attempt }) => jobs.some(({ id }) => id === attempt.job.id));
  const flaky = knownFlakes.flatMap(({ occurrences }) => occurrences);
  const lasting = named.filter((each) => !each.attempt.verdict.transient && !flaky.includes(each));
  const lead = lasting.find(({ failure }) => failure.leading) ?? lasting[0] ?? named[0];
  if (!lead) return null;
  const quoted = (text?: string | null): string | null =>
    (!confidential && text && shorten(text.trim(), FAILURE_LENGTH)) || null;
  const test = quoted(lead.failure.test?.id);
  return {
    test,
    error: test ? null : quoted(lead.failure.line),
    job: shorten(withoutShard(lead.attempt.job.name), JOB_LENGTH),
    moreJobs: new Set(jobs.map(({ name }) => withoutShard(name))).size - 1,
  };
}

export function brokenPipelineView(
  { timeline: { project }, details: pipeline, request, ...broken }: BrokenPipeline,
  mayQuote: (project: Project) => boolean,
): BrokenPipelineView {
  const failed = broken.failed.filter((each) => mayQuote(each.project));
  const { id, source, seconds, username, ref, sha } = pipeline;
  return {
    time: DateTime.fromMillis(pipeline.finishedAt ?? pipeline.updatedAt, { zone: 'UTC', locale: 'en' }).toFormat(
      "cccc yyyy-MM-dd HH:mm 'UTC'",
    ),
    project: { path: project.path, url: url(project.url) },
    pipeline: {
      id,
      url: url(`${project.url}/-/pipelines/${id}`),
      source,
      minutes: seconds === null ? null : Math.round(seconds / 60),
      user: username,
    },
    branch: redact(ref),
    commit: { id: sha.slice(0, 8), url: url(`${project.url}/-/commit/${sha}`) },
    mergeRequest: request && { iid: request.iid, url: url(request.url) },
    jobs: failed
      .slice(0, JOBS_LISTED)
      .map(({ job, project: own }) => ({ id: job.id, name: job.name, url: url(jobUrl(own, job)) })),
    jobCount: failed.length,
  };
}
