import { pipelineUrl } from '../../model/pipeline.js';
import { type Diagnosis, historyOrNull, jobIdsOf, type Symptom, symptomsIn, withSymptoms } from '../analysis.js';
import type { Change } from '../suspects.js';

/** Every change that a diagnosis names. */
export function changesIn({ regression, fixedBy }: Diagnosis): Change[] {
  const suspects = regression?.suspects.flatMap((suspect) => [suspect, suspect.review.mergedBetween ?? []]) ?? [];
  return [...suspects, fixedBy?.change ?? []].flat();
}

export function unquoted<Each extends Diagnosis>(diagnosis: Each): Each {
  const regression = diagnosis.regression && { ...diagnosis.regression, moves: undefined };
  return withSymptoms({ ...diagnosis, regression }, diagnosis.symptoms.map(withoutQuote));
}

function withoutQuote(symptom: Symptom): Symptom {
  return { ...symptom, test: null, detail: symptom.detail && { ...symptom.detail, quote: null, clues: undefined } };
}

/** Leaves only the category and the links. */
export function withoutLog(symptom: Symptom): Symptom {
  // A commit status's link may say as much as its name.
  const jobs = symptom.jobs.map((job) => ({
    ...job,
    name: null,
    ...(job.url && { url: pipelineUrl(symptom.project, job.pipelineId) }),
  }));
  return { ...withoutQuote(symptom), jobs, history: null };
}

/** Its past as a flake and its earlier labels go too: with no suspect beside them, they would read as an excuse. */
export function withoutChanges(diagnosis: Diagnosis): Diagnosis {
  const { fixedBy, symptoms } = diagnosis;
  return withSymptoms(
    { ...diagnosis, inputs: '', regression: undefined, fixedBy: fixedBy && { ...fixedBy, change: null } },
    symptoms.map(({ history, ...symptom }) => ({
      ...symptom,
      history: history && historyOrNull({ ...history, flaky: null, earlierCauses: [] }),
    })),
  );
}

/** For readers of the code who may not read its merge requests. */
export function withoutTitles({ fixedBy, regression, ...diagnosis }: Diagnosis): Diagnosis {
  const suspects = regression?.suspects.map((suspect) => ({
    ...untitled(suspect),
    review: { ...suspect.review, mergedBetween: untitled(suspect.review.mergedBetween) },
  }));
  return {
    ...diagnosis,
    inputs: '',
    fixedBy: fixedBy && { ...fixedBy, change: untitled(fixedBy.change) },
    regression: regression && suspects && { ...regression, suspects },
  };
}

/** Leaves the link. */
export function untitled<Each extends Change | null | undefined>(change: Each): Each {
  return change && { ...change, title: undefined, author: null };
}

/** While it is not known who may read what, the text that is there stays, and none is added. */
export function stillAsPosted(diagnosis: Diagnosis, posted: Diagnosis[]): Diagnosis {
  const before = postedAs(diagnosis, posted);
  const bare = withoutChanges(diagnosis);
  const symptoms = diagnosis.symptoms.map((symptom) => {
    const shown = symptomsIn(before ? [before] : []).find(({ key }) => key === symptom.key);
    const nameOf = (id: number) => shown?.jobs.find((job) => job.id === id)?.name ?? null;
    const jobs = symptom.jobs.map((job) => ({ ...job, name: nameOf(job.id) }));
    return shown ? { ...shown, jobs } : withoutLog(symptom);
  });
  const isSameFix = before?.fixedBy && before.fixedBy.pipeline.id === bare.fixedBy?.pipeline.id;
  const fixedBy = isSameFix ? before.fixedBy : bare.fixedBy;
  return withSymptoms({ ...bare, branch: before?.branch ?? null, regression: before?.regression, fixedBy }, symptoms);
}

/** By its id or, since a late result or an upgrade changes that, by its leading failure. */
export function postedAs(diagnosis: Diagnosis, posted: Diagnosis[]): Diagnosis | undefined {
  const jobIds = jobIdsOf(diagnosis);
  const [{ key, test }] = diagnosis.symptoms;
  const leadsAlike = ({ symptoms: [lead] }: Diagnosis): boolean => lead.key === key || (!!test && lead.test === test);
  return (
    posted.find(({ id }) => id === diagnosis.id) ??
    posted.find((each) => leadsAlike(each) && jobIdsOf(each).some((id) => jobIds.includes(id)))
  );
}
