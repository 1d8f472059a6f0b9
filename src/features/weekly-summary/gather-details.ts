import pLimit from 'p-limit';
import { unlessDenied } from '../../gitlab/errors.js';
import { Readers } from '../../gitlab/readers.js';
import { type BreakFacts, restsOnSuspect } from '../../history/break-record.js';
import type { FollowUpRecord, IncidentBreak, IncidentRecord } from '../../history/incident-record.js';
import { codeOwnersOf } from '../../history/ingest.js';
import { readConversation, type Thread } from '../../incidents/conversation.js';
import { readFollowUps, rereadFollowUp, withPresentAudience } from '../../incidents/gather/read-follow-ups.js';
import { breaksWithOwners } from '../../incidents/gather/save-details.js';
import type { Issue } from '../../model/incident.js';
import type { Period } from '../../model/time.js';
import { isLasting, isOpen } from '../../reports/follow-ups.js';
import type { WeeklyDetails } from '../../reports/weekly-figures.js';
import type { Context } from '../context.js';

const PARALLEL_READS = 5;
/** Of the weeks before. For any beyond these, the database has to do. */
const EARLIER_THREADS = 100;
const STORED_FOLLOW_UPS_CHECKED = 100;

export interface ListedIncident {
  issue: Issue;
  record: IncidentRecord;
  /** Absent until it has been read. */
  thread?: Thread | null;
}

/** The breaks and follow-ups in the threads of the week and of those before it. */
export async function readDetails(
  context: Context,
  listed: ListedIncident[],
  week: Period,
  since: number,
): Promise<WeeklyDetails> {
  const { gitlab, scope, store, scheme } = context;
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const unread = listed
    .filter(
      ({ issue, record, thread }) =>
        thread === undefined && issue.commentCount !== 0 && !record.excused && issue.createdAt >= since,
    )
    .sort(
      (a, b) =>
        Number(isLasting(scheme, b.record.cause)) - Number(isLasting(scheme, a.record.cause)) ||
        b.issue.iid - a.issue.iid,
    );
  await inParallel(unread.slice(0, EARLIER_THREADS), async (entry) => {
    const discussions = await unlessDenied(gitlab.issues.discussions({ projectId: home.id, iid: entry.issue.iid }));
    entry.thread = readConversation(discussions ?? [], identity).thread;
  });

  const read = listed.filter(({ thread }) => thread !== undefined);
  const readIids = new Set(read.map(({ issue }) => issue.iid));
  const onlyStored = new Set(listed.flatMap(({ issue }) => (readIids.has(issue.iid) ? [] : [issue.iid])));
  const breaks = [
    ...(await store.incidentBreaks.openedIn({ start: since, end: week.end })).filter(({ iid }) => onlyStored.has(iid)),
    ...(
      await inParallel(read, ({ record, thread }) => breaksWithOwners(context, record, thread?.record.breaks ?? []))
    ).flat(),
  ];
  const stored = (await store.followUps.current(since)).filter(({ incidentIid }) => onlyStored.has(incidentIid));
  const checked = new Set(stored.filter(isOpen).slice(0, STORED_FOLLOW_UPS_CHECKED));
  const followUps: FollowUpRecord[] = [
    ...(await inParallel(stored, (each) =>
      checked.has(each) ? rereadFollowUp(context, each) : withPresentAudience(context, each),
    )),
    ...(await inParallel(read, ({ issue, thread }) => readFollowUps(context, issue, thread ?? null))).flat(),
  ];

  const readers = Readers.ofIssue(context, home);
  const located = async (broken: IncidentBreak): Promise<IncidentBreak> => {
    const project = await scope.locate({ id: broken.brokenProjectId, path: broken.projectPath });
    if (typeof project === 'string' || !(await readers.mayRead(project, 'logs')))
      return { ...broken, projectPath: '', job: null, test: null, file: null, owners: null, remedy: null };
    // The owners are from a file in the repository.
    if (!(await readers.mayRead(project, 'code'))) return { ...withoutCode(broken), owners: null };
    if (broken.owners || !broken.file) return broken;
    return { ...broken, owners: (await codeOwnersOf(context, project))(broken.file) };
  };
  return { breaks: await inParallel(breaks, located), followUps };
}

/** For readers of a project's logs who may not read its code. */
export function withoutCode<Facts extends BreakFacts>(broken: Facts): Facts {
  return restsOnSuspect(broken.remedy) ? { ...broken, remedy: null, remedySubject: null } : broken;
}

export function inParallel<Item, Result>(
  items: Item[],
  read: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(PARALLEL_READS);
  return Promise.all(items.map((item) => limit(read, item)));
}
