import { type Markdown, url } from '../../../markdown/escape.js';
import type { HoldReason, NamedJob, RetryNotes } from '../decide/retry-plan.js';

const MAX_NAMED_JOBS = 10;

interface JobListView {
  jobs: { id: number; name: string | null; url: Markdown }[];
  more: number;
}

export interface RetryView {
  starts: JobListView | null;
  superseded: boolean;
  held: { reason: HoldReason; jobs: JobListView | null; because: JobListView | null }[];
}

export function retryView(
  { starts, superseded, held }: RetryNotes = { starts: [], superseded: false, held: [] },
): RetryView {
  return {
    starts: listOf(starts),
    superseded,
    held: held.map(({ reason, jobs, because }) => ({ reason, jobs: listOf(jobs), because: listOf(because) })),
  };
}

function listOf(all: NamedJob[]): JobListView | null {
  const jobs = all
    .slice(0, MAX_NAMED_JOBS)
    .map(({ project, id, name }) => ({ id, name, url: url(`${project.url}/-/jobs/${id}`) }));
  return jobs.length > 0 ? { jobs, more: all.length - jobs.length } : null;
}
