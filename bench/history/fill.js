// Writes the made-up history through the store's own code.
import { recordFailures } from '../../dist/history/records/record-failures.js';
import { branchPipelineOf, breakOf, incidentOf, ownersOf, PROJECTS, pipelines } from './synthetic.js';

/** Returns the time that ingestion took by `clockMs`, and the last pipeline of the largest project's default branch. */
export async function fill({ store, now }, clusterer, failures, clockMs) {
  const filled = { now, ingestMs: 0, last: null };
  let iid = 0;
  for (const run of pipelines(failures, now)) {
    const { pipeline, retained, hasIncident } = run;
    const branch = { projectId: pipeline.projectId, ref: pipeline.ref };
    if (retained) {
      const start = clockMs();
      await store.pipelines.save(pipeline, recordFailures(run, ownersOf), clusterer);
      filled.ingestMs += clockMs() - start;
    }
    if (pipeline.onDefaultBranch) {
      const broken = breakOf(run, now);
      if (retained) await store.branches.save(branch, branchPipelineOf(run), 0);
      await store.redSpans.replace(branch, [{ ...pipeline, triggered: {} }], [broken.span]);
      await store.breaks.replace(branch.projectId, branch.ref, [pipeline.id], [broken.record]);
      if (hasIncident) await saveIncident(store, incidentOf(++iid, broken));
      if (pipeline.projectId === PROJECTS[0].id) filled.last = { pipeline, attempt: run.attempts[0] };
    }
    // The database driver frees its memory between turns of the event loop.
    await new Promise(setImmediate);
  }
  return filled;
}

async function saveIncident(store, { incident, breaks, followUps }) {
  const ref = { projectId: PROJECTS[0].id, iid: incident.iid };
  await store.incidents.save(ref.projectId, incident, []);
  await store.incidentBreaks.save(ref, breaks);
  if (followUps.length > 0) await store.followUps.save(ref, followUps);
}
