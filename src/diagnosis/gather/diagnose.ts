import type { FailureOrigin } from '../../breaks/timeline/branch-pipeline.js';
import { type Break, breaksOf, namedTestOf, presentFailuresOf } from '../../breaks/timeline/breaks.js';
import type { Timeline } from '../../breaks/timeline/streaks.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import { groupedBy } from '../../model/grouped.js';
import type { OriginTrace } from '../analysis.js';
import { type Diagnosis, type Investigation, NO_HISTORY, type Symptom } from '../analysis.js';
import { asPostedBeforeErasure, withPostedPrediction } from '../judge/as-posted.js';
import { type InvestigatedBreak, needsSuspects, partAsInvestigated } from '../judge/investigation.js';
import { clearsAccused } from '../judge/suspects/undone.js';
import { postedAs } from '../judge/withheld.js';
import type { AnalysisRequest } from './analysis-request.js';
import { withAttribution } from './attribute.js';
import { type Investigator, investigate } from './investigate.js';
import { withKnownFlakes } from './known-flakes.js';
import { SUSPECT_BUDGET } from './ranges.js';
import { type SymptomSources, symptomsOf } from './read-symptoms.js';
import type { TracedStreak } from './trace-origins.js';

/** Of an incident's breaks, so many get suspects. The others only get their fix. */
const BREAKS_SEARCHED = 6;

/** A break, with the timeline that it is on. */
interface Located extends Break {
  timeline: Timeline;
  origin?: FailureOrigin;
  trace?: OriginTrace | undefined;
}

/** Diagnoses the breaks that these streaks make up. `onBranch` is false where no range of commits leads to them. */
export async function diagnose(
  from: SymptomSources,
  unlimited: GitLabReader,
  own: TracedStreak[],
  request: AnalysisRequest,
  onBranch: boolean,
): Promise<Diagnosis[]> {
  const { sources } = from;
  const breaks = breaksAmong(own).sort((a, b) => Number(Boolean(a.streaks[0].fix)) - Number(Boolean(b.streaks[0].fix)));
  const searched = breaks.filter(needsSuspects).slice(0, BREAKS_SEARCHED);
  const stored = await sources.store.investigations.beganIn<Investigation>(
    breaks.map(({ streaks }) => streaks[0].first.pipeline.id),
  );
  const reader = unlimited.withBudget(SUSPECT_BUDGET);

  const diagnoses: Diagnosis[] = [];
  for (const whole of breaks) {
    const investigator = {
      sources,
      reader,
      known: [...stored, ...request.posted],
      cleared: request.corrections?.cleared ?? [],
      attributions: request.corrections?.attributions ?? [],
      searchesAgain: request.searchesAgain,
      findsSuspects: searched.includes(whole),
    };
    const parts =
      onBranch && !whole.origin
        ? await investigate(investigator, whole.timeline, whole)
        : await uninvestigated(investigator, whole);
    for (const part of parts) {
      const diagnosis = await diagnosisOf(from, part, { ...whole, id: parts.length === 1 ? whole.id : part.id });
      if (!diagnosis) continue;
      const unclaimed = request.posted.filter((each) => !diagnoses.some(({ symptoms }) => symptoms === each.symptoms));
      const kept = asPostedBeforeErasure(diagnosis, part, unclaimed, investigator.cleared);
      // A person has chosen the root cause, so the suspects stay as they were.
      const frozen = request.decided && !request.rereadsLogs && postedAs(diagnosis, request.posted)?.regression;
      // But one that was reverted to no effect is cleared all the same.
      const found =
        frozen && !clearsAccused(diagnosis.regression, frozen) ? { ...diagnosis, regression: frozen } : diagnosis;
      for (const each of kept ?? [withPostedPrediction(found, request.posted)])
        diagnoses.push(await withAttribution(sources.scope, unlimited, each, investigator.attributions));
    }
  }
  return diagnoses;
}

/** In a merge request's pipeline, a failure's origin has settled whether it is a flake. */
async function uninvestigated(investigator: Investigator, whole: Located): Promise<InvestigatedBreak[]> {
  const parts = partAsInvestigated(whole, []);
  if (whole.origin && whole.origin !== 'flaky') return parts;
  return Promise.all(parts.map((part) => withKnownFlakes(investigator, [], part)));
}

/** Only if every failure of its jobs is a known flake: one that is not is a real failure among them. */
function withFlakiness(symptom: Symptom, { streaks, flakes }: InvestigatedBreak): Symptom {
  const jobIds = new Set(symptom.jobs.map(({ id }) => id));
  const own = streaks.filter(({ occurrences }) => occurrences.some(({ attempt }) => jobIds.has(attempt.job.id)));
  const [first] = own;
  const known = first && own.every((streak) => flakes?.has(streak)) ? flakes?.get(first) : undefined;
  const flaky = known ? { flaky: known.flakes, total: known.runs, ...(known.days > 1 && { days: known.days }) } : null;
  return flaky || symptom.history ? { ...symptom, history: { ...NO_HISTORY, ...symptom.history, flaky } } : symptom;
}

/** An incident that links one job is about that job's share of a break, which keeps the id of the whole. */
function breaksAmong(own: TracedStreak[]): Located[] {
  const byPlace = groupedBy(own, ({ timeline: { branch }, origin, trace }) =>
    [
      branch.projectId,
      branch.ref,
      origin,
      trace?.breakId,
      trace?.lastRun?.url,
      trace?.regression?.suspects[0]?.url,
    ].join(' '),
  );
  return [...byPlace.values()].flatMap((some) => {
    const [{ timeline, origin, trace }] = some;
    const wholes = origin ? [] : breaksOf(timeline.streaks);
    return breaksOf(some.map(({ streak }) => streak)).map(({ id, streaks }) => ({
      id: wholes.find((whole) => whole.streaks.includes(streaks[0]))?.id ?? id,
      streaks,
      timeline,
      origin,
      trace,
    }));
  });
}

/** Null for a pipeline that failed without a job. */
async function diagnosisOf(
  from: SymptomSources,
  part: InvestigatedBreak,
  { id, origin, trace }: Located,
): Promise<Diagnosis | null> {
  const [lead, ...others] = (await symptomsOf(from, part)).map((symptom) => withFlakiness(symptom, part));
  if (!lead) return null;
  const { pipeline, attempt, failure } = part.lead.first;
  const present = presentFailuresOf(part);
  const test = namedTestOf(part.lead, present);
  const isMended = test !== (failure.test?.id ?? null);
  const tests = present.flatMap(({ failure }) => (failure.test ? failure.signature : []));
  return {
    ...part.investigation,
    ...(trace && { trace, regression: trace.regression }),
    id: trace?.breakId ?? id,
    branch: attempt.job.ref,
    began: { id: pipeline.id, url: pipeline.url },
    since: Math.min(...part.streaks.map(({ since }) => since)),
    tests: new Set(tests).size,
    origin,
    symptoms: [isMended ? { ...lead, test } : lead, ...others],
  };
}
