import type { Task } from '../model/task.js';
import type { Context, Outcome } from './context.js';
import { postSummary } from './post-summary.js';
import { sweep } from './sweep.js';
import { triageIncident } from './triage-incident.js';
import { wakeIncidents } from './wake-incidents.js';

export function runTask(context: Context, task: Task): Promise<Outcome> {
  switch (task.kind) {
    case 'incident':
      return triageIncident(context, task);
    case 'pipeline':
      return wakeIncidents(context, task);
    case 'sweep':
      return sweep(context);
    case 'summary':
      return postSummary(context, task.week);
  }
}
