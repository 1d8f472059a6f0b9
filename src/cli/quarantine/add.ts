import { isUtf8 } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { UsageError } from '../../model/errors.js';
import { defaultExpiry, entrySchema, hasExpired, testsNamed } from '../../quarantine/entry.js';
import { addEntry, isSameEntry, parseQuarantine } from '../../quarantine/file.js';
import { problemsOf } from '../../quarantine/judge.js';
import { entryFor, type Terms } from '../../quarantine/new-entry.js';
import type { ReportedFailure } from '../../quarantine/report.js';
import { print, printable } from '../output/terminal.js';
import { type FileOption, nearestQuarantineFile, readQuarantineText, readReports } from './files.js';
import { findReports } from './find-reports.js';

interface AddOptions extends FileOption {
  junit: string[];
  issue: string;
  test?: string[];
  owner?: string;
  expires?: string;
}

function currentUser(): string {
  if (process.env.GITLAB_USER_LOGIN) return `@${process.env.GITLAB_USER_LOGIN}`;
  const email = spawnSync('git', ['config', 'user.email'], { encoding: 'utf8' }).stdout?.trim();
  try {
    return email || userInfo().username;
  } catch {
    throw new UsageError('I cannot tell who you are. Name an owner with --owner.');
  }
}

function termsOf({ issue, owner = currentUser(), expires = defaultExpiry(Date.now()) }: AddOptions): Terms {
  const terms = entrySchema.pick({ issue: true, owner: true, expires: true }).safeParse({ issue, owner, expires });
  if (!terms.success)
    throw new UsageError(terms.error.issues.map(({ path, message }) => `--${path.join()}: ${message}.`).join('\n'));
  if (hasExpired(terms.data, Date.now())) throw new UsageError(`--expires: ${expires} has passed.`);
  return terms.data;
}

/** By its whole id, or by an end of it that only one failing test has. */
function failuresNamed(name: string, failures: ReportedFailure[]): ReportedFailure[] {
  const named = testsNamed(
    name,
    failures.map(({ test }) => test),
  );
  const found = failures.filter(({ test }) => named.includes(test));
  const idsOf = (some: ReportedFailure[]) => [...new Set(some.map(({ test }) => `\n  ${printable(test)}`))];
  if (idsOf(found).length === 1) return found;
  const problem = found.length > 0 ? 'fits several tests' : 'did not fail in this report. These did';
  throw new UsageError(`--test: ${name} ${problem}:${idsOf(found.length > 0 ? found : failures).join('')}`);
}

/** With its byte order mark and its line ends, which an edit keeps. */
function textToEdit(file: string): string {
  if (!existsSync(file)) return '';
  const [decoded, bytes] = [readQuarantineText(file), readFileSync(file)];
  return isUtf8(bytes) && !/\r(?!\n)/.test(bytes.toString()) ? bytes.toString() : decoded;
}

/** Writes nothing unless every test can be listed. */
export function add(options: AddOptions): void {
  const { file = nearestQuarantineFile() } = options;
  const terms = termsOf(options);
  const { paths, unmatched } = findReports(options.junit);
  if (unmatched.length > 0) throw new UsageError(`--junit: no file matches ${unmatched.join(', ')}.`);
  const reports = readReports(paths);
  const [problem] = problemsOf(reports);
  if (problem) throw new UsageError(`${printable(problem)}.`);
  const failures = reports.flatMap((report) => report.failures);
  if (failures.length === 0) throw new UsageError('No test failed in this report. Give one in which the test flaked.');

  let text = textToEdit(file);
  const before = parseQuarantine(text, file);
  const done = new Set<string>();
  for (const failure of options.test?.flatMap((name) => failuresNamed(name, failures)) ?? failures) {
    const entry = entryFor(failure, reports, terms);
    const listed = before.find((each) => isSameEntry(each, entry));
    text = addEntry(text, { ...entry, owner: options.owner?.trim() ?? listed?.owner ?? entry.owner }, file);
    done.add(`${listed ? 'Renewed' : 'Listed'} ${entry.test} until ${entry.expires}, for: ${entry.error}`);
  }
  writeFileSync(file, text);
  for (const line of done) print(printable(line));
  print(`Commit ${file}.`);
}
