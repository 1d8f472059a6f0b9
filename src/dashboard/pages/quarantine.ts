import { quarantinedTests } from '../../history/quarantined-tests.js';
import { quarantinedSeenBy } from '../../history/queries/seen-by.js';
import { codeOwner } from '../../history/teams.js';
import { DAY } from '../../model/time.js';
import { mayOpen } from '../../model/viewer.js';
import { FAILS_EVERY_TIME, hasExpired } from '../../quarantine/entry.js';
import { type Page, webLink, withBothEnds } from '../page.js';
import { tableOf } from '../table.js';

export const quarantine: Page = async (request) => {
  const { projectIds, team } = request.selection.place;
  const now = request.now();
  const { viewer } = request;
  const tests = quarantinedSeenBy(viewer, await quarantinedTests(request.store.checkpoints)).filter(
    ({ project, owner }) =>
      (projectIds?.includes(project.id) ?? true) && (!team || [owner, codeOwner(owner)].includes(team)),
  );
  const { rows, table } = tableOf(
    request,
    tests,
    [
      { name: 'Test', sort: 'test', by: ({ test }) => test },
      { name: 'Owner', sort: 'owner', by: ({ owner }) => owner },
      { name: 'Days listed', sort: 'age', type: 'number', by: ({ since }) => now - since },
      { name: 'Expires', sort: 'expires', by: ({ expires }) => expires },
      { name: 'Lately' },
    ],
    'age',
  );
  return {
    heading: 'Quarantined tests',
    rows: rows.map((row) => ({
      ...row,
      test: withBothEnds(row.test),
      url: mayOpen(viewer, 'issues', row.issue) ? webLink(row.issue) : null,
      days: Math.floor((now - row.since) / DAY),
      expired: hasExpired(row, now),
      failing: row.failures >= FAILS_EVERY_TIME,
    })),
    table,
  };
};
