// The floor for any classifier: read each file, strip its colours, split it into lines.
import { readFileSync } from 'node:fs';

let lines = 0;
for (const file of process.argv.slice(2)) {
  lines += readFileSync(file, 'utf8')
    .replace(/\x1b\[[0-9;?]*[A-Za-z]/g, '')
    .split('\n').length;
}
console.log(lines);
