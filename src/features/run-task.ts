import { recordIncident } from '../incidents/gather/read-incident.js';
import type { Task } from '../model/task.js';
import type { Context, Outcome } from './context.js';
import { triageIncident } from './incident-thread/triage-incident.js';
import { ingestPipeline } from './ingestion/ingest-pipeline.js';
import { upkeep } from './ingestion/upkeep.js';
import { openIncidents } from './open-incident/open-incidents.js';
import { sweep } from './sweep/sweep.js';
import { wakeIncidents } from './sweep/wake-incidents.js';
import { postSummary } from './weekly-summary/post-summary.js';

export function runTask(context: Context, task: Task): Promise<Outcome> {
  switch (task.kind) {
    case 'incident':
      return triageIncident(context, task);
    case 'pipeline':
      return wakeIncidents(context, task);
    case 'branches':
      return openIncidents(context, task.projectId);
    case 'ingest':
      return ingestPipeline(context, task);
    case 'record':
      return recordIncident(context, task);
    case 'upkeep':
      return upkeep(context);
    case 'sweep':
      return sweep(context);
    case 'summary':
      return postSummary(context, task.week);
  }
}
