import type { BreakSources } from '../../breaks/gather/sources.js';
import { type Diagnosis, type Symptom, symptomsIn } from '../../diagnosis/analysis.js';
import type { Corrections } from '../../diagnosis/judge/corrections.js';
import type { Corrected } from '../../history/queries/cluster-corrections.js';

/** The answers' markers are the record of an incident's corrections, which an empty database learns from them. */
export async function restoreCorrections(
  { store }: BreakSources,
  { categories }: Corrections,
  posted: Diagnosis[],
): Promise<void> {
  for (const symptom of symptomsIn(posted)) {
    const category = categories[symptom.key];
    if (category) await store.corrections.save(corrected(symptom), category, true);
  }
}

export function corrected({ project, jobs, cluster }: Symptom): Corrected {
  return { projectId: project.id, jobIds: jobs.map(({ id }) => id), cluster };
}
