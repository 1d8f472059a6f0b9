import { createHash } from 'node:crypto';
import { dayOf } from '../../model/time.js';
import { insertRows } from '../../store/insert-rows.js';
import type { Database, Tables } from '../../store/tables.js';
import type { IngestedPipeline, VariantRun } from '../types.js';
import { runKey } from './keys.js';

/** Replaces a pipeline's runs. Call it in a transaction. */
export async function writeRuns(db: Database, pipeline: IngestedPipeline, runs: VariantRun[]): Promise<void> {
  const { createdAt: at, id: pipeline_id } = pipeline;
  await db.deleteFrom('variant_runs').where('at', '=', at).where('pipeline_id', '=', pipeline_id).execute();
  const rows: Tables['variant_runs'][] = [];
  for (const run of runs) {
    const test_set = run.passedTests && (await saveTestSet(db, run.passedTests, at));
    const finished_at = run.finishedAt ?? pipeline.finishedAt;
    rows.push({
      at,
      pipeline_id,
      run_key: runKey(pipeline, run.variantHash),
      passed: Number(run.passed),
      finished_at,
      test_set,
    });
  }
  await insertRows(db, 'variant_runs', rows);
}

async function saveTestSet(db: Database, hashes: Uint32Array, at: number): Promise<string> {
  const bytes = Buffer.from(hashes.buffer, hashes.byteOffset, hashes.byteLength);
  const id = createHash('sha256').update(bytes).digest('base64url').slice(0, 22);
  const known = await db.selectFrom('test_sets').select('used_at').where('id', '=', id).executeTakeFirst();
  if (!known) {
    await db
      .insertInto('test_sets')
      .values({ id, used_at: at, hashes: bytes.toString('base64') })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  } else if (dayOf(known.used_at) < dayOf(at)) {
    // Retention goes by days, and an update rewrites the whole set.
    await db.updateTable('test_sets').set({ used_at: at }).where('id', '=', id).execute();
  }
  return id;
}

export function decodeTestSet(hashes: string): Uint32Array {
  return new Uint32Array(Uint8Array.from(Buffer.from(hashes, 'base64')).buffer);
}
