import { type BreakSources, watchedProject } from '../../breaks/gather/sources.js';
import type { BranchPipeline } from '../../breaks/timeline/branch-pipeline.js';
import { type Break, breaksOf, failureId } from '../../breaks/timeline/breaks.js';
import { isEnvironmental } from '../../breaks/timeline/lasting.js';
import { isConfirmed, latestOf, type Streak, type Timeline } from '../../breaks/timeline/streaks.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import type { Reverted } from '../../model/change.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Investigation } from '../analysis.js';
import { withEarlierAttribution } from '../judge/attribution.js';
import {
  fixOf,
  type InvestigatedBreak,
  inputsOf,
  isCheckedForReverts,
  needsSuspects,
  partAsInvestigated,
  piecesOf,
  stillHolds,
  withTie,
} from '../judge/investigation.js';
import { shipsSomething } from '../judge/job-outcome.js';
import { sincePresentError } from '../judge/present-error.js';
import { mayUndo } from '../judge/suspects/undone.js';
import { symptomOfFailure, symptomOfLog } from '../judge/symptoms.js';
import { blamedMoves } from '../moves.js';
import { type Attribution, accusedIn, isTiedToUnreachable, type Regression } from '../suspects.js';
import { withFix } from './find-fix.js';
import { findMoves } from './find-moves.js';
import { findSuspects, missingAfter } from './find-suspects.js';
import { withKnownFlakes } from './known-flakes.js';
import { type CommitRange, rangeBetween } from './ranges.js';

/** So many of a break's failures are looked into one by one, to see whether they have different culprits. */
const FAILURES_SEARCHED = 6;

export interface Investigator {
  sources: BreakSources;
  reader: GitLabReader;
  /** From the database and from the thread's marker. One is used again while it holds. */
  known: Investigation[];
  /** Merge requests that a person has ruled out. */
  cleared: number[];
  /** What the incident's bisections and people have settled. */
  attributions?: Attribution[];
  /** Search again even where one of `known` holds. */
  searchesAgain: boolean;
  /** False looks only for the change that fixed it. */
  findsSuspects: boolean;
}

/** Finds the suspects and the fix of failures that began and ended together, and parts them if they accuse different changes. */
export async function investigate(
  investigator: Investigator,
  timeline: Timeline,
  whole: Break,
): Promise<InvestigatedBreak[]> {
  const parts = await investigateParts(investigator, timeline, whole);
  // An incident may hold dozens of a test's past flakes, and only the leading ones need their figures.
  const isSettled = ({ investigation }: InvestigatedBreak): boolean =>
    !investigator.findsSuspects && investigation.fixedBy?.kind === 'flake';
  return Promise.all(parts.map((part) => (isSettled(part) ? part : withKnownFlakes(investigator, [timeline], part))));
}

