import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { whyLeftOut } from '../../quarantine/left-out.js';
import { stepsOfShell } from '../../quarantine/script-steps.js';
import { warn } from '../output/terminal.js';
import { excuse, refuse } from './excuse.js';
import { type FileOption, readEntries, readScript } from './files.js';
import { findReports } from './find-reports.js';

// templates/quarantine.yml leaves a folder for each parallel job, named by its number. `result` holds "passed" or
// "tests-failed" and the number of jobs, and is written last. `fresh/` and `stale/` hold the reports.

function resultIn(record: string): { result: string; jobs: number } | null {
  const file = path.join(record, 'result');
  const [, result, jobs] =
    (existsSync(file) && /^(passed|tests-failed) (\d+)$/m.exec(readFileSync(file, 'utf8'))) || [];
  return result ? { result, jobs: Number(jobs) } : null;
}

interface JudgeOptions extends FileOption {
  junit: string[];
  script?: string;
}

function isSound(record: string, options: JudgeOptions): boolean {
  const result = resultIn(record)?.result;
  if (!result) return refuse([`${record} holds no result. The job crashed, was killed or lost its artifacts`]);
  warn(`${record}: the tests ${result === 'passed' ? 'passed' : 'failed'}.`);
  if (result === 'passed') return true;
  const { junit: globs, script = '' } = options;
  const leftOut = whyLeftOut(stepsOfShell(readScript(script), true, readScript));
  if (leftOut.length > 0) return refuse(leftOut);
  const stale = findReports(globs, path.join(record, 'stale')).paths;
  return excuse({ globs, folder: path.join(record, 'fresh'), stale }, readEntries(options));
}

export function judge(folder: string, options: JudgeOptions): void {
  const jobs = resultIn(path.join(folder, '1'))?.jobs || 1;
  const records = Array.from({ length: jobs }, (_, index) => path.join(folder, String(index + 1)));
  const sound = records.map((record) => isSound(record, options));
  if (sound.includes(false)) process.exitCode = 1;
}
