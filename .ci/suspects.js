// Scores `explain` on both collections of real failures and real changes, and fails if a figure is below its floor.
// CULPRIT_CASES and EXECUTED_CASES name them, once ../shared/culprits/layout.py has laid them out.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const AT_LEAST = { top1: 0.8, top3: 0.94, rightlyAccused: 0.52, accusationsRight: 0.96, blamelessSpared: 0.95 };
const MOST_CALLS = 150;

const fromRoot = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8' }).trim();
const scorer = fromRoot('../shared/culprits/score.mjs');

function report(holds, text) {
  console.log(`${holds ? 'ok  ' : 'FAIL'} ${text}`);
  if (!holds) process.exitCode = 1;
}

function check(variable, findLogs) {
  const cases = process.env[variable];
  if (!cases || !existsSync(scorer)) {
    console.log(`suspects: skipped, because it needs ../shared/culprits, and ${variable} to name its laid-out cases`);
    return;
  }
  const output = node(scorer, cases, findLogs(), '--', process.execPath, fromRoot('dist/cli/main.js'));
  const measured = JSON.parse(output.split('\n').at(-1));
  console.log(`suspects: ${measured.cases} cases in ${variable}`);
  for (const [name, target] of Object.entries(AT_LEAST))
    report(measured[name] >= target, `${name}: ${measured[name]}, at least ${target}`);
  report(measured.mostCalls <= MOST_CALLS, `calls: ${measured.mostCalls}, at most ${MOST_CALLS}`);
}

function unpackExecutedLogs() {
  const folder = mkdtempSync(path.join(tmpdir(), 'executed-logs-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  execFileSync('tar', ['-xzf', fromRoot('../shared/culprits/executed-logs.tar.gz'), '-C', folder]);
  return folder;
}

check('CULPRIT_CASES', () => node(fromRoot('../shared/corpus/score.mjs'), '--dir'));
check('EXECUTED_CASES', unpackExecutedLogs);
