// Prints how many seeded secrets leak, by kind and length: node test/logs/secrets/measure.js [SEED] [COUNT]
import { redact } from '../../../dist/logs/redact.js';
import { KINDS, leaks, seededSecrets } from './seeded.js';

const [seed = '1', count = '10000'] = process.argv.slice(2);
const leaked = (kind, length) =>
  seededSecrets(`${seed} ${kind} ${length}`, Number(count), [length], [kind]).filter(({ secret, line }) =>
    leaks(secret, redact(line)),
  ).length;
const row = (kind) => Object.fromEntries([12, 16, 20, 32].map((length) => [length, leaked(kind, length)]));
console.table(Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, row(kind)])));