async function investigateParts(
  investigator: Investigator,
  timeline: Timeline,
  whole: Break,
): Promise<InvestigatedBreak[]> {
  const { sources, known, cleared, searchesAgain, findsSuspects } = investigator;
  const inputs = inputsOf(whole, sources.version);
  const holding = searchesAgain ? [] : stillHolds(known, inputs, cleared, findsSuspects && needsSuspects(whole));
  const searches = new Searches(investigator, timeline);
  const held = holding.length > 0 ? partAsInvestigated(whole, holding) : [];
  const checked = await Promise.all(held.map((part) => (findsSuspects ? searches.unlessReverted(part) : part)));
  if (checked.length > 0 && checked.every((part) => part !== null)) return checked;

  const pieces = piecesOf(whole);
  const searched = findsSuspects && needsSuspects(whole) ? pieces.slice(0, FAILURES_SEARCHED) : [];
  const accused = await culpritsOf(searches, pieces.length > 1 ? searched : []);

  const investigated: InvestigatedBreak[] = [];
  // A failure whose suspect was ruled out must not fall to the change that another one accuses.
  const unexplained = cleared.length > 0 ? 'nobody' : null;
  for (const part of breaksOf(pieces, (piece) => accused.get(piece) ?? unexplained)) {
    const accusing = part.streaks.filter((piece) => accused.get(piece));
    const [lead = part.streaks[0]] = accusing;
    const failures = [...new Set([lead, ...accusing])].map(({ first }) => failureId(first));
    const before = known.find(({ id, failures: its }) => id === part.id || its.some((each) => failures.includes(each)));
    // The incident's own word is newer, and is applied to the whole list of suspects afterwards.
    const isSettled = investigator.attributions?.some(({ failure }) => [part.id, ...failures].includes(failure));
    // One failure alone only parts a break. On real failures, it accuses wrongly more often than all of them do.
    const search = async (reverted?: Reverted): Promise<Regression> =>
      withEarlierAttribution(
        orEarlier(await searches.regressionOf(lead, part.streaks, { reverted }), before?.regression, cleared),
        isSettled ? undefined : before?.regression,
        [part.id, ...failures],
        cleared,
      );
    const unsearched = {
      id: part.id,
      inputs,
      failures,
      ...(cleared.length > 0 && { cleared }),
      fixedBy: fixOf(part),
      regression: before?.regression,
    };
    const found = searched.length > 0 ? { ...unsearched, regression: await search() } : unsearched;
    const { fixedBy, reverts } = await withFix(investigator, { timeline, streak: lead }, part, found, before);
    const regression = reverts && searched.length > 0 ? await search(reverts) : found.regression;
    const tied = isTiedToUnreachable(regression?.suspects) || undefined;
    investigated.push(withTie({ ...part, lead, investigation: { ...found, regression, tied, fixedBy } }));
  }
  return investigated;
}

/** A pipeline that has been deleted cannot be searched again, so the suspects that were found for its range stand. */
function orEarlier(found: Regression, earlier: Regression | null | undefined, cleared: number[]): Regression {
  const isSameRange =
    earlier?.firstFailure?.id === found.firstFailure?.id && earlier?.lastPass?.id === found.lastPass?.id;
  if (!earlier || !isSameRange || found.range || !found.missing.includes('changes')) return found;
  return { ...earlier, suspects: earlier.suspects.filter(({ iid }) => !cleared.includes(iid ?? 0)) };
}

/** The change that each failure accuses by itself, or the package that it is put down to. */
async function culpritsOf(searches: Searches, pieces: Streak[]): Promise<Map<Streak, string | null>> {
  const accused = new Map<Streak, string | null>();
  const movedByError = new Map<string, string>();
  for (const piece of pieces) {
    const regression = await searches.regressionOf(piece, [piece], { onlyIfNamed: true });
    accused.set(piece, accusedIn(regression)?.url ?? null);
    const [move] = blamedMoves(regression);
    if (move?.role === 'cause' && move.evidence !== 'same_code') movedByError.set(piece.first.failure.error, move.name);
  }
  // "No change did this" must not cover a failure that only began at the same time.
  for (const piece of movedByError.size > 0 ? pieces : [])
    accused.set(piece, accused.get(piece) ?? movedByError.get(piece.first.failure.error) ?? 'nobody');
  return accused;
}

/** Searches for suspects, each once. */
class Searches {
  readonly #found = new Map<string, Promise<Regression>>();

  constructor(
    private readonly investigator: Investigator,
    private readonly timeline: Timeline,
  ) {}

  /** The failures of `among` in the job of `streak` are the evidence. Only if those are all that it has is its whole log. */
  async regressionOf(
    whole: Streak,
    among: Break['streaks'],
    { reverted, onlyIfNamed }: { reverted?: Reverted; onlyIfNamed?: boolean },
  ): Promise<Regression> {
    const streak = sincePresentError(whole);
    const { attempt } = streak.first;
    const own = among.flatMap(({ occurrences }) => occurrences).filter((each) => each.attempt === attempt);
    const key = JSON.stringify([failureId(streak.first), own.length, reverted]);
    const found = this.#found.get(key) ?? this.#search(streak, own, reverted);
    this.#found.set(key, found);
    if (isEnvironmental(streak)) return found;
    return findMoves({ ...this.investigator, timeline: this.timeline, streak, own, onlyIfNamed }, await found);
  }

