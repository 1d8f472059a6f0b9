import { hasExpired } from '../../quarantine/entry.js';
import { table } from '../output/table.js';
import { jsonLine, print } from '../output/terminal.js';
import { type FileOption, readEntries } from './files.js';

export function list(options: FileOption & { json?: boolean }): void {
  const entries = readEntries(options).map((entry) => ({ ...entry, expired: hasExpired(entry, Date.now()) }));
  if (options.json) {
    for (const entry of entries) print(jsonLine(entry));
    return;
  }
  const rows = entries.map(({ test, owner, expires, expired, issue, error }) => {
    return [test, owner, expired ? `${expires} (expired)` : expires, issue, error];
  });
  print(rows.length > 0 ? table([['Test', 'Owner', 'Expires', 'Issue', 'Error'], ...rows]) : 'No test is quarantined.');
}
