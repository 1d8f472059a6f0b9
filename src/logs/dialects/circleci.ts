import type { Dialect } from './dialect.js';

/** Its logs come a step at a time, with nothing to know them by before their last line. */
export const circleCi: Dialect = {
  lastWords: /^(?:Exited with code|Too long with no output)/,
  open: (steps) => ({
    markers: {
      'Exited with code ': (_, index) => steps.end(index + 1, true),
      'Too long with no output': (_, index) => steps.failJob(index),
    },
  }),
};
