import { z } from 'zod';
import { currentClusterer } from '../../history/sources.js';
import { dayOf } from '../../model/time.js';
import type { Context } from '../context.js';

const KEPT_FROM = 'history-kept-from';
/** Pipelines a run. Small, so that other tasks get their turn, and an interrupted run loses little. */
const UPKEEP_CHUNK = 25;

/** Forgets what is past its retention, then re-clusters what is stale, a chunk at a time. Returns whether more is left. */
export async function upkeep(context: Context): Promise<boolean> {
  const { store, config, now } = context;
  if (!config.history.enabled) return false;

  const firstKeptDay = dayOf(now()) - config.history.retentionDays;
  if ((await store.checkpoints.get(KEPT_FROM, z.number())) !== firstKeptDay) {
    if ((await store.pipelines.forgetBefore(firstKeptDay, UPKEEP_CHUNK)) === UPKEEP_CHUNK) return true;
    await store.checkpoints.set(KEPT_FROM, firstKeptDay);
  }
  return (await store.pipelines.recluster(await currentClusterer(context), UPKEEP_CHUNK)) === UPKEEP_CHUNK;
}
