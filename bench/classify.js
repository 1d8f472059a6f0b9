// Usage: npm run bench:classify -- [--long] [--runs N] [FOLDER]     Times whole processes on the logs in FOLDER.
import { execFileSync, spawnSync } from 'node:child_process';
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
const runs = Number(values.runs ?? (values.long ? 5 : 3));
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
    const { status, output } = spawnSync(process.execPath, ['--require', here('report-cpu.cjs'), ...args, ...files], {
      stdio: ['ignore', 'ignore', 'inherit', 'pipe'],
    });
    if (status !== 0) throw new Error(`"${name}" ended with ${status}.`);
    timings[name].push({ wall: (performance.now() - started) / 1000, cpu: Number(output[3]) });
  }
}

const seconds = (name, clock) => timings[name].map((each) => each[clock]).sort((a, b) => a - b)[Math.floor(runs / 2)];
const speed = (name, clock) => megabytes(cases[name][1]) / seconds(name, clock);
const round = (value) => Number(value.toPrecision(3));
const onBothClocks = (figure) => ({ wall: round(figure('wall')), CPU: round(figure('cpu')) });
const ratio = (measure, name, other, target) => ({
  ...onBothClocks((clock) => measure(name, clock) / measure(other, clock)),
  'target, in wall time': target,
});

console.log(
  `${logs.length} logs, median seconds of ${runs}; Node ${process.version}, ${availableParallelism()} x ${cpus()[0]?.model}`,
);
console.table(
  Object.fromEntries(
    Object.entries(cases).map(([name, [, files]]) => [
      name,
      {
        MB: round(megabytes(files)),
        ...onBothClocks((clock) => seconds(name, clock)),
        'MB/s': round(speed(name, 'wall')),
      },
    ]),
  ),
);
console.table({
  'time against the plain read': ratio(seconds, 'classify', 'plain read', 'at most 3'),
  'speed against pattern by pattern': ratio(speed, 'classify', 'pattern by pattern', 'at least 25'),
  'one log against node -e 0': ratio(seconds, 'classify, one log', 'node -e 0', 'at most 10'),
  'time with 10x the rules': ratio(seconds, 'one thread, 10x the rules', 'one thread', 'at most 2'),
});
