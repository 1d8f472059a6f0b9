import { changesIn } from '../../diagnosis/judge/withheld.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { Readers } from '../../gitlab/readers.js';
import type { FollowUpRecord } from '../../history/incident-record.js';
import type { Sources } from '../../history/sources.js';
import type { Issue } from '../../model/incident.js';
import type { Instant } from '../../model/time.js';
import type { Thread } from '../conversation.js';
import { type FollowUpLink, followUpLinks } from '../follow-up-links.js';
import { isMasterBroken } from '../selection.js';

const CHECKS_PER_SWEEP = 25;

type Standing = Pick<FollowUpRecord, 'url' | 'title' | 'owner' | 'state' | 'audience' | 'closedAt'>;

/** What people linked in the thread, apart from the incident's own story: suspects, fixes and other incidents. */
export async function readFollowUps(
  sources: Sources,
  incident: Issue,
  thread: Thread | null,
): Promise<FollowUpRecord[]> {
  if (!thread?.replies.length) return [];
  const [home, bases] = await Promise.all([sources.scope.home(), sources.scope.addresses()]);
  const story = thread.record.breaks.flatMap(changesIn).map(({ url }) => url);
  const followUps: FollowUpRecord[] = [];
  for (const link of followUpLinks(thread.replies, home.path, bases)) {
    const standing = await standingOf(sources, link, incident.createdAt);
    if (!standing || story.includes(standing.url)) continue;
    followUps.push({ ...link, ...standing, ...(incident.confidential && HIDDEN), incidentIid: incident.iid });
  }
  return followUps;
}

/** As it stands now. One that is hidden stays so until its incident is read again, which may be what is confidential. */
export async function rereadFollowUp(sources: Sources, followUp: FollowUpRecord): Promise<FollowUpRecord> {
  const gone: Partial<Standing> = { ...HIDDEN, state: 'closed' };
  const standing = (await standingOf(sources, followUp, 0)) ?? gone;
  return { ...followUp, ...standing, ...(followUp.audience === 'nobody' && HIDDEN), url: followUp.url };
}

/** Who may read its project can have changed since it was stored. */
export async function withPresentAudience(sources: Sources, followUp: FollowUpRecord): Promise<FollowUpRecord> {
  if (followUp.audience !== 'tracker' || followUp.state === 'unknown') return followUp;
  const readers = Readers.ofIssue(sources, await sources.scope.home());
  const project = await sources.scope.locate({ path: followUp.projectPath });
  const nameable = await readers.mayRead(project, followUp.kind === 'issue' ? 'issues' : 'mergeRequests');
  return nameable ? followUp : { ...followUp, audience: 'dashboard' };
}

/** Keeps the stored owners and states current. Nobody is reminded of them. */
export async function checkFollowUps(sources: Sources): Promise<void> {
  const { followUps } = sources.store;
  for (const followUp of await followUps.dueForCheck(CHECKS_PER_SWEEP))
    await followUps.update(await rereadFollowUp(sources, followUp));
}

const HIDDEN = { title: '', owner: null, audience: 'nobody' } as const;

/** Null for what is not there or is no follow-up, as a merge request is that landed before `brokenAt`. */
async function standingOf(sources: Sources, link: FollowUpLink, brokenAt: Instant): Promise<Standing | null> {
  const { gitlab, scope, config } = sources;
  const { kind, projectPath, iid } = link;
  const project = await scope.locate({ path: projectPath });
  if (typeof project === 'string') {
    const url = `${(await scope.addresses()).at(-1)}/${projectPath}/-/${kind}s/${iid}`;
    return { url, title: '', owner: null, state: 'unknown', audience: 'tracker', closedAt: null };
  }
  const readers = Readers.ofIssue(sources, await scope.home());

  if (kind === 'merge_request') {
    const request = await unlessDenied(gitlab.repository.mergeRequest(project.id, iid));
    if (!request || request.reverts || (request.mergedAt !== null && request.mergedAt <= brokenAt)) return null;
    return {
      url: request.url,
      title: request.title,
      owner: (request.assignees[0] ?? request.author)?.username ?? null,
      state: request.mergedAt !== null ? 'merged' : request.closedAt !== null ? 'closed' : 'open',
      audience: (await readers.mayRead(project, 'mergeRequests')) ? 'tracker' : 'dashboard',
      closedAt: request.mergedAt ?? request.closedAt,
    };
  }

  const issue = await unlessDenied(gitlab.issues.show({ projectId: project.id, iid }));
  if (!issue || isMasterBroken(issue, config.incidents, await gitlab.accounts.identity())) return null;
  return {
    url: issue.url,
    title: issue.title,
    owner: issue.assignees[0]?.username ?? null,
    state: issue.closed ? 'closed' : 'open',
    audience: (await readers.mayName(issue, project)) ? 'tracker' : 'dashboard',
    closedAt: issue.closed?.at ?? null,
    ...(issue.confidential && HIDDEN),
  };
}
