import { isBookkeeping, type Outline, type Step } from '../dialects/outline.js';
import type { LineStore } from '../read/line-store.js';

/**
 * Where a step stands to the job's failure: it is the one that `failed`, it `alsoFailed` on its own account,
 * it came `earlier` and the job went on, or it ran `after` the failure.
 */
export type Standing = 'failed' | 'alsoFailed' | 'earlier' | 'after';

export interface Focus {
  /** The step that ended the job. */
  step: Step | null;
  standings: Map<Step, Standing>;
}

/** Commands that only pass on, or show, the result of an earlier one. */
const RELAYS_RESULT = /^(?:exit\b|false\b|test |\[\[? |if |\(exit|cat |tail |echo |wait\b|grep )/;
const MAX_RELAYING_STEPS = 4;

function isSilent(step: Step, lines: LineStore): boolean {
  if (step.end - step.start > 5) return false;
  for (let index = step.start; index < step.end; index++) {
    const text = lines.text(index);
    if (text.trim() !== '' && !isBookkeeping(text) && !/Process completed with exit code/.test(text)) return false;
  }
  return true;
}

/** GitLab does not mark the command that failed: it is the last one that ran. */
function lastToRun(steps: Step[], lines: LineStore): Step | undefined {
  const upload = steps.findLast((step) => step.phase === 'upload');
  if (upload) return upload;
  const ran = steps.filter((step) => step.phase === 'script' || step.phase === 'setup');
  return ran.findLast((step) => step.command !== null || !isSilent(step, lines)) ?? ran.at(-1);
}

export function findFocus({ steps, keepsGoing }: Outline, lines: LineStore): Focus {
  const marked = steps.filter((step) => step.failed);
  const step = marked[0] ?? lastToRun(steps, lines) ?? null;
  const position = step ? steps.indexOf(step) : -1;
  const standings = new Map<Step, Standing>();
  for (const [index, other] of steps.entries()) {
    if (other === step || other.phase === 'closing') standings.set(other, 'failed');
    else if (other.failed && other.phase !== 'after') standings.set(other, keepsGoing ? 'alsoFailed' : 'after');
    else standings.set(other, index < position ? 'earlier' : 'after');
  }
  // In `rspec || code=$?`, `exit $code` the command that failed is not the last.
  for (let index = position; index > 0 && index > position - MAX_RELAYING_STEPS; index--) {
    const [previous, current] = [steps[index - 1], steps[index]] as [Step, Step];
    if (!RELAYS_RESULT.test(current.command ?? '') || previous.phase !== 'script' || previous.failed === false) break;
    standings.set(previous, 'alsoFailed');
  }
  return { step, standings };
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
