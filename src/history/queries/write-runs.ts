import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { dayOf } from '../../model/time.js';
import { insertRows } from '../../store/insert-rows.js';
import type { Database, Tables } from '../../store/tables.js';
import { LONGEST_RED_SPAN } from '../red-hours.js';
import type { PipelineRecord, VariantRun } from '../types.js';
import { runKey } from './keys.js';

/** Replaces a pipeline's runs, and the spans for which they made the default branch red. Call it in a transaction. */
export async function writeRuns(db: Database, pipeline: PipelineRecord, runs: VariantRun[]): Promise<void> {
  const { createdAt: at, id: pipeline_id } = pipeline;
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
  await db.deleteFrom('variant_runs').where('at', '=', at).where('pipeline_id', '=', pipeline_id).execute();
  await insertRows(db, 'variant_runs', rows);
  if (pipeline.onDefaultBranch) await writeRedSpans(db, pipeline, runs);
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

/** A span ends when that same job passes, on a retry or in a later pipeline, in whichever order they are ingested. */
async function writeRedSpans(db: Database, pipeline: PipelineRecord, runs: VariantRun[]): Promise<void> {
  const { createdAt: at, id: pipeline_id, projectId: project_id, branch } = pipeline;
  await db.deleteFrom('red_spans').where('at', '=', at).where('pipeline_id', '=', pipeline_id).execute();
  for (const { failedAt, variantHash } of runs) {
    if (failedAt === null) continue;
    const run_key = runKey(pipeline, variantHash);
    const pass = await db
      .selectFrom('variant_runs')
      .select((run) => run.fn.min('finished_at').as('at'))
      .where('at', '>=', at)
      .where('at', '<', at + LONGEST_RED_SPAN)
      .where('pipeline_id', '>=', pipeline_id)
      .where('run_key', '=', run_key)
      .where('passed', '=', 1)
      .executeTakeFirst();
    const span = { at, pipeline_id, run_key, project_id, branch, red_from: failedAt, red_until: pass?.at ?? null };
    await db.insertInto('red_spans').values(span).execute();
  }

  const passHere = sql<number>`(select finished_at from variant_runs as run
    where run.at = ${at} and run.pipeline_id = ${pipeline_id} and run.run_key = red_spans.run_key and run.passed = 1)`;
  await db
    .updateTable('red_spans')
    .set({ red_until: passHere })
    .where('at', '>', at - LONGEST_RED_SPAN)
    .where('at', '<=', at)
    .where('pipeline_id', '<', pipeline_id)
    .where((span) => span.or([span('red_until', 'is', null), span('red_until', '>', at)]))
    .where(sql<boolean>`${passHere} < coalesce(red_until, ${Number.MAX_SAFE_INTEGER})`)
    .execute();
}
