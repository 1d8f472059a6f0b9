import type { BreakLink } from '../../../breaks/timeline/break-links.js';
import { findCiLinks } from '../../../gitlab/ci-links.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import type { Sources } from '../../../history/sources.js';
import { type Conversation, readConversation } from '../../../incidents/conversation.js';
import { correctionsIn } from '../../../incidents/corrections.js';
import { readLabelEvents } from '../../../incidents/gather/read-incident.js';
import { incidentMarkerOn } from '../../../incidents/incident-marker.js';
import { hasRcaLabel, isExcused, isMasterBroken } from '../../../incidents/selection.js';
import type { Issue, IssueRef, LabelEvent } from '../../../model/incident.js';
import type { Instant } from '../../../model/time.js';
import type { PastIncident } from '../decide/labels.js';
import type { Run } from './run.js';

const AT_A_TIME = 4;

/** The incidents that were opened since then, oldest first. Null if GitLab failed to list them. */
export async function readIncidents(sources: Sources, run: Run, since: Instant): Promise<PastIncident[] | null> {
  const { gitlab, scope, scheme } = sources;
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const issues = await run.orNull(
    `the incidents of ${home.path}`,
    // A project may have its issues turned off.
    async () => (await unlessDenied(listIncidents(sources, home.id, since))) ?? [],
  );
  if (!issues) return null;

  return run.step('Reading the incidents', issues, AT_A_TIME, async (issue) => {
    const ref = { projectId: home.id, iid: issue.iid };
    const described = incidentMarkerOn(issue, identity)?.breaks ?? (await linksIn(sources, issue.description));
    const read = await run.orNull(issue.url, () =>
      run.kept(
        `incident ${issue.iid}`,
        [issue.labels, issue.commentCount, described, hasRcaLabel(issue, scheme)],
        async () => {
          // A culprit is recorded in a reply, so beside a thread.
          const needsNotes = described.length === 0 || (issue.commentCount ?? 2) > 1;
          const conversation = readConversation(
            (needsNotes && (await unlessDenied(gitlab.issues.discussions(ref)))) || [],
            identity,
          );
          return {
            links: described.length > 0 ? described : await linksInNotes(sources, conversation),
            attributions: correctionsIn(conversation).attributions,
            labelEvents: await labellingOf(sources, ref, issue),
          };
        },
      ),
    );
    return { issue, ...(read ?? { links: described, labelEvents: null }) };
  });
}

/** Without duplicates, whose label is another incident's business. */
async function listIncidents({ gitlab, config }: Sources, projectId: number, since: Instant): Promise<Issue[]> {
  const identity = await gitlab.accounts.identity();
  const issues: Issue[] = [];
  for (const type of config.incidents.types) {
    for await (const issue of gitlab.issues.list(projectId, { type, createdAfter: since }))
      if (isMasterBroken(issue, config.incidents, identity) && !isExcused(issue, [])) issues.push(issue);
  }
  return issues.sort((a, b) => a.iid - b.iid);
}

/** Ids are unique on an instance, so they alone decide. */
function linkTo(pipelineId: number, jobIds: number[] | null): BreakLink {
  return { projectId: 0, ref: '', pipelineId, jobIds, apartFrom: [] };
}

async function linksIn({ scope }: Sources, text: string): Promise<BreakLink[]> {
  const links = findCiLinks(text, await scope.addresses());
  return links.map(({ kind, id }) => (kind === 'pipeline' ? linkTo(id, null) : linkTo(0, [id])));
}

/** In people's comments or, where the bot found the failure without a link, in its thread. */
async function linksInNotes(sources: Sources, { comments, thread }: Conversation): Promise<BreakLink[]> {
  const links = await linksIn(sources, comments.map(({ body }) => body).join('\n'));
  const jobIds = thread?.record.breaks[0]?.symptoms[0].jobs.map(({ id }) => id);
  return links.length === 0 && jobIds ? [linkTo(0, jobIds)] : links;
}

/** The token's user passes for the bot everywhere else, but whoever tries this out with their own token is a person. */
async function labellingOf(sources: Sources, ref: IssueRef, issue: Issue): Promise<LabelEvent[]> {
  const me = await sources.gitlab.accounts.me();
  const events = await readLabelEvents(sources, ref, issue);
  return events.map((event) => (event.by?.id === me.id ? { ...event, by: me } : event));
}
