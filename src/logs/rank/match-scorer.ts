import type { Family } from '../../model/verdict.js';
import type { Category } from '../../rules/rule.js';
import type { Step } from '../dialects/steps.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { findLikelyLine } from './likely-line.js';
import {
  announcesGoingOn,
  announcesRetry,
  isWarning,
  reportsSuccess,
  startsBuildStep,
  startsPackageScript,
} from './line-kinds.js';
import type { Match } from './matches.js';
import { POINTS } from './points.js';

export const OUTSIDE_THE_CODE: Family[] = [
  'auth',
  'network',
  'config',
  'dependency',
  'database',
  'runner',
  'artifacts',
  'deploy',
];
const FADING_LINES = 20;
const RETRY_REACH = 2;
export const SUCCESS_REACH = 600;

/** Whether a program can print this and carry on. */
function isSurvivable({ pattern: { summary, strength } }: Match, { family, transient }: Category): boolean {
  // An installer goes on without an optional package, or builds it another way.
  return transient || (!summary && (family === 'dependency' || (strength !== 'specific' && strength !== 'wrapper')));
}

/** Gives a match its points for where it stands, and for what the program did next. */
export class MatchScorer {
  private readonly searches = new Map<Step, { at: number; found: boolean }>();

  constructor(private readonly log: ScannedLog) {}

  score(match: Match, category: Category): number {
    const { pattern, step, role, index } = match;
    const fading = POINTS.fading[pattern.strength] * Math.log2(1 + (step ? step.end - index : 0) / FADING_LINES);
    const isUpload =
      category.family === 'artifacts' &&
      step?.phase === 'script' &&
      this.log.lines.text(index).includes('Uploading art');
    const points =
      POINTS.strength[pattern.strength] + POINTS.role[role] + fading + (isUpload ? POINTS.unmarkedUpload : 0);
    if (step?.phase === 'script' && this.isSideError(match, category)) return points + POINTS.survivedOwnError;
    if (step?.phase === 'closing') return points + POINTS.closingLine;
    return step && points >= 0 && isSurvivable(match, category)
      ? points + this.survival(match, step, category)
      : points;
  }

  /** The program says that it is going on without some service, setting or package. */
  private isSideError({ index, pattern, step }: Match, { family, userSupplied }: Category): boolean {
    const expectsWarning = pattern.with.length > 0 || /warn|\bW:/i.test(pattern.match.source);
    if (userSupplied || expectsWarning || pattern.summary || !OUTSIDE_THE_CODE.includes(family)) return false;
    const { lines } = this.log;
    const goesOn =
      isWarning(lines.text(index)) || [index, index + 1].some((near) => announcesGoingOn(lines.text(near)));
    if (!goesOn || !step) return false;
    const later = findLikelyLine(lines, index + 2, step.end);
    return later?.looksLikeError === true && pattern.strength !== 'decisive';
  }

  private survival({ index, pattern: { strength } }: Match, step: Step, { traits }: Category): number {
    // Where the job keeps going, later commands miss the files and programs that the failed one was to make.
    const followsFailure = step.failed && step.start > (this.log.focus.step ?? step).start;
    if (followsFailure && traits.includes('missingOutput')) return POINTS.survived;
    if (this.succeededAfter(index, step) || this.wasRetried(index, step))
      return strength === 'specific' ? POINTS.survivedOwnError : POINTS.survived;
    // The runner logs even the errors that end its own stages as warnings.
    const mayBeMereWarning = step.phase === 'script' && strength !== 'decisive' && strength !== 'specific';
    return mayBeMereWarning && isWarning(this.log.lines.text(index)) ? POINTS.warning : 0;
  }

  /** The last attempt is not followed by a retry, so an error that outlasted the retries still counts. */
  private wasRetried(index: number, step: Step): boolean {
    if (step.end - index <= RETRY_REACH + 1) return false;
    for (let next = index; next <= index + RETRY_REACH; next++) {
      if (announcesRetry(this.log.lines.text(next))) return true;
    }
    return false;
  }

  /** Searches back from the step's end, and no further than some match has needed. */
  succeededAfter(index: number, step: Step): boolean {
    const search = this.searches.get(step) ?? { at: step.end, found: false };
    this.searches.set(step, search);
    while (!search.found && search.at > Math.max(index + 1, step.end - SUCCESS_REACH)) {
      const line = withoutRelayPrefix(this.log.lines.text(--search.at));
      search.found = reportsSuccess(line) || startsBuildStep(line) || startsPackageScript(line);
    }
    return search.found && search.at > index;
  }
}
