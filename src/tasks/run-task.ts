import type { Task } from '../model/task.js';
import type { Context, Outcome } from './context.js';
import { ingestPipeline } from './history/ingest-pipeline.js';
import { upkeep } from './history/upkeep.js';
import { openIncidents } from './open-incidents.js';
import { postSummary } from './post-summary.js';
import { recordIncident } from './record-incident.js';
import { sweep } from './sweep.js';
import { triageIncident } from './triage-incident.js';
import { wakeIncidents } from './wake-incidents.js';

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
