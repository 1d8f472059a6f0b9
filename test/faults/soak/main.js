// Plays seed after seed until so many faults have struck. docs/figures.md has the method.
// node test/faults/soak/main.js [--faults 100000] [--seed 1] [--database sqlite|postgres] [--short] [--trace FILE]
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { takeTimeOver } from './virtual-time.js';

const { values } = parseArgs({
  options: {
    faults: { type: 'string', default: '100000' },
    seed: { type: 'string', default: '1' },
    database: { type: 'string', default: 'sqlite' },
    short: { type: 'boolean' },
    trace: { type: 'string' },
  },
});
const postgres = values.database === 'postgres' ? process.env.TEST_DATABASE_URL : null;
if (!postgres && values.database !== 'sqlite') {
  console.error('--database is sqlite, or postgres under .ci/with-postgres.');
  process.exit(2);
}

// An episode that waits for something that never comes would otherwise end the process as a success.
process.exitCode = 1;
takeTimeOver();
if (postgres) (await import('./postgres.js')).takePostgresOver();
const { episode } = await import('./episode.js');

const tally = {};
const total = { faults: 0, episodes: 0, owed: 0, chat: 0, repeats: 0 };
for (let seed = Number(values.seed); total.faults < Number(values.faults); seed++) {
  if (values.trace) writeFileSync(values.trace, '');
  const { wrong, owed, chat } = await episode(seed, { postgres, tally, short: values.short, traceFile: values.trace });
  if (wrong.length > 0) {
    console.log(`Seed ${seed} went wrong. --seed ${seed} --trace FILE writes down how.\n${wrong.join('\n')}`);
    process.exit(1);
  }
  const faults = Object.values(tally).reduce((sum, count) => sum + count);
  Object.assign(total, { faults, episodes: total.episodes + 1, owed: total.owed + owed });
  total.chat += chat.messages;
  total.repeats += chat.repeats;
  console.error(`Seed ${seed}: ${faults} faults so far.`);
}

for (const [kind, count] of Object.entries(tally).sort(([, a], [, b]) => b - a))
  console.log(`${String(count).padStart(7)}  ${kind}`);
const { user, system } = process.cpuUsage();
console.log(
  `${total.faults} faults struck on ${values.database} in ${total.episodes} episodes.`,
  `All ${total.owed} things owed were done once, ${total.chat} chat messages among them.`,
  `Chat got ${total.repeats} further copies, each after one that arrived without the bot hearing so.`,
  `It took ${Math.round(process.uptime())} s, and ${Math.round((user + system) / 1e6)} s of this process's CPU.`,
);
process.exit(0);
