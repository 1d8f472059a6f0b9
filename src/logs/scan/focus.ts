import { isBookkeeping } from '../dialects/dialect.js';
import type { Outline } from '../dialects/outline.js';
import type { Step } from '../dialects/steps.js';
import type { LineStore } from '../read/line-store.js';

/**
 * A step's part in the job's failure: it is the one that `failed`, it `alsoFailed` on its own account,
 * it came `earlier` and the job went on, or it ran `after` the failure.
 */
export type StepRole = 'failed' | 'alsoFailed' | 'earlier' | 'after';

export interface Focus {
  /** The step that ended the job. */
  step: Step | null;
  roles: Map<Step, StepRole>;
}

/** Commands that only pass on, or show, the result of an earlier one. */
export const RELAYS_RESULT = /^(?:exit\b|false\b|test |\[\[? |if |\(exit|cat |tail |echo |wait\b|grep )/;
/** As in `rspec || code=1` and `code=$?`. Its first or second group is the variable. */
export const KEEPS_RESULT = /\|\| *\{? *(?:export +)?(\w+)=|(?:export +)?\b(\w+)=\$(?:\?|\{PIPESTATUS)/;
const MAX_RELAYING_STEPS = 4;
const REPORTS =
  /upload|report|publish|result|cov|cache|clean|stop|down|\brm |logs?\b|notif|slack|comment|^(?:cat|echo|ls|if) /i;
const WORKING_STEPS = 3;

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

/** With `continue-on-error` the job goes on working after a step has failed. Otherwise it only reports and cleans up. */
function wasTolerated(steps: Step[], step: Step, nextFailed: Step | undefined): boolean {
  const between = nextFailed ? steps.slice(steps.indexOf(step) + 1, steps.indexOf(nextFailed)) : [];
  return between.filter(({ command }) => command !== null && !REPORTS.test(command)).length >= WORKING_STEPS;
}

/** The steps whose result this one passes on in a variable, as `exit $code` does for `rspec || code=1`. */
function keptFor(step: Step, earlier: Step[]): Step[] {
  const variables = [...(step.command ?? '').matchAll(/\$\{?(\w+)/g)].map(([, name]) => name);
  return earlier.flatMap(({ command, phase }, index) => {
    const kept = phase === 'script' ? KEEPS_RESULT.exec(command ?? '') : null;
    if (!kept || !variables.includes(kept[1] ?? kept[2])) return [];
    // On a line of its own, `code=$?` is about the line before.
    return earlier[kept.index === 0 ? index - 1 : index] ?? [];
  });
}

export function findFocus({ steps, keepsGoing }: Outline, lines: LineStore): Focus {
  const marked = steps.filter((step) => step.failed);
  const fatal = keepsGoing ? marked[0] : marked.find((step, at) => !wasTolerated(steps, step, marked[at + 1]));
  const step = fatal ?? lastToRun(steps, lines) ?? null;
  const position = step ? steps.indexOf(step) : -1;
  const roles = new Map<Step, StepRole>();
  for (const [index, other] of steps.entries()) {
    if (other === step || other.phase === 'closing') roles.set(other, 'failed');
    else if (other.failed && other.phase !== 'after' && index > position)
      roles.set(other, keepsGoing ? 'alsoFailed' : 'after');
    else roles.set(other, index < position ? 'earlier' : 'after');
  }
  // In `rspec || code=$?`, `exit $code` the command that failed is not the last.
  const kept = step && RELAYS_RESULT.test(step.command ?? '') ? keptFor(step, steps.slice(0, position)) : [];
  for (const other of kept) roles.set(other, 'alsoFailed');
  for (let index = position; index > 0 && index > position - MAX_RELAYING_STEPS; index--) {
    const [previous, current] = [steps[index - 1], steps[index]] as [Step, Step];
    if (!RELAYS_RESULT.test(current.command ?? '') || previous.phase !== 'script' || previous.failed === false) break;
    if (kept.length > 0 && !RELAYS_RESULT.test(previous.command ?? '')) break;
    roles.set(previous, 'alsoFailed');
  }
  return { step, roles };
}
