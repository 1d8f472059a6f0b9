import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseRecording } from './format.js';

export const LOGS = fileURLToPath(new URL('logs', import.meta.url));
export const REPORTS = fileURLToPath(new URL('reports', import.meta.url));

const green = (text) => `\x1b[32;1m${text}\x1b[0;m`;

function section(name, title, lines) {
  return [
    `section_start:1700000000:${name}\r\x1b[0K\x1b[0K\x1b[36;1m${title}\x1b[0;m`,
    ...lines,
    `section_end:1700000001:${name}\r\x1b[0K`,
  ];
}

/** The runner colours the commands that it echoes, which tells them from a tool's own `$ ` lines. */
function colourCommands(lines, script) {
  let next = 0;
  return lines.map((line) => {
    if (line !== `$ ${script[next]}`) return line;
    next += 1;
    return green(line);
  });
}

function asTrace(output, exitCode) {
  return [
    '\x1b[0KRunning with gitlab-runner 17.5.0 (66a2a2b1)\x1b[0;m',
    ...section('prepare_executor', 'Preparing the "docker" executor', [
      '\x1b[0KUsing Docker executor with image registry.example.com/acme/ci:latest ...\x1b[0;m',
    ]),
    ...section('get_sources', 'Getting source from Git repository', [
      green('Fetching changes with git depth set to 20...'),
      green('Checking out 4f2a9c1e as detached HEAD (ref is main)...'),
    ]),
    ...section('step_script', 'Executing "step_script" stage of the job script', output),
    ...section('cleanup_file_variables', 'Cleaning up project directory and file based variables', []),
    `\x1b[31;1mERROR: Job failed: exit code ${exitCode}`,
    '\x1b[0;m',
  ].join('\n');
}

function loadRecording(path) {
  const { lines, winning, ...header } = parseRecording(readFileSync(path, 'utf8'));
  if (winning.length === 0) throw new Error(`${path} has no winning line.`);
  const output = colourCommands(lines, header.script);
  return {
    name: basename(path, '.log'),
    path,
    ...header,
    trace: asTrace(output, header.exitCode),
    winningLines: winning.map((index) => output[index]),
  };
}

/** Every recording in the folder, each with its output wrapped as a GitLab job's `trace`. */
export function loadRecordings(folder = LOGS) {
  return readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.log'))
    .sort()
    .map((file) => loadRecording(`${folder}/${file}`));
}

/** Which parts of a verdict are right. A repeat of a winning line is as good as the marked one. */
export function judge(recording, verdict) {
  const family = recording.families.includes(verdict.family);
  const quoted = verdict.evidence && recording.trace.split('\n')[verdict.evidence.line - 1];
  return {
    family,
    named: family && verdict.category !== 'unknown',
    line: recording.winningLines.includes(quoted),
    transient: verdict.transient === recording.transient,
  };
}

function loadRun(path) {
  const { lines, script, exitCode } = parseRecording(readFileSync(`${path}.log`, 'utf8'));
  const junit = existsSync(`${path}.xml`) ? readFileSync(`${path}.xml`) : null;
  return { trace: asTrace(colourCommands(lines, script), exitCode), junit };
}

/** For each test runner, its runs by name: the job's `trace`, and its `junit` files unless it wrote none. */
export function loadReports() {
  return readdirSync(REPORTS).map((runner) => {
    const names = readdirSync(`${REPORTS}/${runner}`).flatMap((file) => file.match(/.*(?=\.log$)/) ?? []);
    return { runner, runs: Object.fromEntries(names.map((name) => [name, loadRun(`${REPORTS}/${runner}/${name}`)])) };
  });
}
