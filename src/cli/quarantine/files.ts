import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { describeFileError } from '../../config/file-errors.js';
import { readText } from '../../config/yaml-file.js';
import type { ReadOptions } from '../../gitlab/test-reports/test-case.js';
import { redact } from '../../logs/redact.js';
import { UsageError } from '../../model/errors.js';
import { QUARANTINE_FILE, type QuarantineEntry } from '../../quarantine/entry.js';
import { parseQuarantine } from '../../quarantine/file.js';
import { type Report, readReport } from '../../quarantine/report.js';

export interface FileOption {
  file?: string;
}

export const readOptions = (): ReadOptions => ({ redact, projectPath: process.env.CI_PROJECT_PATH });

export const readQuarantineText = (file: string): string => readText(file, 'the quarantine file');

/** The nearest one, from the current folder up to the checkout's root, which is where the bot keeps it. */
export function nearestQuarantineFile(): string {
  const folders = ['.'];
  for (let folder = '.'; !existsSync(path.join(folder, '.git')); folders.push(folder)) {
    if (path.resolve(folder) === path.resolve(folder, '..')) return QUARANTINE_FILE;
    folder = path.join(folder, '..');
  }
  const files = folders.map((folder) => path.join(folder, QUARANTINE_FILE));
  return files.find((file) => existsSync(file)) ?? files.at(-1) ?? QUARANTINE_FILE;
}

/** A checkout without the file has no entries. A file that was asked for by name must be there. */
export function readEntries(options: FileOption): QuarantineEntry[] {
  const { file = nearestQuarantineFile() } = options;
  if (options.file === undefined && !existsSync(file)) return [];
  return parseQuarantine(readQuarantineText(file), file);
}

/** A step may start a program of any size. */
const LARGEST_SCRIPT = 1_000_000;

/** Nothing if it cannot be read. */
export function readScript(file: string): string {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= LARGEST_SCRIPT ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : '';
  } catch {
    return '';
  }
}

export function readReports(paths: string[], cwd = '.'): Report[] {
  return paths.map((each) => {
    let bytes: Buffer;
    try {
      bytes = readFileSync(path.resolve(cwd, each));
    } catch (error) {
      throw new UsageError(`${each}: cannot read the report. ${describeFileError(error)}`);
    }
    return readReport(each, bytes, readOptions());
  });
}
