import { withoutShard } from '../../model/variant.js';
import type { Cluster, ClusterHit, IngestedFailure, IngestedPipeline } from '../types.js';
import type { Clusterer } from './clusterer.js';

type Tally = ClusterHit & { lastJob: number };

function newHit(cluster: Cluster, example: number): Tally {
  return {
    cluster,
    example,
    variants: [],
    lastJob: 0,
    failures: 0,
    jobsLost: 0,
    secondsWasted: 0,
    pipelinesBroken: 0,
    mergeRequestPipelinesBlocked: 0,
    flakes: 0,
  };
}

/** What each cluster cost this pipeline. A job counts once per cluster, however many of its tests failed. */
export function hitsOf(pipeline: IngestedPipeline, failures: IngestedFailure[], clusterer: Clusterer): ClusterHit[] {
  const hits = new Map<string, Tally>();
  const superseded = supersededJobs(failures);

  for (const [position, failure] of failures.entries()) {
    const { job, inPipeline } = failure;
    const turnedItRed = job.failed && !job.allowFailure && inPipeline.blocked && !superseded.has(job.id);
    const variant = withoutShard(job.name);
    for (const cluster of clusterer.clustersOf(failure)) {
      const hit = hits.get(cluster.id) ?? newHit(cluster, position);
      hits.set(cluster.id, hit);
      hit.failures++;
      // Failures come in the order of their jobs.
      if (job.failed && hit.lastJob !== job.id) {
        hit.lastJob = job.id;
        hit.jobsLost++;
        hit.secondsWasted += Math.round(job.seconds);
      }
      if (turnedItRed && pipeline.onDefaultBranch) hit.pipelinesBroken = 1;
      if (turnedItRed && pipeline.mergeRequest) hit.mergeRequestPipelinesBlocked = 1;
      if (!inPipeline.blocked) hit.flakes = 1;
      if (!hit.variants.includes(variant)) hit.variants.push(variant);
    }
  }
  return [...hits.values()];
}

/** Attempts that a later one of the same job replaced: whatever they failed of, it is not why the pipeline is red. */
function supersededJobs(failures: IngestedFailure[]): Set<number> {
  const newest = new Map(failures.map(({ job }) => [job.name, job.id]));
  return new Set(failures.flatMap(({ job }) => (newest.get(job.name) === job.id ? [] : [job.id])));
}
