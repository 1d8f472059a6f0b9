import { type BreakSources, watchedProject } from '../../breaks/gather/sources.js';
import { type FailedAttempt, WHOLE_PIPELINE } from '../../breaks/timeline/branch-pipeline.js';
import { isConfirmed, type Streak } from '../../breaks/timeline/streaks.js';
import { groupedBy } from '../../model/grouped.js';
import type { FailedJob, LogState } from '../../model/pipeline.js';
import type { LogFacts } from '../../pipelines/record.js';
import type { Symptom } from '../analysis.js';
import type { InvestigatedBreak } from '../judge/investigation.js';
import { sincePresentError } from '../judge/present-error.js';
import { detailOf, symptomOfFailure, symptomOfLog, withCorrection } from '../judge/symptoms.js';

const WORTH_ANOTHER_TRY = new Set<LogState>(['none', 'empty', 'forbidden', 'unavailable']);

export interface SymptomSources {
  sources: BreakSources;
  /** The failed jobs that the incident's links lead to. */
  linked: FailedJob[];
  /** What the thread already says. It stays, even when its log has since gone. */
  posted: Symptom[];
  /** Take the posted jobs' verdicts anew wherever their logs can still be read. */
  rereadsLogs: boolean;
}

/** One symptom for each way in which a break's jobs failed, its lead's first. Only logs that the thread lacks are read. */
export async function symptomsOf(from: SymptomSources, { streaks, lead }: InvestigatedBreak): Promise<Symptom[]> {
  const wanted = new Set(
    [...from.linked.map(({ job }) => job), ...from.posted.flatMap(({ jobs }) => jobs)].map(({ id }) => id),
  );
  // A job that goes on failing in later pipelines is not listed again.
  const shown = streaks.flatMap((streak) => {
    const all = streak.occurrences.filter(({ job }) => job !== WHOLE_PIPELINE);
    const linked = all.filter(({ attempt }) => wanted.has(attempt.job.id));
    const some = linked.length > 0 ? linked : all.filter(({ pipeline }) => pipeline === streak.first.pipeline);
    return some.map((each) => ({ ...each, streak }));
  });
  const byAttempt = [...groupedBy(shown, ({ attempt }) => attempt.job.id).values()].sort(
    ([a], [b]) => a.attempt.job.id - b.attempt.job.id,
  );
  const logs = await Promise.all(byAttempt.map(([{ attempt }]) => symptomOfJob(from, attempt)));

  const symptoms: { symptom: Symptom; streak: Streak; pipelineId: number }[] = [];
  for (const [index, own] of byAttempt.entries()) {
    const ofLog = logs[index];
    const leading = own.find(({ failure }) => failure.leading);
    const ofLead = own.find(({ streak }) => streak === lead);
    const told = [leading ?? ofLead ?? own[0], ...(leading && ofLead && leading.streak !== lead ? [ofLead] : [])];
    for (const each of told) {
      if (!ofLog) continue;
      const symptom =
        each === leading ? ofLog : symptomOfFailure(ofLog, each, [each, ...own.filter((other) => other !== each)]);
      const { streak, pipeline } = each;
      // A log reads differently once something else fails in it too, but its failure is the same.
      const same = symptoms.find(
        (other) => other.symptom.key === symptom.key || (other.streak === streak && other.pipelineId < pipeline.id),
      );
      if (!same) symptoms.push({ symptom, streak, pipelineId: pipeline.id });
      else same.symptom = { ...same.symptom, jobs: [...same.symptom.jobs, ...symptom.jobs] };
    }
  }
  const ranked = symptoms
    .sort(
      (a, b) =>
        Number(b.streak === lead) - Number(a.streak === lead) ||
        Number(a.symptom.secondary ?? 0) - Number(b.symptom.secondary ?? 0) ||
        Number(a.symptom.family === 'unknown') - Number(b.symptom.family === 'unknown') ||
        b.symptom.jobs.length - a.symptom.jobs.length,
    )
    .map(({ symptom, streak }) => asHistoryShows(symptom, streak, lead));
  return withPresentError(from, lead, ranked);
}

