import { setFlagsFromString } from 'node:v8';

const MIN_LOGS = 20;
/** The engine of Node 20. Later ones have a cheaper compiler in between, and other flags. */
const TUNED_ENGINE = '11.';
const FLAGS = [
  '--interrupt-budget=700000',
  '--max-inlined-bytecode-size=120',
  '--max-inlined-bytecode-size-cumulative=150',
  '--no-regexp-tier-up',
  // Strings come in more than four shapes: sliced or not, of one byte or two.
  '--max-valid-polymorphic-map-count=12',
];

/**
 * Ranking is much code that runs a little for each log, and in a batch that is over in seconds, optimising it in every
 * thread costs more than it saves. The flags hold for the whole process, so only a command may set them.
 * A thread that is starting meanwhile can crash, and one that starts later cannot use Node's compiled code.
 */
export function tuneForBatchOf(logs: number): void {
  if (logs < MIN_LOGS || !process.versions.v8.startsWith(TUNED_ENGINE)) return;
  setFlagsFromString(FLAGS.join(' '));
}
