// Runs seed after seed until so many faults have struck on each database:
// .ci/with-postgres node test/faults/soak.js [--faults 100000] [--seed 100]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';

const { values } = parseArgs({
  options: { faults: { type: 'string', default: '100000' }, seed: { type: 'string', default: '100' } },
});
const folder = mkdtempSync(path.join(tmpdir(), 'rca-soak-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

const struck = {};
for (let seed = Number(values.seed); ; seed++) {
  const FAULT_TALLY = path.join(folder, String(seed));
  const env = {
    FAULT_SHIFTS: '7',
    FAULT_CRASHES: '3',
    FAULT_DENSITY: '3',
    ...process.env,
    FAULT_SEEDS: String(seed),
    FAULT_TALLY,
  };
  if (spawnSync('npx', ['vitest', 'run', 'test/faults/seeded'], { env, stdio: 'inherit' }).status !== 0)
    process.exit(1);
  for (const line of readFileSync(FAULT_TALLY, 'utf8').trim().split('\n')) {
    const [database, count] = line.split(' ');
    struck[database] = (struck[database] ?? 0) + Number(count);
  }
  console.log(`After seed ${seed}, with nothing lost or said twice:`, struck);
  if (Object.values(struck).every((count) => count >= Number(values.faults))) break;
}
