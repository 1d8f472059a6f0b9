import { describe, expect, it } from 'vitest';
import { redact } from '../../src/logs/redact.js';
import { judgeReports } from '../../src/quarantine/judge.js';
import { entryFor } from '../../src/quarantine/new-entry.js';
import { OutputWatcher } from '../../src/quarantine/other-failures.js';
import { readReport } from '../../src/quarantine/report.js';
import { loadReports } from '../recordings/recordings.js';
import { ENTRY } from '../support/junit.js';

const NO_ERROR_IN_REPORT = ['prove'];
/** Its last example calls `exit 1`, and both the report and the output say that it passed. */
const KNOWN_MISS = { rspec: ['crash'] };
const TERMS = { issue: ENTRY.issue, owner: ENTRY.owner, expires: ENTRY.expires };

const reportsOf = ({ junit }) => (junit ? [readReport('junit.xml', junit, { redact, projectPath: 'acme/app' })] : []);

function isExcused(run, entries): boolean {
  const watcher = new OutputWatcher([]);
  watcher.stream()(`${run.trace}\n`);
  return watcher.reasons.length === 0 && judgeReports(reportsOf(run), entries, 0).excused.length > 0;
}

describe("a list made from a real run's report", () => {
  it.each(loadReports().filter(({ runner }) => !NO_ERROR_IN_REPORT.includes(runner)))(
    'excuses $runner when it fails in the same way, and not beside another error, value, failure or crash',
    ({ runner, runs: { base, ...later } }) => {
      const reports = reportsOf(base);
      const entries = reports.flatMap(({ failures }) => failures).map((failure) => entryFor(failure, reports, TERMS));
      const excused = Object.keys(later).filter((name) => isExcused(later[name], entries));

      expect(excused).toEqual(['again', ...(KNOWN_MISS[runner] ?? [])]);
    },
  );
});
