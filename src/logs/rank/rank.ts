import type { Category, Strength } from '../../rules/rule.js';
import type { Step } from '../dialects/outline.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import type { Standing } from '../scan/focus.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { type Hit, hitsOf } from './hits.js';
import {
  announcesRetry,
  isPassingTest,
  isWarning,
  reportsSuccess,
  startsBuildStep,
  startsPackageScript,
} from './line-kinds.js';

/** A category that could explain the failure. */
export interface Candidate {
  category: Category;
  score: number;
  /** The strength of its best hit. */
  strength: Strength;
  /** The line to quote. */
  lead: Hit;
  /** Its hits in the lead's step, in log order. */
  hits: Hit[];
}

interface ScoredHit {
  hit: Hit;
  score: number;
}

const STRENGTH_POINTS: Record<Strength, number> = {
  decisive: 100,
  specific: 75,
  symptom: 62,
  generic: 50,
  wrapper: 32,
};
const STANDING_POINTS: Record<Standing, number> = { failed: 0, alsoFailed: -3, earlier: -58, after: -85 };
/** Lost for each doubling of the output that followed. A tool reports a failure and goes on; a fatal symptom ends it. */
const FADING_POINTS: Record<Strength, number> = { decisive: 2, specific: 1.5, symptom: 6, generic: 3, wrapper: 1 };
const FADING_LINES = 20;
const SURVIVED_POINTS = -45;
/** Enough that a tool's own error, once survived, is no verdict at all. */
const SURVIVED_SPECIFIC_POINTS = -52;
const WARNING_POINTS = -25;
const POINTS_PER_FURTHER_PATTERN = 3;
/** The runner's last line names the effect, so a cause of the same strength in the script goes first. */
const CLOSING_POINTS = -4;
const SEEN_BY_TESTS_POINTS = -18;
const OUTLIVED_BY_TESTS_POINTS = -30;
const CAUSE_POINTS = 5;
/** In a log without the runner's headings, the upload that follows a failure looks like part of the script. */
const UNMARKED_UPLOAD_POINTS = -12;
const MISSING_OUTPUT = ['file_not_found', 'command_not_found'];
const SUCCESS_REACH = 600;
const RETRY_REACH = 2;
/** Hits of a symptom that are further apart than this are separate events. */
const BURST_GAP = 30;

/** Whether a program can print this and carry on. */
function isSurvivable({ pattern }: Hit, category: Category): boolean {
  // An installer goes on without an optional package, or builds it another way.
  if (category.family === 'dependency' && !pattern.summary) return true;
  return category.transient || (pattern.strength !== 'specific' && pattern.strength !== 'wrapper' && !pattern.summary);
}

class HitScorer {
  private readonly searches = new Map<Step, { at: number; found: boolean }>();

  constructor(private readonly log: ScannedLog) {}

  score(hit: Hit, category: Category): number {
    const { pattern, step, standing, index } = hit;
    const fading = FADING_POINTS[pattern.strength] * Math.log2(1 + (step ? step.end - index : 0) / FADING_LINES);
    const upload =
      category.family === 'artifacts' &&
      step?.phase === 'script' &&
      this.log.lines.text(index).includes('Uploading art');
    const points =
      STRENGTH_POINTS[pattern.strength] + STANDING_POINTS[standing] - fading + (upload ? UNMARKED_UPLOAD_POINTS : 0);
    if (step?.phase === 'closing') return points + CLOSING_POINTS;
    if (!step || points < 0 || !isSurvivable(hit, category)) return points;
    if (this.followsFromFailure(step, category)) return points + SURVIVED_POINTS;
    if (this.succeededAfter(index, step) || this.wasRetried(index, step))
      return points + (pattern.strength === 'specific' ? SURVIVED_SPECIFIC_POINTS : SURVIVED_POINTS);
    // The runner logs even the errors that end its own stages as warnings.
    const isMereWarning =
      step.phase === 'script' && pattern.strength !== 'decisive' && isWarning(this.log.lines.text(index));
    return isMereWarning && pattern.strength !== 'specific' ? points + WARNING_POINTS : points;
  }

  /** Where the job keeps going, later commands miss the files and programs that the failed one was to make. */
  private followsFromFailure(step: Step, { id }: Category): boolean {
    const first = this.log.focus.step;
    return first !== null && step.start > first.start && step.failed === true && MISSING_OUTPUT.includes(id);
  }

  /** The last attempt is not followed by a retry, so an error that outlasted the retries still counts. */
  private wasRetried(index: number, step: Step): boolean {
    if (step.end - index <= RETRY_REACH + 1) return false;
    for (let next = index; next <= index + RETRY_REACH; next++) {
      if (announcesRetry(this.log.lines.text(next))) return true;
    }
    return false;
  }

  /** Searches back from the step's end, and no further than some hit has needed. */
  private succeededAfter(index: number, step: Step): boolean {
    const search = this.searches.get(step) ?? { at: step.end, found: false };
    this.searches.set(step, search);
    while (!search.found && search.at > Math.max(index + 1, step.end - SUCCESS_REACH)) {
      const line = withoutRelayPrefix(this.log.lines.text(--search.at));
      search.found = reportsSuccess(line) || startsBuildStep(line) || startsPackageScript(line);
    }
    return search.found && search.at > index;
  }
}

