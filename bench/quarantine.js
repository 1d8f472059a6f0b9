// What `quarantine run` adds to a test command whose one failure it excuses: node bench/quarantine.js
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const ROUNDS = 5;
const cwd = mkdtempSync(path.join(tmpdir(), 'rca-quarantine-'));
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** In milliseconds. The CPU time is that of the command and of all that it starts. */
function measure(command, expectedCode) {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" > /dev/null 2>&1';
  const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', ...command], { cwd, encoding: 'utf8' });
  if (status !== expectedCode) throw new Error(`${command.join(' ')} exited with ${status}.`);
  const [clock, user, system] = stderr.split(' ').map((seconds) => 1000 * seconds.replace(',', '.'));
  return { clock, cpu: user + system };
}

for (const { size, seconds } of [
  { size: 1000, seconds: 0 },
  { size: 1000, seconds: 2 },
  { size: 20_000, seconds: 2 },
]) {
  const names = Array.from({ length: size - 1 }, (_, index) => `test_adds_${index}`);
  const cases = names.map((name) => `<testcase classname="tests.test_cart" name="${name}" time="0.1"/>`);
  const flake = '<testcase classname="mail" name="send"><failure message="TimeoutError: no reply"/></testcase>';
  writeFileSync(path.join(cwd, 'report'), `<testsuite>${flake}${cases.join('\n')}</testsuite>`);
  writeFileSync(path.join(cwd, 'output'), names.map((name) => `tests/test_cart.py::${name} PASSED\n`).join(''));
  const quarantine = [process.execPath, CLI, 'quarantine'];
  measure([...quarantine, 'add', '--junit', 'report', '--issue', 'https://gitlab.example.com/acme/app/-/issues/7'], 0);

  const tests = ['sh', '-c', `cat output; sleep ${seconds}; cp report junit.xml; exit 1`];
  const rounds = Array.from({ length: ROUNDS }, () => ({
    bare: measure(tests, 1),
    wrapped: measure([...quarantine, 'run', '--junit', 'junit.xml', '--', ...tests], 0),
    node: measure([process.execPath, '-e', ''], 0),
  }));
  const added = (unit) => Math.round(median(rounds.map(({ bare, wrapped }) => wrapped[unit] - bare[unit])));
  const ratio = (added('cpu') / median(rounds.map(({ node }) => node.cpu))).toFixed(1);
  console.log(
    `${size} tests in ${seconds} s: adds ${added('clock')} ms, and ${added('cpu')} ms of CPU, ${ratio} times Node's own start`,
  );
}
rmSync(cwd, { recursive: true });
