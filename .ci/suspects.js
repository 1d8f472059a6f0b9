// Scores `explain` on real failures and real changes, and fails if a figure is below its target.
// CULPRIT_CASES names the cases, once ../shared/culprits/layout.py has laid them out.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const AT_LEAST = { top1: 0.78, top3: 0.9, rightlyAccused: 0.5, accusationsRight: 0.93, blamelessSpared: 0.9 };
const MOST_CALLS = 150;

const fromRoot = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8' }).trim();
const scorer = fromRoot('../shared/culprits/score.mjs');
const cases = process.env.CULPRIT_CASES;

function report(holds, text) {
  console.log(`${holds ? 'ok  ' : 'FAIL'} ${text}`);
  if (!holds) process.exitCode = 1;
}

if (cases && existsSync(scorer)) {
  const logs = node(fromRoot('../shared/corpus/score.mjs'), '--dir');
  const output = node(scorer, cases, logs, '--', process.execPath, fromRoot('dist/cli/main.js'));
  const measured = JSON.parse(output.split('\n').at(-1));
  console.log(`suspects: ${measured.cases} cases`);
  for (const [name, target] of Object.entries(AT_LEAST))
    report(measured[name] >= target, `${name}: ${measured[name]}, at least ${target}`);
  report(measured.mostCalls <= MOST_CALLS, `calls: ${measured.mostCalls}, at most ${MOST_CALLS}`);
} else {
  console.log('suspects: skipped, because it needs ../shared/culprits, and CULPRIT_CASES to name its laid-out cases');
}
