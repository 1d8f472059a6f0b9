import { apartFromPage } from '../read/page.js';

/**
 * `setup` is the runner's work before the script, `after` whatever follows the script without deciding the job,
 * `upload` the artifact upload after a script that passed, and `closing` the runner's last word.
 */
export type Phase = 'setup' | 'script' | 'after' | 'upload' | 'closing';

/** One command, or one stage of the runner. Its output is the lines in `[start, end)`. */
export interface Step {
  phase: Phase;
  command: string | null;
  /** The index of the line that echoes the command. */
  commandAt?: number;
  start: number;
  end: number;
  /** Null where the CI system does not say, as GitLab does not. */
  failed: boolean | null;
  /** It failed in one of Travis's phases before `script`, which mostly install things. */
  prepares?: boolean;
}

const MAX_STEPS = 5000;
const MAX_COMMAND_LENGTH = 300;

/** What a dialect has found in a log so far. */
export class StepList {
  readonly ended: Step[] = [];
  current: Step = { phase: 'script', command: null, commandAt: undefined, start: 0, end: 0, failed: null };
  ending: 'passed' | 'failed' | null = null;
  /** The index of the line that says that the log was cut. */
  cutAt: number | null = null;

  /** Starts a step whose output follows the line at `index`. */
  begin(phase: Phase, index: number, command: string | null = null): void {
    this.moveOn(index, phase, index + 1, command, index);
  }

  beginCommand(index: number, command: string | null): void {
    this.begin(this.current.phase === 'after' ? 'after' : 'script', index, command);
  }

  /** Ends the current step before the line at `end`. */
  end(end: number, failed: boolean): void {
    this.current.failed = failed;
    if (failed) this.ending = 'failed';
    this.moveOn(end, this.current.phase, end);
  }

  endJob(ending: 'passed' | 'failed'): void {
    this.ending = ending;
  }

  cut(index: number): void {
    this.cutAt = index;
  }

  /** The runner's last word begins with the line at `index`. */
  failJob(index: number): void {
    this.ending = 'failed';
    if (this.current.phase !== 'closing') this.moveOn(index, 'closing', index);
    this.current.start = Math.min(this.current.start, index);
  }

  private moveOn(end: number, phase: Phase, start: number, command: string | null = null, commandAt?: number): void {
    const step = this.current;
    this.current = { phase, command, commandAt, start, end: start, failed: null };
    if (end <= step.start && step.command === null && step.failed === null && step.phase !== 'upload') return;
    step.command &&= apartFromPage(step.command.slice(0, MAX_COMMAND_LENGTH));
    step.end = Math.max(end, step.start);
    this.ended.push(step);
    if (this.ended.length > MAX_STEPS) this.ended.splice(MAX_STEPS / 4, MAX_STEPS / 2);
  }
}

/** The step whose output holds the line. Echoed commands and markers belong to none. */
export function stepAt(steps: readonly Step[], index: number): Step | null {
  let [low, high] = [0, steps.length - 1];
  while (low <= high) {
    const middle = (low + high) >> 1;
    const step = steps[middle] as Step;
    if (index < step.start) high = middle - 1;
    else if (index >= step.end) low = middle + 1;
    else return step;
  }
  return null;
}
