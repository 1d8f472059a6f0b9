import type { Instant } from '../model/time.js';
import type { SimDiscussion, SimIssue, SimJob, SimNote, SimPipeline, SimProject, SimUser } from './records.js';

export function timestamp(instant: Instant | null | undefined): string | null {
  return instant === null || instant === undefined ? null : new Date(instant).toISOString();
}

/** As a user appears inside other payloads, where nothing says whether it is a bot. */
export function userPayload({ id, username, blocked }: SimUser): object {
  return { id, username, name: username, state: blocked ? 'blocked' : 'active' };
}

export function projectPayload(project: SimProject): object {
  return {
    id: project.id,
    path_with_namespace: project.path,
    web_url: project.url,
    default_branch: project.defaultBranch ?? 'main',
    ...(project.forkOf && { forked_from_project: { id: project.forkOf.id, path_with_namespace: project.forkOf.path } }),
    visibility: project.visibility,
    public_jobs: project.publicJobs,
    ...Object.fromEntries(
      (['issues', 'merge_requests', 'repository', 'builds'] as const).map((feature) => [
        `${feature}_access_level`,
        project.membersOnly?.includes(feature) ? 'private' : 'enabled',
      ]),
    ),
  };
}

export function issuePayload(issue: SimIssue): object {
  const { closed } = issue;
  return {
    id: issue.id,
    iid: issue.iid,
    project_id: issue.project.id,
    type: issue.type.toUpperCase(),
    issue_type: issue.type,
    title: issue.title,
    description: issue.description || null,
    web_url: issue.url,
    state: closed ? 'closed' : 'opened',
    labels: issue.labels.toSorted(),
    confidential: issue.confidential,
    author: userPayload(issue.author),
    assignees: issue.assignees.map(userPayload),
    created_at: timestamp(issue.createdAt),
    updated_at: timestamp(issue.updatedAt),
    closed_at: timestamp(closed?.at),
    closed_by: closed && userPayload(closed.by),
    moved_to_id: closed?.movedToId ?? null,
    user_notes_count: issue.discussions.flatMap(({ notes }) => notes).filter((note) => !note.system).length,
    _links: { closed_as_duplicate_of: closed?.duplicateOf?.url ?? null },
  };
}

export function notePayload(note: SimNote, discussion: SimDiscussion): object {
  return {
    id: note.id,
    body: note.body,
    author: userPayload(note.author),
    created_at: timestamp(note.createdAt),
    system: note.system,
    internal: note.internal,
    resolvable: !note.system,
    resolved: discussion.resolved,
  };
}

export function discussionPayload(discussion: SimDiscussion): object {
  return { id: discussion.id, notes: discussion.notes.map((note) => notePayload(note, discussion)) };
}

export function pipelineStatus({ jobs, yamlErrors }: SimPipeline): string {
  const current = jobs.filter((job) => !job.retried);
  if (current.some((job) => job.status === 'running' || job.status === 'pending')) return 'running';
  if (current.some((job) => job.status === 'manual' && !job.allowFailure)) return 'manual';
  if (current.some((job) => job.status === 'scheduled')) return 'scheduled';
  if (current.length > 0 && current.every((job) => job.status === 'skipped')) return 'skipped';
  return yamlErrors || current.some((job) => job.status === 'failed' && !job.allowFailure) ? 'failed' : 'success';
}

export function pipelinePayload(pipeline: SimPipeline): object {
  return {
    id: pipeline.id,
    project_id: pipeline.project.id,
    ref: pipeline.ref,
    sha: pipeline.sha,
    source: pipeline.source,
    status: pipelineStatus(pipeline),
    web_url: pipeline.url,
    yaml_errors: pipeline.yamlErrors,
    created_at: timestamp(pipeline.createdAt),
    updated_at: timestamp(pipeline.updatedAt),
    finished_at: ['running', 'manual', 'scheduled'].includes(pipelineStatus(pipeline))
      ? null
      : timestamp(pipeline.updatedAt),
  };
}

export function jobPayload(job: SimJob): object {
  const downstream = job.trigger?.downstream;
  const isUnstarted = job.status === 'pending' || (job.failureReason === 'stuck_or_timeout_failure' && !job.log);
  return {
    id: job.id,
    name: job.name,
    stage: job.stage,
    status: job.status,
    ref: job.pipeline.ref,
    allow_failure: job.allowFailure,
    ...(job.status === 'failed' && { failure_reason: job.failureReason }),
    created_at: timestamp(job.createdAt),
    started_at: isUnstarted ? null : timestamp(job.startedAt ?? job.createdAt),
    tag_list: job.tags ?? [],
    finished_at: job.status === 'success' || job.status === 'failed' ? timestamp(job.finishedAt) : null,
    duration: job.seconds,
    runner: isUnstarted ? null : { id: 1, description: 'shared-runner-1' },
    artifacts: [
      ...(job.junit ? [{ file_type: 'junit', size: job.junit.length }] : []),
      ...(Object.keys(job.archive).length > 0 ? [{ file_type: 'archive', size: 1000 }] : []),
    ],
    erased_at: job.erased ? timestamp(job.createdAt) : null,
    web_url: job.url,
    pipeline: pipelinePayload(job.pipeline),
    ...(job.trigger && { downstream_pipeline: downstream ? pipelinePayload(downstream) : null }),
  };
}
