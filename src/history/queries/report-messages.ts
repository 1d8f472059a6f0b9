import { sql } from 'kysely';
import { reasonCluster } from '../../logs/reason-cluster.js';
import type { Redacted } from '../../model/redacted.js';
import { indexKey } from '../../model/test-identity.js';
import { inBatches } from '../../store/batches.js';
import { insertRows } from '../../store/insert-rows.js';
import type { Database } from '../../store/tables.js';
import type { Clusterer } from '../clusters/clusterer.js';
import type { IngestedFailure, IngestedPipeline } from '../types.js';
import { hitsOfCluster } from './hit-sources.js';

/*
 * A pipeline's test report covers a job's newest attempt. So a test that passes on retry is read from a log, which
 * words its failure otherwise. A failure that has both a log and a report says which two wordings are the same.
 */

const wordingOf = ({ log }: IngestedFailure): Redacted | undefined => log?.testReason ?? log?.ownReason ?? log?.reason;

/** The test under each of its names, with its log's wording. */
function keysOf(
  { projectId }: IngestedPipeline,
  failure: IngestedFailure,
  clusterIds: Map<Redacted, string | null>,
): number[] {
  const wording = wordingOf(failure);
  if (!wording) return [];
  if (!clusterIds.has(wording)) clusterIds.set(wording, reasonCluster(wording)?.id ?? null);
  const id = clusterIds.get(wording);
  return [failure.testId, failure.log?.testName].flatMap((name) => (id && name ? indexKey(projectId, name, id) : []));
}

/**
 * Learns from the pipeline's reported failures, and gives those that were read from a log the report's message.
 * Other pipelines that have only the log's wording of a newly learnt failure become stale.
 */
export async function withReportMessages(
  db: Database,
  pipeline: IngestedPipeline,
  failures: IngestedFailure[],
  clusterer: Clusterer,
): Promise<{ failures: IngestedFailure[]; madeStale: boolean }> {
  const clusterIds = new Map<Redacted, string | null>();
  const keys = (failure: IngestedFailure): number[] => keysOf(pipeline, failure, clusterIds);
  const isOnlyLogged = ({ origin, reportedAs }: IngestedFailure): boolean => origin === 'log' && !reportedAs;
  const reported = new Map(inBothForms(failures).flatMap((failure) => keys(failure).map((key) => [key, failure])));
  const known = await messagesOf(db, [...reported.keys(), ...failures.filter(isOnlyLogged).flatMap(keys)]);

  const rows = [...reported].map(([log_key, { reason }]) => ({ log_key, message: reason, at: pipeline.createdAt }));
  const newestWins = sql`on conflict (log_key) do update set message = excluded.message, at = excluded.at
    where excluded.at >= report_messages.at`;
  await insertRows(db, 'report_messages', rows, newestWins);
  const learnt = [...reported].flatMap(([key, failure]) => (known.has(key) ? [] : failure));

  const withMessage = (failure: IngestedFailure): IngestedFailure => {
    const [reportedAs] = keys(failure).flatMap((key) => reported.get(key)?.reason ?? known.get(key) ?? []);
    // A message such as "failed" would take the failure out of every reason cluster.
    return reportedAs && clusterer.byReason(reportedAs) ? { ...failure, reportedAs } : failure;
  };
  return {
    failures: failures.map((failure) => (isOnlyLogged(failure) ? withMessage(failure) : failure)),
    madeStale: await markStale(db, pipeline, learnt, clusterer),
  };
}

/** Earlier versions kept only the whole job's reason beside a report's message. That is the test's if it failed alone. */
function inBothForms(failures: IngestedFailure[]): IngestedFailure[] {
  const isAlone = (job: number, index: number): boolean =>
    failures[index - 1]?.job.id !== job && failures[index + 1]?.job.id !== job;
  return failures.filter(
    ({ origin, log, job }, index) => origin === 'report' && log && (log.ownReason || isAlone(job.id, index)),
  );
}

async function messagesOf(db: Database, keys: number[]): Promise<Map<number, Redacted>> {
  const messages = new Map<number, Redacted>();
  for (const batch of inBatches(keys)) {
    const rows = await db.selectFrom('report_messages').selectAll().where('log_key', 'in', batch).execute();
    for (const { log_key, message } of rows) messages.set(log_key, message as Redacted);
  }
  return messages;
}

async function markStale(
  db: Database,
  { projectId, id: ownId }: IngestedPipeline,
  learnt: IngestedFailure[],
  clusterer: Clusterer,
): Promise<boolean> {
  const ids = learnt.flatMap((failure) => {
    const id = clusterer.byReason(wordingOf(failure) ?? failure.reason)?.id;
    return id && id !== clusterer.byReason(failure.reason)?.id ? id : [];
  });
  let marked = false;
  for (const batch of inBatches([...new Set(ids)])) {
    for (const { id } of await db.selectFrom('clusters').select('id').where('id', 'in', batch).execute()) {
      const hits = hitsOfCluster(id, { since: 0, projectIds: [projectId] }, sql`pipeline_id`, [ownId]);
      const { numAffectedRows } = await sql`
        update pipelines set cluster_version = '' where project_id = ${projectId} and pipeline_id in (select pipeline_id from ${hits})
      `.execute(db);
      marked ||= Boolean(numAffectedRows);
    }
  }
  return marked;
}
