import { type Dialect, each } from './dialect.js';
import type { Step, StepList } from './steps.js';

const RESULT_START = 'The command "';
const RESULT = /" (?:failed and )?exited with (\d+)(?: during .*)?\.$/;
const MAX_COMMAND_LINES = 100;
const STOPPED = ['No output has been received in the last', 'The job exceeded the maximum time limit'];
const CUT = ['The job exceeded the maximum log length', 'The log length has exceeded the limit'];

/** Pasted logs have no markers, so a `$` line of a package manager may have been taken for a new step. */
function reopenStepOf(steps: StepList, quotedCommand: string): void {
  const isNamed = ({ command }: Step) => command !== null && quotedCommand.startsWith(command);
  const position = steps.ended.findLastIndex((step) => isNamed(step) || step.failed !== null);
  const step = steps.ended[position];
  if (isNamed(steps.current) || !step || step.failed !== null) return;
  steps.ended.length = position;
  steps.current = step;
}

export const travis: Dialect = {
  signature: /^travis_time:start/,
  lastWords: new RegExp(`^(?:${STOPPED.join('|')})`),
  keepsGoing: true,
  open(steps) {
    let isPasted = true;
    let resultStart = -1;

    function readResult(line: string, index: number): void {
      const code = line.includes('exited with ') ? RESULT.exec(line)?.[1] : undefined;
      if (code === undefined || (isPasted && !line.startsWith(RESULT_START))) return;
      if (isPasted) reopenStepOf(steps, line.slice(RESULT_START.length));
      const step = steps.current;
      if (line.includes('" failed and exited with ')) step.prepares = true;
      // A command of several lines is echoed whole before its output, and again in the result.
      const extraLines = resultStart >= step.start ? index - resultStart : 0;
      const isWhole = extraLines <= MAX_COMMAND_LINES && step.start + extraLines <= index - extraLines;
      if (isWhole) step.start += extraLines;
      steps.end(isWhole ? index - extraLines : index, code !== '0');
      steps.current.start = index + 1;
    }

    return {
      sentence: readResult,
      markers: {
        'travis_time:start': (_, index) => {
          isPasted = false;
          steps.begin('script', index);
        },
        // Only a step's first is Travis's own: package managers echo their scripts in the same way.
        '$ ': (line, index) =>
          steps.current.command ??
          Object.assign(steps.current, { command: line.slice(2), commandAt: index, start: index + 1 }),
        [RESULT_START]: (line, index) => {
          resultStart = line.includes('" failed') ? -1 : index;
        },
        ...each(CUT, (_, index) => steps.cut(index)),
        ...each(STOPPED, (_, index) => steps.failJob(index)),
        'Done. Your build exited with ': (line) => steps.endJob(line.endsWith(' 0.') ? 'passed' : 'failed'),
      },
    };
  },
};