  /** An earlier search holds while the failure goes on, until a suspect may have been reverted. Then this is null. */
  async unlessReverted(part: InvestigatedBreak): Promise<InvestigatedBreak | null> {
    const { lead, investigation } = part;
    const { regression } = investigation;
    if (!regression || isCheckedForReverts(part)) return part;
    const { pipeline: latest } = latestOf(lead);
    const checked = lead.occurrences.find(({ pipeline }) => pipeline.sha === regression.checkedUpTo) ?? lead.first;
    try {
      const span = await this.#between(lead, checked.pipeline, latest);
      const since = span && (await span.reader.compare(span.project.id, span.from, span.to));
      if (since && mayUndo(since, regression.suspects)) return null;
    } catch (error) {
      if (missingAfter(error, 'changes') !== 'changes') return part;
    }
    return { ...part, investigation: { ...investigation, regression: { ...regression, checkedUpTo: latest.sha } } };
  }

  async #between(streak: Streak, from: BranchPipeline, to: BranchPipeline): Promise<CommitRange | null> {
    const { sources, reader } = this.investigator;
    const project = await watchedProject(sources, streak.first.attempt.projectId);
    return project ? rangeBetween(sources, { reader, project }, { timeline: this.timeline, streak }, from, to) : null;
  }

  async #search(streak: Streak, own: Streak['occurrences'], reverted?: Reverted): Promise<Regression> {
    const { sources, cleared, known, attributions = [] } = this.investigator;
    const settled = [...attributions, ...known.flatMap((each) => each.regression?.attribution ?? [])];
    const { first, lastPass, start } = streak;
    const { job, projectId, failures } = first.attempt;
    const { pipeline: latest } = latestOf(streak);
    const regression: Regression = {
      lastPass: lastPass && { id: lastPass.id, url: lastPass.url },
      firstFailure: { id: first.pipeline.id, url: first.pipeline.url },
      unchanged: false,
      confirmed: isConfirmed(streak),
      ships: shipsSomething(job),
      checkedUpTo: latest.sha,
      suspects: [],
      missing: lastPass ? [] : ['no_pass'],
    };
    try {
      const project = await watchedProject(sources, projectId);
      if (!project || !start) return regression;
      const span = await this.#between(streak, start, first.pipeline);
      if (!span) return { ...regression, unchanged: lastPass !== null };

      const { log, verdict } = await sources.logs.read({ project, job, hasLog: first.attempt.hasLog });
      if (log === 'unavailable') return { ...regression, missing: [...regression.missing, 'unavailable'] };
      const ofLog = symptomOfLog(project, first.attempt, log, verdict, sources.categories);
      const isWholeLog = own.length === failures.length;
      const symptom = isWholeLog ? ofLog : symptomOfFailure(ofLog, first, own);
      const onlyTests = isWholeLog ? undefined : own.flatMap(({ failure }) => failure.test?.id ?? []);
      const shards = streak.occurrences.flatMap(({ attempt }) => attempt.job.name);
      const since = await this.#between(streak, first.pipeline, latest);
      const search = {
        ...span,
        jobProject: project,
        stillFailsOn: since?.from === span.to ? since.to : span.to,
        cleared,
        culprits: settled.flatMap(({ culprit }) => culprit?.url ?? []),
        reverted,
        onlyTests,
        shards,
        unreachable: streak.occurrences.flatMap(
          ({ pipeline, attempt }) => (pipeline === first.pipeline && attempt.unreachable) || [],
        ),
      };
      const { suspects, range, missing } = await findSuspects(sources, search, symptom, job);
      const isLasting = streak.lasting === 'survived' || isTiedToUnreachable(suspects);
      if (blamesEnvironment(first.attempt.verdict) && !isLasting)
        return { ...regression, missing: [...missing].filter((what) => what === 'unavailable') };
      // Without a last pass, it goes without saying that the changes since are not all known.
      const lacking = lastPass ? [...missing] : ['no_pass', ...missing].filter((what) => what !== 'changes');
      return { ...regression, suspects, range, missing: lacking.sort() };
    } catch (error) {
      return { ...regression, missing: [...regression.missing, missingAfter(error, 'changes')] };
    }
  }
}
