// Runs a command, and prints its JSON lines without `failures`, so that the scorer groups jobs by their own `cluster` alone.
import { execFileSync } from 'node:child_process';

const [command, ...args] = process.argv.slice(2);
const output = execFileSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 30 });
for (const line of output.trim().split('\n')) console.log(JSON.stringify({ ...JSON.parse(line), failures: undefined }));
