import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describeFileError } from '../../config/file-errors.js';
import { messageOf } from '../../model/errors.js';
import type { QuarantineEntry } from '../../quarantine/entry.js';
import { OutputWatcher } from '../../quarantine/other-failures.js';
import { warn } from '../output/terminal.js';
import { type Ending, runCommand } from './command.js';
import { excuse, refuse } from './excuse.js';
import { type FileOption, findReports, readEntries } from './files.js';

interface RunOptions extends FileOption {
  junit: string[];
  excusedCode?: number;
  failureCode: number;
}

/** Some file systems round a file's time down by this much. */
const COARSEST_TIME_MS = 2000;

/** A malformed file is reported, and the tests run all the same. */
function entriesOrNull(options: FileOption): QuarantineEntry[] | null {
  try {
    return readEntries(options);
  } catch (error) {
    for (const line of messageOf(error).split('\n')) warn(line);
    return null;
  }
}

function timesOf(globs: string[]): Map<string, number> {
  return new Map(findReports(globs).paths.map((file) => [file, statSync(file).mtimeMs]));
}

function whyNotTestsAlone({ code, signal }: Ending, failureCode: number): string[] {
  if (signal) return [`the command got the signal ${signal}`];
  if (code === failureCode) return [];
  const hint = code < 126 ? `. If that is how it says that tests failed, add --failure-code ${code}` : '';
  return [`the command exited with ${code}, not ${failureCode}, so it may have crashed${hint}`];
}

export async function run(command: string[], options: RunOptions): Promise<void> {
  const { junit, excusedCode = 0, failureCode } = options;
  const entries = entriesOrNull(options);
  const before = timesOf(junit);
  const watcher = new OutputWatcher(command);
  const scratch = mkdtempSync(path.join(tmpdir(), 'rca-bot-'));
  const started = statSync(scratch).mtimeMs;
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
  if (ending.code === 0) return;

  // A real failure must not get the code that the job allows.
  process.exitCode = ending.code === excusedCode ? 1 : ending.code;
  const reasons = [...whyNotTestsAlone(ending, failureCode), ...watcher.reasons];
  if (!entries) reasons.push('the quarantine file could not be read');
  if (!entries || reasons.length > 0) return void refuse(reasons);
  const stale = [...timesOf(junit)]
    .filter(([file, time]) => time === before.get(file) || time < started - COARSEST_TIME_MS)
    .map(([file]) => file);
  if (excuse({ globs: junit, folder: '.', stale }, entries)) process.exitCode = excusedCode;
}
