import { Gauge, Registry } from 'prom-client';
import type { App } from '../app.js';
import type { Context } from '../features/context.js';
import { lastSweepAt } from '../features/sweep/sweep.js';
import type { Count } from '../history/queries/totals.js';
import { messageOf } from '../model/errors.js';
import { TASK_KINDS } from '../model/task.js';
import { SECOND } from '../model/time.js';

/** The tasks' counters and the database's gauges, in Prometheus's format. */
export async function taskMetrics({ context, counters }: App): Promise<string> {
  const registry = Registry.merge([counters.registry]);
  const up = new Gauge({ name: 'rca_database_up', help: 'Whether the database answers.', registers: [registry] });
  try {
    await addStoredGauges(registry, context);
    up.set(1);
  } catch (error) {
    // The counters are still worth having.
    context.log.error(`The database does not answer: ${messageOf(error)}`);
  }
  return registry.metrics();
}

async function addStoredGauges(registry: Registry, context: Context): Promise<void> {
  const { totals, problems } = context.store;
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `rca_${name}`, help, labelNames, registers: [registry] });
  const fill = (each: Gauge, counts: Count[]): void => {
    for (const { name, count } of counts) each.labels(name).set(count);
  };

  const backlog = await totals.backlog();
  const depth = gauge('queue_depth', 'Tasks that are due or running.', ['kind']);
  const age = gauge('queue_age_seconds', 'How long the oldest of them has been due.', ['kind']);
  for (const kind of TASK_KINDS) {
    const waiting = backlog.find((each) => each.kind === kind);
    depth.labels(kind).set(waiting?.due ?? 0);
    age.labels(kind).set((waiting?.age ?? 0) / SECOND);
  }
  const setAside = (await problems.all()).filter(({ kind }) => kind === 'task').length;
  gauge('tasks_set_aside', 'Tasks that keep failing.').set(setAside);
  const sweptAt = (await lastSweepAt(context)) ?? 0;
  gauge('last_sweep_timestamp_seconds', 'When the last good sweep began, or 0.').set(sweptAt / SECOND);
  fill(gauge('failed_jobs', 'Failed jobs in the kept history.', ['category']), await totals.failedJobsByCategory());
  fill(gauge('incidents', 'Recorded incidents, by their label.', ['root_cause']), await totals.incidentsByCause());
}
