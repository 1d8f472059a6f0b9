import { recordIncident } from '../incidents/gather/read-incident.js';
import type { Outcome, Task } from '../model/task.js';
import { bisect, removeForgottenProbes } from './bisect/bisect.js';
import { updateBranch } from './branch/update-branch.js';
import { updateClusterIssues } from './cluster-issue/cluster-issues.js';
import type { Context } from './context.js';
import { sendDigest } from './incident-thread/digest.js';
import { retryFlakes } from './incident-thread/retry-flakes.js';
import { triageIncident } from './incident-thread/triage-incident.js';
import { ingestPipeline } from './ingestion/ingest-pipeline.js';
import { upkeep } from './ingestion/upkeep.js';
import { mergeRequestsOf, mergeRequestsToWake, noteMergeRequest } from './merge-request-note/note-merge-request.js';
import { openIncidents } from './open-incident/open-incidents.js';
import { answerQuarantineCommands } from './quarantine/answer-commands.js';
import { reviewQuarantine } from './quarantine/review.js';
import { sweep } from './sweep/sweep.js';
import { tasksForPipeline } from './sweep/wake-incidents.js';
import { postSummary } from './weekly-summary/post-summary.js';

export async function runTask(context: Context, task: Task): Promise<Outcome> {
  const { branches = [], next = [], ...outcome } = await runFeature(context, task);
  return { ...outcome, next: [...next, ...(await mergeRequestsToWake(context, branches))] };
}

async function runFeature(context: Context, task: Task): Promise<Outcome> {
  switch (task.kind) {
    case 'incident':
      return triageIncident(context, task, bisect);
    case 'digest':
      return sendDigest(context);
    case 'pipeline': {
      const { projectId, pipelineId, finished } = task;
      // First, so that nothing that follows from the event is read from before it.
      await context.reads.outdate();
      if (finished) await context.store.queue.enqueue({ kind: 'ingest', projectId, pipelineId }, 'background');
      return { next: await tasksForPipeline(context, task, await context.store.branches.noteEvent(pipelineId)) };
    }
    case 'branches':
      return updateBranch(context, task);
    case 'open-incidents':
      return openIncidents(context, retryFlakes);
    case 'merge-request-pipeline':
      return mergeRequestsOf(context, task);
    case 'merge-request':
      return noteMergeRequest(context, task);
    case 'ingest':
      return { next: (await ingestPipeline(context, task)) ? await tasksForPipeline(context, task, []) : [] };
    case 'record':
      return recordIncident(context, task);
    case 'quarantine-command':
      return answerQuarantineCommands(context, task);
    case 'quarantine':
      return reviewQuarantine(context, task.projectId);
    case 'upkeep': {
      const progress = await upkeep(context);
      // Issues come last, since a cluster that is half re-clustered, or not linked again yet, looks smaller than it is.
      const hasMore = progress === 'more' || (progress === 'done' && (await updateClusterIssues(context)));
      return { next: hasMore ? [task] : [] };
    }
    case 'sweep':
      await removeForgottenProbes(context);
      return sweep(context);
    case 'summary':
      return postSummary(context, task.week);
  }
}
