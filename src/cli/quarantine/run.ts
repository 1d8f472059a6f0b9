import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describeFileError } from '../../config/file-errors.js';
import { messageOf } from '../../model/errors.js';
import { whyLeftOut } from '../../quarantine/left-out.js';
import { OutputWatcher } from '../../quarantine/other-failures.js';
import { stepsOfCommand } from '../../quarantine/script-steps.js';
import { warn } from '../output/terminal.js';
import { type Ending, runCommand } from './command.js';
import type { FileOption } from './files.js';
import { findReports } from './find-reports.js';

interface RunOptions extends FileOption {
  junit: string[];
  excusedCode?: number;
  failureCode: number;
}

/** Some file systems round a file's time down by this much. */
const COARSEST_TIME_MS = 2000;

/** Loading takes longer than judging, so it is done while the tests run. A malformed file does not stop them. */
async function loadJudge(options: FileOption) {
  const [judge, { readEntries, readScript }] = await Promise.all([import('./excuse.js'), import('./files.js')]);
  try {
    return { ...judge, readScript, entries: readEntries(options), faults: [] };
  } catch (error) {
    return { ...judge, readScript, entries: [], faults: messageOf(error).split('\n') };
  }
}

function timesOf(globs: string[]): Map<string, number> {
  return new Map(findReports(globs).paths.map((file) => [file, statSync(file).mtimeMs]));
}

export async function run(command: string[], options: RunOptions): Promise<void> {
  const { junit, excusedCode = 0, failureCode } = options;
  const before = timesOf(junit);
  const watcher = new OutputWatcher(command);
  const scratch = mkdtempSync(path.join(tmpdir(), 'rca-bot-'));
  const started = statSync(scratch).mtimeMs;
  const judge = loadJudge(options);
  let ending: Ending;
  try {
    ending = await runCommand(command, watcher, scratch);
  } catch (error) {
    warn(`${command[0]} could not be started. ${describeFileError(error)}`);
    process.exitCode = error instanceof Error && 'code' in error && error.code === 'ENOENT' ? 127 : 126;
    return;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  const { excuse, refuse, readScript, entries, faults } = await judge;
  for (const fault of faults) warn(fault);
  if (ending.code === 0) return;

  // A real failure must not get the code that the job allows.
  process.exitCode = ending.code === excusedCode ? 1 : ending.code;
  const reasons = ending.signal
    ? [`the command got the signal ${ending.signal}`]
    : watcher.exitCode.whyNotTestsAlone(ending.code, failureCode);
  reasons.push(...watcher.reasons, ...whyLeftOut(stepsOfCommand(command, readScript), watcher.exitCode.failedAt));
  if (faults.length > 0) reasons.push('the quarantine file could not be read');
  if (reasons.length > 0) return void refuse(reasons);
  const stale = [...timesOf(junit)]
    .filter(([file, time]) => time === before.get(file) || time < started - COARSEST_TIME_MS)
    .map(([file]) => file);
  if (excuse({ globs: junit, folder: '.', stale }, entries)) process.exitCode = excusedCode;
}
