import type { Dialect } from './dialect.js';
import type { Step } from './steps.js';

const STEP_HEADER = /^##\[(?:group\]Run|section\]Starting:) /;
const STEP_FAILED = /^(?:##\[error\]|Error: )Process completed with exit code|^##\[error\].* exited with code '/;
/** After a step's exit code, these say that the runner ended the step. */
const RUNNER_STOPPED = /^##\[error\]The (?:runner has received|job running on)/;
const RUNNER_ERROR = /^##\[error\]The (?:operation was canceled|action .*has timed out)/;
const PASTED_STEP = /^Run (?!with |the |this |again|it |tests? )[a-z./][\w./@-]*(?: (?!.*[a-z]\.$)|$)/;
const ACTION = /^(?:[\w.-]+\/\S+@\S+|\.?\/\S*|docker:\/\/\S+)$/;

/** Azure Pipelines shares the runner, and its markers. */
export const githubActions: Dialect = {
  signature: STEP_HEADER,
  lastWords:
    /^(?:##\[error\]|Error: )(?:Process completed with|The (?:operation was cancel|runner has|job running|action ))/,
  open(steps) {
    let isPasted = true;
    /** The last line that would start a step, should the log turn out to be pasted. */
    let pasted: { command: string; index: number } | null = null;
    /** While the runner prints a step's script and inputs: what was running before. */
    let interrupted: { step: Step; isScript: boolean } | null = null;
    let isScript = false;
    /** The log does not say when a container action fails, so a job that ends with one may have. */
    let ranContainerLast = false;

    function beginStep(line: string, index: number): void {
      interrupted = line.startsWith('##[group]') ? { step: steps.current, isScript } : null;
      isPasted = isScript = ranContainerLast = false;
      steps.beginCommand(index, line.replace(STEP_HEADER, ''));
    }

    /** A script may open a group of its own called "Run tests", which holds output and starts no step. */
    function endHeader(_: string, index: number): void {
      const [outer, step] = [interrupted, steps.current];
      interrupted = null;
      if (!outer || step.failed) return;
      if (isScript || ACTION.test(step.command ?? '') || index === step.start || outer.step.command === null) {
        step.start = index + 1;
      } else {
        steps.ended.pop();
        ({ step: steps.current, isScript } = outer);
      }
    }

    function readError(line: string, index: number): void {
      if (RUNNER_STOPPED.test(line) && steps.current.command === null) {
        steps.failJob(index);
      } else if (STEP_FAILED.test(line)) {
        if (isPasted && pasted && pasted.index >= steps.current.start) steps.beginCommand(pasted.index, pasted.command);
        steps.end(index + 1, true);
      } else if (!isScript || RUNNER_ERROR.test(line) || RUNNER_STOPPED.test(line)) {
        // A script may annotate errors and still pass. When it fails, the runner says so.
        steps.current.failed = true;
        steps.endJob('failed');
      }
    }

    function beginCleanUp(line: string, index: number): void {
      if (line.startsWith('Cleaning') && !isPasted && !ranContainerLast) steps.ending ??= 'passed';
      isScript = false;
      steps.begin('after', index);
    }

    return {
      markers: {
        '##[group]Run ': beginStep,
        '##[section]Starting: ': beginStep,
        '##[endgroup]': endHeader,
        '##[error]': readError,
        'Error: Process completed with exit code': readError,
        'Post job cleanup': beginCleanUp,
        'Cleaning up orphan processes': beginCleanUp,
        '##[command]/usr/bin/docker run ': () => {
          ranContainerLast = true;
        },
        'shell: ': () => {
          isScript = interrupted !== null;
        },
        'Run ': (line, index) => {
          if (PASTED_STEP.test(line)) pasted = { command: line.slice('Run '.length), index };
        },
      },
    };
  },
};
