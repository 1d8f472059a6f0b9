import { readFlakyTest, readTestRuns } from '../../breaks/gather/test-runs.js';
import { passOverRefusal, unlessDenied } from '../../gitlab/errors.js';
import { Readers } from '../../gitlab/readers.js';
import { type QuarantinedTest, quarantinedTests, saveQuarantinedTests } from '../../history/quarantined-tests.js';
import { FLAKY_FOR, type TestRun } from '../../history/records/flakiness.js';
import { readConversation } from '../../incidents/conversation.js';
import { mentions, url } from '../../markdown/escape.js';
import { withMarker } from '../../markdown/marker.js';
import { groupedBy } from '../../model/grouped.js';
import type { Redacted } from '../../model/redacted.js';
import type { Outcome } from '../../model/task.js';
import { earliest, type Instant } from '../../model/time.js';
import { FAILS_EVERY_TIME, hasExpired, idsOf, QUARANTINE_FILE, type QuarantineEntry } from '../../quarantine/entry.js';
import { removeEntry } from '../../quarantine/file.js';
import type { Context } from '../context.js';
import { issueAt, mayNameIssue } from './issue-of-entry.js';
import { branchFor, idOfTests, type ListFile, proposeEdit, readListFile, requestsFrom } from './list-file.js';
import { nearsExpiryAt, standingOf } from './standing.js';
import type { Figures, NoticeView } from './view.js';

/** A test that is in so many versions of the file is at least as old as the last of them. */
const MOST_VERSIONS = 30;

interface Reviewed {
  file: ListFile;
  entries: QuarantineEntry[];
  test: QuarantinedTest;
  figures: Figures;
}

/** Copies a project's quarantine for the reports, releases the tests that have recovered, and warns of the others. */
export async function reviewQuarantine(context: Context, projectId: number): Promise<Outcome> {
  const { scope, store, config, gitlab, now } = context;
  const project = await scope.find(projectId, config.history);
  const file = project && (await readListFile(context, project));
  // A malformed file excuses nothing, and `doctor` gives its line.
  if (!file || file.entries.length === 0)
    return saveQuarantinedTests(store.checkpoints, projectId, []).then(() => ({}));

  const byTest = groupedBy(file.entries, (entry) => idOfTests([entry]));
  const before = (await quarantinedTests(store.checkpoints)).filter((test) => test.project.id === projectId);
  const listedAt = await whenListed(
    context,
    file,
    [...byTest.keys()].filter((id) => !before.some((test) => test.id === id)),
  );
  const reviewed: Reviewed[] = [];
  for (const [id, entries] of byTest) {
    const { since = listedAt.get(id) ?? now(), settled = [] } = before.find((test) => test.id === id) ?? {};
    const entry = entries.reduce((first, each) => (each.expires < first.expires ? each : first));
    const runs = await runsOf(context, projectId, entry, since - FLAKY_FOR);
    const { needed, ...figures } = standingOf(runs, entries, file.ref, since);
    const test = {
      ...{ id, since, settled, needed, expires: entry.expires, passes: figures.passes, failures: figures.failures },
      project: { id: projectId, path: file.project.path },
      test: gitlab.redact(entry.test),
      owner: gitlab.redact(entry.owner),
      issue: gitlab.redact(entry.issue),
    };
    reviewed.push({ file, entries, test, figures });
  }
  const tests = reviewed.map(({ test }) => test);
  try {
    for (const each of reviewed) await actOn(context, each);
  } finally {
    await saveQuarantinedTests(store.checkpoints, projectId, tests);
  }
  return { lookAgainAt: earliest(...tests.map(nearsExpiryAt).filter((at) => at > now())) };
}

async function runsOf(context: Context, projectId: number, entry: QuarantineEntry, since: Instant): Promise<TestRun[]> {
  for (const id of idsOf(entry)) {
    const runs = await readTestRuns(context, { projectId, testId: id as Redacted }, since);
    if (runs.length > 0) return runs;
  }
  return [];
}

