import { variantHash, variantOf } from '../../model/variant.js';
import type { Cluster, StoredFailure } from '../types.js';
import type { RecentResults } from './recent-results.js';

const iso = (instant: number | null): string | null => (instant === null ? null : new Date(instant).toISOString());

/** A failure under the field names of LUCI Analysis's `Failure`. docs/history.md says what each means here. */
export function luciRecord(
  { pipeline, position, failure }: StoredFailure,
  recent: RecentResults,
  clusters: Cluster[],
): Record<string, unknown> {
  const { job, inJob, inPipeline } = failure;
  const { mergeRequest } = pipeline;
  const tags = {
    category: failure.log?.category,
    stage: job.stage,
    runner: job.runner,
    job: job.name,
    file: failure.file,
  };
  return {
    test_result_id: {
      system: 'gitlab',
      id: `${pipeline.projectPath}/jobs/${job.id}/${failure.testHash.toString(16)}/${inJob.index}`,
    },
    partition_time: iso(pipeline.createdAt),
    chunk_index: position + 1,
    realm: pipeline.projectPath,
    test_id: failure.testId,
    variant: variantOf(job.name),
    variant_hash: variantHash(job.name),
    tags: Object.entries(tags).flatMap(([key, value]) => (value ? [{ key, value }] : [])),
    failure_reason: { primary_error_message: failure.reason },
    bug_tracking_component: failure.owners && { system: 'codeowners', component: failure.owners },
    start_time: iso(job.startedAt),
    duration: failure.seconds,
    exonerations: recent.exonerations.map((reason) => ({ reason })),
    presubmit_run: mergeRequest && {
      presubmit_run_id: { system: 'gitlab', id: String(pipeline.id) },
      owner: mergeRequest.owner,
      mode: mergeRequest.mode,
      status: pipeline.status,
    },
    build_status: pipeline.status,
    build_critical: mergeRequest && !job.allowFailure,
    changelists: mergeRequest
      ? [{ host: new URL(pipeline.projectUrl).host, change: mergeRequest.iid, patchset: pipeline.sha }]
      : [],
    ingested_invocation_id: String(pipeline.id),
    ingested_invocation_result_index: inPipeline.index,
    ingested_invocation_result_count: inPipeline.count,
    is_ingested_invocation_blocked: inPipeline.blocked,
    test_run_id: String(job.id),
    test_run_result_index: inJob.index,
    test_run_result_count: inJob.count,
    is_test_run_blocked: inJob.blocked,
    sources: { ref: pipeline.ref, commit: pipeline.sha },
    build_gardener_rotations: pipeline.triagers,
    test_variant_branch: {
      flaky_verdicts_24h: recent.last24Hours.flaky,
      unexpected_verdicts_24h: recent.last24Hours.unexpected,
      total_verdicts_24h: recent.last24Hours.total,
    },
    job_url: `${pipeline.projectUrl}/-/jobs/${job.id}`,
    clusters: clusters.map(({ id }) => id),
  };
}
