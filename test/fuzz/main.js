// Fuzzes the parsers of the build: node test/fuzz/main.js [--seconds 60] [--seed 1] [--only NAME]
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { Analyzer } from '../../dist/logs/analyzer.js';
import { targets } from './targets.js';

/** In CPU time, which a busy machine does not stretch. The inputs are small enough for a hundredth of it. */
const SLOW_MS = 5000;

const options = {
  seconds: { type: 'string', default: '60' },
  seed: { type: 'string', default: '1' },
  only: { type: 'string', default: '' },
};
const { seconds, seed, only } = parseArgs({ options }).values;
const analyzer = await Analyzer.create();
const chosen = Object.entries(targets(analyzer)).filter(([name]) => name.includes(only));
if (chosen.length === 0 || !(seconds > 0)) throw new Error('Expected --seconds above 0, and --only to name a target.');

for (const [name, property] of chosen) {
  let before;
  let slowest = 0;
  property.beforeEach(() => {
    before = process.cpuUsage();
  });
  property.afterEach(() => {
    slowest = Math.max(slowest, process.cpuUsage(before).user / 1000);
  });
  const result = await fc.check(property, {
    seed: Number(seed),
    numRuns: Number.MAX_SAFE_INTEGER,
    interruptAfterTimeLimit: (1000 * seconds) / chosen.length,
  });
  console.log(`${name}: ${result.numRuns} inputs, the slowest in ${Math.round(slowest)} ms`);
  if (result.failed) console.log(fc.defaultReportMessage(result).slice(0, 2000), result.errorInstance);
  if (result.failed || slowest > SLOW_MS) process.exitCode = 1;
}
await analyzer.close();
