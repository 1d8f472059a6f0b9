// Usage: node test/recordings/score.js [BATCH] [--misses] [--logs FOLDER]
import { relative } from 'node:path';
import { parseArgs, stripVTControlCharacters } from 'node:util';
import { loadClassifier } from '../../dist/index.js';
import { judge, loadRecordings } from './recordings.js';

const MEASURES = ['family', 'named', 'line', 'transient'];

function transientF1(results) {
  const hits = results.filter(({ recording, verdict }) => recording.transient && verdict.transient).length;
  const misses = results.filter(({ right }) => !right.transient).length;
  return hits + misses === 0 ? null : Number(((2 * hits) / (2 * hits + misses)).toFixed(3));
}

function figures(results) {
  const share = (isRight) => Number((results.filter(isRight).length / results.length).toFixed(3));
  return {
    recordings: results.length,
    tools: new Set(results.map(({ recording }) => recording.tool)).size,
    ...Object.fromEntries(MEASURES.map((measure) => [measure, share(({ right }) => right[measure])])),
    transientF1: transientF1(results),
    all: share(({ right }) => MEASURES.every((measure) => right[measure])),
  };
}

function printMiss({ recording, verdict, right }) {
  const wrong = MEASURES.filter((measure) => !right[measure]);
  if (wrong.length === 0) return;
  const lasting = ({ transient }) => (transient ? 'transient' : 'lasting');
  const expectedLine = stripVTControlCharacters(recording.winningLines[0]).trim();
  console.log(`${relative('.', recording.path)}: wrong ${wrong.join(', ')}`);
  console.log(`  expected ${recording.families.join(' or ')}, ${lasting(recording)}: ${expectedLine}`);
  console.log(`  got ${verdict.family} (${verdict.category}), ${lasting(verdict)}: ${verdict.evidence?.text ?? ''}`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' }, logs: { type: 'string' } },
});
const [batch] = positionals;
const recordings = loadRecordings(values.logs).filter((recording) => !batch || String(recording.batch) === batch);
if (recordings.length === 0) {
  console.error(batch ? `Batch ${batch} has no recordings.` : 'There are no recordings.');
  process.exit(2);
}

const classifier = await loadClassifier();
const results = [];
for (const recording of recordings) {
  const verdict = await classifier.classify(recording.trace, { failureReason: 'script_failure' });
  results.push({ recording, verdict, right: judge(recording, verdict) });
}
await classifier.close();

if (values.misses) results.forEach(printMiss);
console.log(JSON.stringify(figures(results)));
