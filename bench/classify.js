// Usage: npm run bench:classify -- [--long] [--runs N] [FOLDER]     Times whole processes on the logs in FOLDER.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const CORPUS = here('../../shared/corpus/score.mjs');
const CLASSIFY = [here('../dist/cli/main.js'), 'classify', '--json'];
/** Trying every pattern in turn is so slow that it is timed on one log in this many. */
const SAMPLE_STEP = 60;

const { values, positionals } = parseArgs({
  options: { long: { type: 'boolean' }, runs: { type: 'string' } },
  allowPositionals: true,
});
const runs = Number(values.runs ?? (values.long ? 5 : 1));
const folder =
  positionals[0] ??
  (existsSync(CORPUS) && execFileSync(process.execPath, [CORPUS, '--dir'], { encoding: 'utf8' }).trim());
const logs = (folder ? readdirSync(folder, { recursive: true }) : [])
  .sort()
  .map((name) => path.join(folder, name))
  .filter((file) => statSync(file).isFile());
if (logs.length === 0 || !(runs >= 1)) {
  console.error('usage: npm run bench:classify -- [--long] [--runs N] FOLDER_OF_LOGS');
  process.exit(2);
}

const megabytes = (files) => files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;
const sample = logs.filter((_, index) => index % SAMPLE_STEP === 0);
const distanceFrom100KB = (file) => Math.abs(statSync(file).size - 100_000);
const small = logs.reduce((a, b) => (distanceFrom100KB(b) < distanceFrom100KB(a) ? b : a));

const cases = {
  classify: [CLASSIFY, logs],
  'plain read': [[here('plain-read.js')], logs],
  'pattern by pattern': [[here('pattern-by-pattern.js')], sample],
  'one thread': [[here('with-more-rules.js'), '1'], logs],
  'one thread, 10x the rules': [[here('with-more-rules.js'), '10'], logs],
  'classify, one log': [CLASSIFY, [small]],
  'node -e 0': [['-e', '0'], []],
};

// The cases take turns, so that a busy moment of the machine does not fall on one of them.
const timings = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
for (let run = 0; run < runs; run++) {
  for (const [name, [args, files]] of Object.entries(cases)) {
    const started = performance.now();
    execFileSync(process.execPath, [...args, ...files], { stdio: ['ignore', 'ignore', 'inherit'] });
    timings[name].push((performance.now() - started) / 1000);
  }
}

const seconds = (name) => timings[name].toSorted((a, b) => a - b)[Math.floor(runs / 2)];
const speed = (name) => megabytes(cases[name][1]) / seconds(name);
const round = (value) => Number(value.toPrecision(3));

console.log(
  `${logs.length} logs, median of ${runs}; Node ${process.version}, ${availableParallelism()} x ${cpus()[0]?.model}`,
);
console.table(
  Object.fromEntries(
    Object.entries(cases).map(([name, [, files]]) => [
      name,
      { MB: round(megabytes(files)), seconds: round(seconds(name)), 'MB/s': round(speed(name)) },
    ]),
  ),
);
console.table({
  'time against the plain read': { ratio: round(seconds('classify') / seconds('plain read')), target: 'at most 4' },
  'speed against pattern by pattern': {
    ratio: round(speed('classify') / speed('pattern by pattern')),
    target: 'at least 25',
  },
  'one log against node -e 0': {
    ratio: round(seconds('classify, one log') / seconds('node -e 0')),
    target: 'at most 10',
  },
  'time with 10x the rules': {
    ratio: round(seconds('one thread, 10x the rules') / seconds('one thread')),
    target: 'at most 2',
  },
});
