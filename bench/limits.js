// Large and malformed inputs, each in a process of its own under a cap on memory and time: node bench/limits.js
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { gzipSync } from 'node:zlib';
import { loadConfig } from '../dist/config/load-config.js';
import { parseApart } from '../dist/gitlab/test-reports/parse-apart.js';

const repeated = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const testCase = (index) =>
  `<testcase classname="app.CartTest" name="adds ${index}" time="0.1">${index % 100 ? '' : `<failure>${'at app.Cart.add(Cart.java:1)\n'.repeat(40)}</failure>`}</testcase>`;
const suite = (count) => `<testsuite>${repeated(count, testCase)}</testsuite>`;

const CASES = {
  'JUnit, 30,000 cases': () => gzipSync(suite(30_000)),
  'JUnit, 300,000 cases': () => gzipSync(suite(300_000)),
  'JUnit, nested 5 million deep': () => gzipSync('<a>'.repeat(5e6)),
  'JUnit, 200 MB unpacked': () => gzipSync(Buffer.alloc(200 * 2 ** 20, ' ')),
  'configuration, 0.2 MB': () =>
    `rules:\n  override:\n${repeated(6000, (index) => `    c${index}: {transient: true}`)}`,
  'configuration, 2 MB': () =>
    `rules:\n  override:\n${repeated(60_000, (index) => `    c${index}: {transient: true}`)}`,
  'configuration, 20 MB': () => repeated(2e6, (index) => `k${index}: 1`),
};

async function read(name, file) {
  if (name.startsWith('configuration'))
    return `${Object.keys(loadConfig({ RCA_CONFIG: file }).config.rules.override).length} entries`;
  const { suites, problems } = await parseApart({ format: 'junit', bytes: readFileSync(file), secrets: [] });
  return problems[0] ?? `${suites[0].results.passed.size} passed`;
}

const [name, file] = process.argv.slice(2);
if (name) {
  const delay = monitorEventLoopDelay();
  const before = process.cpuUsage();
  delay.enable();
  const outcome = await read(name, file).catch((error) => error.message.replace(file, ''));
  await new Promise((resolve) => setTimeout(resolve, 20));
  const { user, system } = process.cpuUsage(before);
  const blocked = name.startsWith('JUnit') ? `, main thread held for at most ${Math.round(delay.max / 1e6)} ms` : '';
  console.log(
    `${name}: ${Math.round((user + system) / 1000)} ms of CPU, ${Math.round(process.resourceUsage().maxRSS / 1024)} MB${blocked} (${outcome})`,
  );
} else {
  const folder = mkdtempSync(path.join(tmpdir(), 'rca-limits-'));
  for (const [each, make] of Object.entries(CASES)) {
    writeFileSync(path.join(folder, 'input'), make());
    const args = ['--max-old-space-size=768', process.argv[1], each, path.join(folder, 'input')];
    if (spawnSync(process.execPath, args, { stdio: 'inherit', timeout: 150_000 }).status === 0) continue;
    console.log(`${each}: over the cap`);
    process.exitCode = 1;
  }
  rmSync(folder, { recursive: true });
}