/** By the file's history, for these tests. One is left out if GitLab does not say. */
async function whenListed(context: Context, { project, ref }: ListFile, ids: string[]): Promise<Map<string, Instant>> {
  const found = new Map<string, Instant>();
  if (ids.length === 0) return found;
  const commits = await unlessDenied(context.gitlab.repository.commitsOfFile(project.id, QUARANTINE_FILE, ref));
  let listed = ids;
  for (const { sha, committedAt } of commits?.slice(0, MOST_VERSIONS) ?? []) {
    const version = await readListFile(context, project, sha);
    if (!version || committedAt === null) continue;
    listed = listed.filter((id) => version.entries.some((entry) => idOfTests([entry]) === id));
    if (listed.length === 0) break;
    for (const id of listed) found.set(id, Math.min(committedAt, context.now()));
  }
  return found;
}

async function actOn(context: Context, reviewed: Reviewed): Promise<void> {
  const { test } = reviewed;
  const tell = async (about: NoticeView['about']): Promise<void> => {
    const notice = `${about} ${test.expires}`;
    if (test.settled.includes(notice)) return;
    await tellIssue(context, reviewed, about);
    test.settled.push(notice);
  };

  if (test.needed !== null && test.passes >= test.needed && !test.settled.includes('release')) {
    const outcome = context.config.quiet ? 'left_to_people' : await release(context, reviewed);
    if (outcome === 'left_to_people') await tell('releasable');
    if (outcome !== 'file_changed') test.settled.push('release');
  }
  if (context.now() >= nearsExpiryAt(test)) await tell('expiring');
  if (test.failures >= FAILS_EVERY_TIME) await tell('failing');
}

/** A merge request that somebody closed is their answer. */
async function release(
  context: Context,
  { file, entries, test, figures }: Reviewed,
): Promise<'proposed' | 'left_to_people' | 'file_changed'> {
  const { project } = file;
  const branch = branchFor(context, entries, 'release');
  const earlier = await unlessDenied(requestsFrom(context, project, branch));
  if (!earlier) return 'left_to_people';
  if (earlier.some(({ mergedAt }) => mergedAt === null || mergedAt > test.since)) return 'proposed';
  const readers = Readers.ofMergeRequest(context, project);
  const { outcome } = await proposeEdit(context, file, {
    branch,
    edit: (text) => entries.reduce((edited, entry) => removeEntry(edited, entry), text),
    view: {
      entries: [{ test: test.test, error: '', owner: test.owner, expires: test.expires }],
      issueUrl: (await mayNameIssue(context, [readers], test.issue)) ? url(test.issue) : null,
      release: { figures: (await readers.mayRead(project, 'logs')) ? figures : null },
    },
  });
  if (outcome === 'wrong_diff') return 'file_changed';
  return outcome === 'opened' || outcome === 'exists' ? 'proposed' : 'left_to_people';
}

/** Once for each term of the entry. An entry that names no issue of this GitLab falls back on the test's known one. */
async function tellIssue(
  context: Context,
  { file, test, figures }: Reviewed,
  about: NoticeView['about'],
): Promise<void> {
  const { gitlab, config, templates, writer, now } = context;
  const { project } = file;
  const known = async (): Promise<string> =>
    (await readFlakyTest(context, { projectId: project.id, testId: test.test as Redacted }))?.issues[0]?.issueUrl ?? '';
  const found = (await issueAt(context, test.issue)) ?? (await issueAt(context, await known()));
  const discussions = found && (await unlessDenied(gitlab.issues.discussions(found.ref)));
  if (!discussions) return;
  const data = { about, project: project.id, test: test.id, expires: test.expires };
  const isSaid = readConversation(discussions, await gitlab.accounts.identity()).markers.some(
    (marker) => marker.kind === 'quarantine-notice' && JSON.stringify(marker.data) === JSON.stringify(data),
  );
  if (isSaid) return;

  const readers = Readers.ofIssue(context, found.project, found.issue);
  const mayTell = (await readers.mayRead(project, 'code')) && (await readers.mayRead(project, 'logs'));
  const view: NoticeView = {
    about,
    mentions: mentions(mayTell && !config.quiet && test.owner.startsWith('@') ? [test.owner.slice(1)] : []),
    test: mayTell ? test.test : null,
    figures: mayTell ? figures : null,
    expires: test.expires,
    expired: hasExpired(test, now()),
  };
  const body = withMarker('quarantine-notice', data, templates.render('quarantine-notice', view));
  await writer.startThread(found.ref, body).catch(passOverRefusal);
}
