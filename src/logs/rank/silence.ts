import type { Step } from '../dialects/steps.js';
import { tailOf } from '../excerpt/excerpt.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import type { Match } from './matches.js';

/** Passes on an earlier command's result, and checks nothing itself. */
const ONLY_EXITS =
  /^(?:exit\b|false\b|\(exit)|^(?:\[\[?|test|if \[+) +"?\$\{?(?:\?|\w*(?:code|status|rc|ret|result|fail)\w*)/i;
/** With `set -x`. */
const TRACED_COMMAND = /^\+{1,9} (?!exit\b|echo |set |trap |return\b|cleanup|rm -r?f )/;
/** The job page shows how long each section took. */
const DURATION = /^\d\d:\d\d$/;

function lastOutput({ lines }: ScannedLog, step: Step): number | undefined {
  return tailOf(lines, step, 3).find((index) => !DURATION.test(lines.text(index)));
}

/** The step that failed, or for a mere `exit $code` the last one before it that has anything to say. */
export function stepToQuote(log: ScannedLog): Step | null {
  const { step, roles } = log.focus;
  if (!step || !ONLY_EXITS.test(step.command ?? '') || lastOutput(log, step) !== undefined) return step;
  const speaks = (other: Step) => roles.get(other) === 'alsoFailed' && lastOutput(log, other) !== undefined;
  return log.outline.steps.findLast((other) => other.start < step.start && speaks(other)) ?? step;
}

/** The line that shows the failed command, if that printed nothing. */
export function silentCommand(log: ScannedLog): number | null {
  const step = stepToQuote(log);
  if (step?.phase !== 'script' || log.outline.ending !== 'failed') return null;
  const last = lastOutput(log, step);
  if (last === undefined) return step.command === null ? null : (step.commandAt ?? null);
  return TRACED_COMMAND.test(log.lines.text(last)) ? last : null;
}

/** The line of the command, where the match is only an exit code and the command says more. */
export function commandBehind(log: ScannedLog, { pattern, role, step }: Match): number | null {
  if (!pattern.summary || role !== 'failed') return null;
  return pattern.command && step?.phase === 'closing' ? (log.focus.step?.commandAt ?? null) : silentCommand(log);
}
