import { z } from 'zod';
import { renewAssociations } from '../../history/associations/renew.js';
import { currentClusterer } from '../../history/sources.js';
import { dayOf } from '../../model/time.js';
import type { Context } from '../context.js';

const KEPT_FROM = 'history-kept-from';
/** Pipelines a run. Small, so that other tasks get their turn, and an interrupted run loses little. */
const UPKEEP_CHUNK = 25;

/**
 * Forgets what is past its retention, re-clusters what is stale and renews the associations, a chunk at a time. The clusters'
 * figures are whole once it is `done`.
 */
export async function upkeep(context: Context): Promise<'done' | 'more' | 'waiting'> {
  const { store, config, now } = context;
  if (!config.history.enabled) return 'done';
  const associations = await renewAssociations(context);
  if (associations === 'more') return associations;

  const firstKeptDay = dayOf(now()) - config.history.retentionDays;
  if ((await store.checkpoints.get(KEPT_FROM, z.number())) !== firstKeptDay) {
    if ((await store.pipelines.forgetBefore(firstKeptDay, UPKEEP_CHUNK)) === UPKEEP_CHUNK) return 'more';
    await store.checkpoints.set(KEPT_FROM, firstKeptDay);
  }
  // Any re-clustering may have given a new rule its first examples.
  return (await store.pipelines.recluster(await currentClusterer(context), UPKEEP_CHUNK)) > 0 ? 'more' : associations;
}
