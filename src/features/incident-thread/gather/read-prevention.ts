import type { Analysis } from '../../../diagnosis/analysis.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import type { IncidentBreak, IncidentRecord } from '../../../history/incident-record.js';
import { readConversation } from '../../../incidents/conversation.js';
import { readFollowUps } from '../../../incidents/gather/read-follow-ups.js';
import { incidentBreaksOf } from '../../../incidents/incident-breaks.js';
import { type IncidentFacts, incidentRecord } from '../../../incidents/incident-record.js';
import type { ThreadRecord } from '../../../incidents/thread-record.js';
import { REPEAT_WINDOW, repeatKey, repeatsAmong } from '../../../reports/repeats.js';
import type { Context } from '../../context.js';
import type { Prevention, Shown } from '../decide/situation.js';

export async function readPrevention(
  context: Context,
  facts: IncidentFacts,
  analysis: Analysis,
  { hidden }: Shown,
  stored: ThreadRecord,
): Promise<Prevention> {
  const { gitlab, scope, scheme } = context;
  const home = await scope.home();
  const own = { trackerUrl: home.url, followUps: await readFollowUps(context, facts.issue, facts.thread) };
  // Its own thread may tell what the reports may not.
  const incident = { ...incidentRecord(facts, scheme, []), confidential: false };
  const breaks = incidentBreaksOf(incident, analysis.breaks).map((broken) =>
    hidden.some((each) => each.id === broken.brokenProjectId && ['logs', 'unknown'].includes(each.hidden))
      ? { ...broken, job: null }
      : broken,
  );
  const breakOf = (repeats: ThreadRecord['repeats']): IncidentBreak | undefined =>
    repeats && breaks.find((each) => repeatKey(each, repeats.same) === repeats.key);

  // What the thread says stands while it is true, so that an empty database changes nothing.
  const repeats = breakOf(stored.repeats) ? stored.repeats : await findRepeat(context, incident, breaks);
  const broken = breakOf(repeats);
  const ref = repeats && { projectId: home.id, iid: repeats.iid };
  // By GitLab's word, since it may have become confidential.
  const issue = ref && (await unlessDenied(gitlab.issues.show(ref)));
  if (!ref || !broken || !issue || issue.confidential) return { ...own, repeats: undefined, earlier: null };

  const discussions = (await unlessDenied(gitlab.issues.discussions(ref))) ?? [];
  const { thread } = readConversation(discussions, await gitlab.accounts.identity());
  const followUps = await readFollowUps(context, issue, thread);
  return { ...own, repeats, earlier: { iid: issue.iid, url: issue.url, broken, followUps } };
}

async function findRepeat(
  { store }: Context,
  incident: IncidentRecord,
  breaks: IncidentBreak[],
): Promise<ThreadRecord['repeats']> {
  const period = { start: incident.createdAt - REPEAT_WINDOW, end: incident.createdAt + 1 };
  const earlier = (await store.incidentBreaks.repeatClues(period, breaks)).filter(({ iid }) => iid < incident.iid);
  if (earlier.length === 0) return undefined;
  const [repeat] = repeatsAmong([incident], {
    incidents: await store.incidents.numbered(earlier.map(({ iid }) => iid)),
    breaks: [...earlier, ...breaks],
    followUps: await store.followUps.current(period.start),
  });
  return repeat && { iid: repeat.earlier.iid, same: repeat.same, key: repeatKey(repeat.broken, repeat.same) ?? '' };
}