/** The hits that belong with the best one: those of its step, and for a symptom only the unbroken run up to it. */
function companionsOf(best: ScoredHit, scored: ScoredHit[], category: Category): Hit[] {
  const hits = scored.map(({ hit }) => hit).filter((hit) => hit.step === best.hit.step);
  if (best.hit.pattern.summary || best.hit.pattern.strength === 'specific' || category.family === 'test') return hits;
  let start = best.hit.index;
  for (const { index } of hits.toSorted((a, b) => b.index - a.index)) {
    if (index < start && start - index <= BURST_GAP) start = index;
  }
  return hits.filter(({ index }) => index >= start);
}

function candidateOf(log: ScannedLog, category: Category, scorer: HitScorer): Candidate | null {
  const scored = hitsOf(log, category).map((hit) => ({ hit, score: scorer.score(hit, category) }));
  if (scored.length === 0) return null;
  const best = scored.reduce((a, b) => (b.score > a.score ? b : a));
  const hits = companionsOf(best, scored, category);
  const furtherPatterns = Math.min(2, new Set(hits.map((hit) => hit.pattern)).size - 1);
  return {
    category,
    score: best.score + furtherPatterns * POINTS_PER_FURTHER_PATTERN,
    strength: best.hit.pattern.strength,
    lead: hits[0] as Hit,
    hits: hits.toSorted((a, b) => a.index - b.index),
  };
}

const firstIndex = ({ hits }: Candidate) => (hits[0] as Hit).index;
const lastIndex = ({ hits }: Candidate) => (hits.at(-1) as Hit).index;

function isTestRun({ category, strength, hits }: Candidate): boolean {
  if (category.family !== 'test' || category.familyFromCommand || strength === 'wrapper') return false;
  return strength === 'specific' || hits.some(({ pattern }) => pattern.summary);
}

function testsPassAfter(log: ScannedLog, index: number, end: number): boolean {
  for (let next = index + 1; next < Math.min(end, index + SUCCESS_REACH); next++) {
    if (isPassingTest(log.lines.text(next))) return true;
  }
  return false;
}

/** What a candidate loses because a test run went on to report failures after it: the tests printed it. */
function pointsAsTestOutput(log: ScannedLog, candidate: Candidate, run: Candidate): number {
  const { category, strength } = candidate;
  if (strength === 'wrapper') return 0;
  if (strength === 'symptom' || strength === 'generic') return SEEN_BY_TESTS_POINTS;
  if (
    strength === 'specific' &&
    category.family !== 'database' &&
    testsPassAfter(log, lastIndex(candidate), lastIndex(run))
  )
    return OUTLIVED_BY_TESTS_POINTS;
  if (run.strength !== 'specific' || run.lead.pattern.summary) return 0;
  if (strength === 'decisive') {
    // A full disk that fails a test shows in that test's report.
    const isOutsideReports = lastIndex(candidate) < firstIndex(run) - run.lead.pattern.linesBefore;
    return category.family === 'resources' && isOutsideReports ? SURVIVED_POINTS : 0;
  }
  const isInsideReports = firstIndex(run) < firstIndex(candidate);
  return category.transient || (isInsideReports && category.family !== 'database') ? SEEN_BY_TESTS_POINTS : 0;
}

function discountTestOutput(log: ScannedLog, candidates: Candidate[]): void {
  const runs = candidates.filter(isTestRun);
  for (const candidate of candidates.filter((other) => !runs.includes(other))) {
    const later = runs.filter((run) => run.lead.step === candidate.lead.step && lastIndex(run) > lastIndex(candidate));
    candidate.score += Math.min(0, ...later.map((run) => pointsAsTestOutput(log, candidate, run)));
  }
}

/** A process that was killed says only that. A full disk anywhere in the job says why. */
function promoteCausesOfKills(candidates: Candidate[]): void {
  const resources = candidates.filter(({ category }) => category.family === 'resources');
  const effect = resources.find(({ strength, lead }) => strength !== 'decisive' && lead.standing === 'failed');
  for (const cause of resources.filter(({ strength }) => strength === 'decisive')) {
    if (effect && cause.score > 0) cause.score = Math.max(cause.score, effect.score + CAUSE_POINTS);
  }
}

export function outranksBuiltIn({ category, lead }: Candidate): boolean {
  return category.userSupplied && (category.anywhere || lead.standing !== 'after');
}

/** Among a user's categories strength decides, and then their order, as in GitLab's pattern files. */
function compare(a: Candidate, b: Candidate): number {
  if (outranksBuiltIn(a) !== outranksBuiltIn(b)) return outranksBuiltIn(a) ? -1 : 1;
  if (!outranksBuiltIn(a)) return b.score - a.score;
  const points = ({ category, lead, strength }: Candidate) =>
    STRENGTH_POINTS[strength] + (category.anywhere ? 0 : STANDING_POINTS[lead.standing]);
  return points(b) - points(a);
}

/** The categories that match, best first. */
export function rank(log: ScannedLog): Candidate[] {
  const scorer = new HitScorer(log);
  const candidates = log.scanner.matchedCategories().flatMap((category) => candidateOf(log, category, scorer) ?? []);
  discountTestOutput(log, candidates);
  promoteCausesOfKills(candidates);
  return candidates.sort(compare);
}