/** A posted symptom has been through this before, so what its log said is taken from the timeline. */
function asHistoryShows({ lasting, failedAgain, ...symptom }: Symptom, streak: Streak, lead: Streak): Symptom {
  const { verdict } = streak.first.attempt;
  if (verdict.category !== symptom.category) return symptom;
  // A transient category's advice is to retry.
  const detail = verdict.transient && symptom.detail ? { ...symptom.detail, advice: null } : symptom.detail;
  if (streak.lasting ?? lead.lasting) return { ...symptom, detail, transient: false, lasting: true };
  const transient = lasting ? verdict.transient : symptom.transient;
  return { ...symptom, transient, ...(transient && isConfirmed(streak) && { failedAgain: true }) };
}

/** Where the lead's error has changed, the run that shows the new one is quoted. */
async function withPresentError(from: SymptomSources, lead: Streak, symptoms: Symptom[]): Promise<Symptom[]> {
  const { first } = sincePresentError(lead);
  const ofLog = first === lead.first ? null : await symptomOfJob(from, first.attempt);
  const [old, ...others] = symptoms;
  if (!ofLog || !old) return symptoms;
  const present = first.failure.leading ? ofLog : symptomOfFailure(ofLog, first, [first]);
  const earlier = old.jobs.filter(({ id }) => id !== first.attempt.job.id);
  return [{ ...present, jobs: [...present.jobs, ...earlier] }, ...others.filter(({ key }) => key !== present.key)];
}

/** What the job's log leads with. Null if its project is no longer watched. */
async function symptomOfJob(from: SymptomSources, attempt: FailedAttempt): Promise<Symptom | null> {
  const { sources, linked, posted, rereadsLogs } = from;
  const { job, hasLog } = attempt;
  const now = linked.find((each) => each.job.id === job.id);
  const retry = now ? now.retry : attempt.retry;
  const holding = posted.filter(({ jobs, secondary }) => !secondary && jobs.some(({ id }) => id === job.id));
  // A job is also listed under an older failure that goes on in it, though its log now leads with another.
  const leadingTest = attempt.failures.find(({ leading }) => leading)?.test?.id ?? null;
  const own = holding.find(
    ({ jobs, cluster, test }) =>
      jobs[0]?.id === job.id || (cluster === attempt.verdict.cluster && test === leadingTest),
  );
  const before = own ?? holding[0];
  const postedJob = before?.jobs.find(({ id }) => id === job.id);
  const kept =
    before && postedJob && !WORTH_ANOTHER_TRY.has(postedJob.log)
      ? withCorrection({ ...before, jobs: [{ ...postedJob, name: job.name, retry }] }, attempt, sources.categories)
      : null;
  if (own && kept && postedJob?.name !== null && !rereadsLogs) return kept;

  const project = now?.project ?? (await watchedProject(sources, attempt.projectId));
  if (!project) return kept;
  const { log, verdict } = await sources.logs.read({ project, job: now?.job ?? job, hasLog });
  return kept && log !== 'read' ? kept : symptomOfLog(project, { ...attempt, retry }, log, verdict, sources.categories);
}

/** Only the leading symptoms are quoted, and those that were before. One that has moved up is read again. */
export async function withDetail(
  { sources, linked, posted }: SymptomSources,
  symptom: Symptom,
  isLeading: boolean,
): Promise<Symptom> {
  if (symptom.secondary) return symptom;
  if (!isLeading)
    return posted.some(({ key, detail }) => detail && key === symptom.key) ? symptom : { ...symptom, detail: null };
  const failedJob = linked.find(({ job }) => job.id === symptom.jobs[0]?.id);
  if (symptom.detail || !failedJob) return symptom;
  const { log, verdict } = await sources.logs.read(failedJob);
  return log === symptom.jobs[0]?.log ? { ...symptom, detail: detailOf(verdict) } : symptom;
}

/** The verdicts that the posted symptoms hold whole, by job id. */
export function recalledVerdicts(posted: Symptom[]): Map<number, LogFacts> {
  return new Map(
    posted.flatMap(({ detail, jobs, ...symptom }) => {
      if (!detail?.clues || !detail.quote || !detail.onlyFailure || symptom.lasting) return [];
      const { excerpt, line } = detail.quote;
      const verdict = { ...symptom, ...detail.clues, excerpt, evidence: { line: 0, text: line } };
      // Other jobs may have failed the same way in other tests.
      const told =
        detail.clues.tests.length > 0
          ? jobs.slice(0, 1)
          : jobs.filter(({ pipelineId }) => pipelineId === jobs[0]?.pipelineId);
      return told.flatMap(({ id, log }) => (log === 'read' ? [[id, verdict] as const] : []));
    }),
  );
}
