import { withoutShard } from '../../model/variant.js';
import { NOBODY } from '../teams.js';
import type { Cluster, ClusterHit, ClusterKind, IngestedFailure, IngestedPipeline } from '../types.js';
import type { Clusterer } from './clusterer.js';

const TRACKABLE: ClusterKind[] = ['reason', 'test', 'category'];

function newHit(cluster: Cluster, example: number, teams: Set<string>): ClusterHit {
  return {
    cluster,
    example,
    teams,
    files: new Set(),
    variants: [],
    jobs: [],
    failures: 0,
    jobsLost: 0,
    secondsWasted: 0,
    pipelinesBroken: 0,
    mergeRequestPipelinesBlocked: 0,
    flakes: 0,
  };
}

/** The failures of a cluster that exactly these rules match. It has that cluster's id as its title, and the rules' ids as its rule. */
function trackedPart({ id }: Cluster, ruleIds: string): Cluster {
  return { id: `tracked/${id} ${ruleIds}`, kind: 'tracked', title: id, rule: ruleIds };
}

/** What each cluster cost this pipeline. A job counts once per cluster, however many of its tests failed. */
export function hitsOf(pipeline: IngestedPipeline, failures: IngestedFailure[], clusterer: Clusterer): ClusterHit[] {
  const hits = new Map<string, ClusterHit>();
  const superseded = supersededJobs(failures);

  for (const [position, failure] of failures.entries()) {
    const { job, inPipeline, file, owners } = failure;
    const stands = inPipeline.blocked && !superseded.has(job.id);
    const blocking =
      job.failed && !job.allowFailure && (stands || (pipeline.onDefaultBranch && job.retriedLate === true));
    const variant = withoutShard(job.name);

    const addTo = (cluster: Cluster, teams?: Set<string>): ClusterHit => {
      const hit = hits.get(cluster.id) ?? newHit(cluster, position, teams ?? new Set());
      hits.set(cluster.id, hit);
      hit.failures++;
      // Failures come in the order of their jobs.
      const last = hit.jobs.at(-1);
      if (!last || failures[last.example]?.job.id !== job.id) {
        hit.jobs.push({ example: position, blocking });
        hit.jobsLost += Number(job.failed);
        hit.secondsWasted += job.failed ? Math.round(job.seconds) : 0;
      } else if (blocking && !last.blocking) Object.assign(last, { example: position, blocking });
      if (blocking && pipeline.onDefaultBranch) hit.pipelinesBroken = 1;
      if (blocking && pipeline.mergeRequest) hit.mergeRequestPipelinesBlocked = 1;
      if (!inPipeline.blocked) hit.flakes = 1;
      if (!hit.variants.includes(variant)) hit.variants.push(variant);
      if (file && cluster.kind === 'test') hit.files.add(file);
      return hit;
    };

    const team = clusterer.teamOf({ projectPath: pipeline.projectPath, job: variant, file, owners }) ?? NOBODY;
    const clusters = clusterer.clustersOf(failure);
    const ruleIds = clusters.flatMap(({ kind, id }) => (kind === 'rule' ? id : [])).join(' ');
    for (const cluster of clusters) {
      const teams = addTo(cluster).teams.add(team);
      // A part shares the teams of its whole, so that a filter by team keeps both or neither.
      if (ruleIds && TRACKABLE.includes(cluster.kind)) addTo(trackedPart(cluster, ruleIds), teams);
    }
  }
  return [...hits.values()];
}

/** Attempts that a later one of the same job replaced: whatever they failed of, it is not why the pipeline is red. */
function supersededJobs(failures: IngestedFailure[]): Set<number> {
  const newest = new Map(failures.map(({ job }) => [job.name, job.id]));
  return new Set(failures.flatMap(({ job }) => (newest.get(job.name) === job.id ? [] : [job.id])));
}
