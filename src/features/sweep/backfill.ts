import { isDenied } from '../../gitlab/errors.js';
import type { Instant } from '../../model/time.js';
import type { Context } from '../context.js';
import { findIncidents } from './sweep.js';
import { queueIngestion } from './sweep-pipelines.js';

export interface Queued {
  pipelines: number;
  incidents: number;
}

/** Queues the past pipelines and incidents. Pipelines that are in already are skipped, so a second run resumes the first. */
export async function queueBackfill(context: Context, since: Instant): Promise<Queued> {
  const { gitlab, store, log } = context;
  let pipelines = 0;
  for (const project of await context.scope.projectsFor(context.config.history)) {
    try {
      for await (const pipeline of gitlab.ci.changedPipelines(project.id, since)) {
        if (await queueIngestion(context, project.id, pipeline)) pipelines++;
      }
    } catch (error) {
      if (!isDenied(error)) throw error;
      log.warn(`${project.path} has no pipelines that the token may list.`);
    }
  }

  const incidents = await findIncidents(context, { updatedAfter: since });
  for (const incident of incidents) await store.queue.enqueue({ ...incident, kind: 'record' }, 'background');
  return { pipelines, incidents: incidents.length };
}
