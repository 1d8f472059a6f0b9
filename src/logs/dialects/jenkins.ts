import { type Dialect, each } from './dialect.js';

const SHELL_STEPS = ['sh', 'bat', 'powershell', 'pwsh'].map((shell) => `[Pipeline] ${shell}`);
const FAILED = ['FAILURE', 'UNSTABLE', 'ABORTED'].map((result) => `Finished: ${result}`);

export const jenkins: Dialect = {
  signature: /^\[Pipeline\] /,
  lastWords: /^(?:Build timed out|Timeout has been exceeded|Agent went offline)/,
  open: (steps) => ({
    markers: {
      '$ ': (line, index) => steps.beginCommand(index, line.slice(2)),
      ...each(SHELL_STEPS, (_, index) => steps.beginCommand(index, null)),
      '[Pipeline] { (Declarative: Post Actions)': (_, index) => steps.begin('after', index),
      "Build step '": (line, index) => line.includes("' marked build as failure") && steps.end(index + 1, true),
      'ERROR: script returned exit code': (_, index) => steps.failJob(index),
      'Finished: SUCCESS': () => steps.endJob('passed'),
      ...each(FAILED, () => steps.endJob('failed')),
    },
  }),
};
