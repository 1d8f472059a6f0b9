// Usage: npm run bench -- [--long] [--runs N] [FOLDER_OF_LOGS]     Runs every benchmark, and fails if one does.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const given = process.argv.slice(2);
const size = given.filter((argument) => argument === '--long');

for (const [script, args] of Object.entries({ 'classify.js': given, 'history/main.js': size, 'load/main.js': size })) {
  const file = fileURLToPath(new URL(script, import.meta.url));
  if (spawnSync(process.execPath, [file, ...args], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
