import type { BreakSources } from '../../breaks/gather/sources.js';
import { type Diagnosis, jobIdsOf, type Symptom, symptomsIn } from '../../diagnosis/analysis.js';
import type { Corrections } from '../../diagnosis/judge/corrections.js';
import type { Corrected } from '../../history/queries/cluster-corrections.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Category } from '../../rules/rule.js';

/** The answers' markers are the record of an incident's corrections, which an empty database learns from them. */
export async function restoreCorrections(
  { store, categories: known }: BreakSources,
  { categories }: Corrections,
  posted: Diagnosis[],
): Promise<void> {
  for (const symptom of symptomsIn(posted)) {
    const category = known.find(({ id }) => id === categories[symptom.key]);
    const what = category && corrected(symptom, category, posted);
    if (what) await store.corrections.save(what, category.id, true);
  }
}

/** A category is a whole job's, so one that blames no change spares the jobs that show another break too. Null if all do. */
export function corrected(symptom: Symptom, category: Category, breaks: Diagnosis[]): Corrected | null {
  const { family, transient } = category;
  const others = blamesEnvironment({ family, transient })
    ? breaks.filter(({ symptoms }) => !symptoms.includes(symptom))
    : [];
  const real = others.filter(({ symptoms: [lead] }) => lead.key !== symptom.key && !blamesEnvironment(lead));
  const spared = new Set(real.flatMap(jobIdsOf));
  const all = symptom.jobs.map(({ id }) => id);
  const jobIds = all.filter((id) => !spared.has(id));
  // The cluster is that of the first job's whole log.
  const cluster = jobIds[0] === all[0] ? symptom.cluster : null;
  return jobIds.length > 0 ? { projectId: symptom.project.id, jobIds, cluster } : null;
}
