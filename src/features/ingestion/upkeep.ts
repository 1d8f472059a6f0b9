import { z } from 'zod';
import { currentClusterer } from '../../history/sources.js';
import { dayOf } from '../../model/time.js';
import { applyIssuePolicy } from '../cluster-issue/cluster-issues.js';
import type { Context, Outcome } from '../context.js';

const KEPT_FROM = 'history-kept-from';
/** Pipelines a run. Small, so that other tasks get their turn, and an interrupted run loses little. */
const UPKEEP_CHUNK = 25;

/** Forgets what is past its retention, then re-clusters what is stale, then files issues: a chunk at a time. */
export async function upkeep(context: Context): Promise<Outcome> {
  const { store, config, now } = context;
  if (!config.history.enabled) return {};
  const goOn = async (): Promise<Outcome> => {
    await store.queue.enqueue({ kind: 'upkeep' }, 'background');
    return { queuedMore: true };
  };

  const firstKeptDay = dayOf(now()) - config.history.retentionDays;
  if ((await store.checkpoints.get(KEPT_FROM, z.number())) !== firstKeptDay) {
    if ((await store.pipelines.forgetBefore(firstKeptDay, UPKEEP_CHUNK)) === UPKEEP_CHUNK) return goOn();
    await store.checkpoints.set(KEPT_FROM, firstKeptDay);
  }
  if ((await store.pipelines.recluster(await currentClusterer(context), UPKEEP_CHUNK)) === UPKEEP_CHUNK) return goOn();

  // Only now, since a cluster that is half re-clustered looks smaller than it is.
  return config.history.fileIssues.enabled && (await applyIssuePolicy(context)) ? goOn() : {};
}
