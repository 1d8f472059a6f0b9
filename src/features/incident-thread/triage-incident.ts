import { isDeepStrictEqual } from 'node:util';
import type { Analysis } from '../../diagnosis/analysis.js';
import { isFixed } from '../../diagnosis/analysis.js';
import { analyse } from '../../diagnosis/gather/analyse.js';
import type { Found } from '../../diagnosis/gather/analysis-request.js';
import { recordBreaks } from '../../diagnosis/gather/record-breaks.js';
import { chosenCause } from '../../diagnosis/judge/chosen-cause.js';
import { unquoted } from '../../diagnosis/judge/withheld.js';
import { isUnavailable, unlessDenied } from '../../gitlab/errors.js';
import { analysisRequestFor } from '../../incidents/analysis-request.js';
import type { BisectFacts, BisectProgress } from '../../incidents/bisecting.js';
import { pendingCommands, readConversation, withDuplicateNoted } from '../../incidents/conversation.js';
import type { Correction } from '../../incidents/corrections.js';
import { correctionsIn } from '../../incidents/corrections.js';
import { readIncident, saveIncident } from '../../incidents/gather/read-incident.js';
import { restoreCorrections } from '../../incidents/gather/restore-corrections.js';
import { deservesNewThread, hasRcaLabel } from '../../incidents/selection.js';
import { type IssueRef, isOurs } from '../../model/incident.js';
import type { Outcome, Task } from '../../model/task.js';
import { earliest, MINUTE } from '../../model/time.js';
import { TryLater } from '../../model/try-later.js';
import { publishThread } from '../../publish/thread.js';
import type { Context } from '../context.js';
import { decide } from './decide/decide.js';
import { linkToRequest } from './decide/revert.js';
import { digestStanding } from './digest.js';
import { staysRed, webhooksBrokenAgain } from './gather/broken-again.js';
import { checkUnaskedRetries } from './gather/check-retries.js';
import { planRevert, revertsToday } from './gather/plan-revert.js';
import { audienceOfSteps, readersOf, shareOut } from './gather/read-audience.js';
import { checkCommands, withRights } from './gather/read-commands.js';
import { incidentsOfAll, incidentsOfFailing, readOriginal } from './gather/read-duplicate.js';
import { readFlapping } from './gather/read-flapping.js';
import { readPrevention } from './gather/read-prevention.js';
import { recallThread, rememberThread } from './thread-memory.js';
import { actionsFor, postedThread } from './view/actions.js';

/** Bisection is a feature of its own, whose state and replies live in the thread. */
type Bisect = (context: Context, facts: BisectFacts) => Promise<BisectProgress>;

/** Brings one incident up to date: its thread, any reply that is due, and its record. */
export async function triageIncident(context: Context, ref: IssueRef, bisect: Bisect): Promise<Outcome> {
  const { gitlab, scope, config, scheme, now } = context;
  const unflagged = await readIncident(context, ref);
  if (!unflagged) return {};

  const [home, identity, discussions, labelEvents, flagged] = await Promise.all([
    scope.home(),
    gitlab.accounts.identity(),
    gitlab.issues.discussions(ref),
    hasRcaLabel(unflagged, scheme) || config.automation.label ? unlessDenied(gitlab.issues.labelEvents(ref)) : null,
    gitlab.issues.withBotFlags(unflagged),
  ]);
  const issue = withDuplicateNoted(flagged, discussions);
  const conversation = readConversation(discussions, identity);
  const facts = { issue, labelEvents: labelEvents ?? [], thread: conversation.thread };
  const stored = await recallThread(context, ref, conversation);
  if (!stored || (!conversation.thread && !deservesNewThread(issue, config.incidents, scheme, now()))) {
    await saveIncident(context, ref.projectId, facts);
    return {};
  }

  const chosen = chosenCause(issue, facts.labelEvents, scheme);
  const readers = readersOf(context, home, issue, conversation, stored);
  const pending = pendingCommands(conversation, stored.commands ?? [], identity.username, now());
  const checked = await checkCommands(context, ref, pending, { breaks: stored.breaks, readers: readers.thread });
  const decided = chosen !== null && !chosen.by?.bot;
  const outdated = stored.version !== context.version && !issue.closed && !decided;
  const searchesAgain = checked.some(
    ({ verb, allowed, answer }) => (verb === 'reanalyze' && allowed) || answer?.correction,
  );
  const rereadsLogs = outdated || searchesAgain;
  // A command is answered from what GitLab says now.
  if (checked.length > 0) await context.reads.outdate();
  const finished = issue.closed !== null && chosen !== null && stored.breaks.length > 0 && stored.breaks.every(isFixed);
  const answers = checked.flatMap(({ answer }) => answer?.correction ?? []);
  await restoreCorrections(context, correctionsIn(conversation, answers), stored.breaks);
  const analyseWith = (given: Correction[]): Promise<Analysis> =>
    analyse(context, {
      ...analysisRequestFor(home, issue, conversation, identity),
      readers: readers.fewest,
      corrections: correctionsIn(conversation, given),
      rereadsLogs,
      searchesAgain: searchesAgain || given.length > 0,
      decided,
      followsBreaks: rereadsLogs || !finished,
      onFound: (found) => subscribe(context, ref, found, issue.closed !== null),
      onDiagnosed: async (found, branches) => {
        for (const branch of branches) await recordBreaks(context, branch, { found });
      },
    });
  const requests = checked.flatMap(({ verb, note }) => (verb === 'bisect' ? note : []));
  const toBisect = {
    ref,
    issue,
    conversation,
    analysis: await analyseWith(answers),
    bisections: stored.bisections ?? [],
  };
  const bisecting = await bisect(context, { ...toBisect, requests });
  const { bisections } = bisecting;
  const found = bisecting.reports.flatMap(({ attribution }) => (attribution ? { attribution } : []));
  const gathered = found.length > 0 ? await analyseWith([...answers, ...found]) : toBisect.analysis;
  // The thread before this one may have been deleted for what it quoted.
  const breaks = stored.replaced ? gathered.breaks.map(unquoted) : gathered.breaks;
  const plan = await planRevert(context, gathered, null).catch(passOverOutage);
  const openRevert = plan?.existing?.state === 'opened' ? linkToRequest(plan.project, plan.existing) : null;
  const analysis = {
    ...gathered,
    breaks,
    openRevert,
    bisections,
    reportedIn: (await incidentsOfFailing(context, gathered))[0],
    staysRed: await staysRed(context, gathered),
  };
  const commands = await withRights(
    context,
    checked.filter(({ verb }) => verb !== 'bisect' && verb !== 'quarantine'),
    analysis,
  );
  const shown = await shareOut(context, readers, analysis, conversation);
  const prevention = await readPrevention(context, facts, analysis, shown, stored);
  const owesRetryReply = config.automation.retry && (await context.writer.owesRetryReply(ref));
  const situation = {
    issue,
    conversation,
    ourNotes: discussions.flatMap(({ id, notes }) =>
      notes.filter(({ author }) => isOurs(identity, author)).map((note) => ({ ...note, discussionId: id })),
    ),
    stored: rereadsLogs ? { ...stored, version: context.version } : stored,
    watchesSeveral: await scope.watchesSeveral(),
    chosen,
    labelEvents,
    commands,
    analysis,
    shown,
    prevention,
    duplicateOf: await readOriginal(context, issue, analysis, stored, readers.thread),
    revert: plan && {
      ...plan,
      openedToday: config.automation.revert ? await revertsToday(context, plan.project.id) : 0,
    },
    bisecting,
    owesRetryReply,
    retries: await checkUnaskedRetries(context, { issue, analysis, stored, owesRetryReply, config, scheme }),
    brokenAgain: await webhooksBrokenAgain(context, analysis, stored),
    flapping: await readFlapping(context, ref, analysis),
    digest: await digestStanding(context, ref),
    chatReadyAt: context.writer.chatReadyAt,
    identity,
    config,
    scheme,
    now: now(),
  };
  const decision = decide(situation);
  const { record, lookAgainAt } = decision;
  const audience = await audienceOfSteps(context, readers, decision.steps, situation);
  const actions = actionsFor(decision, ref, situation, audience, context.templates);
  // It may have been made public while its private logs were being read.
  if (issue.confidential && !(await gitlab.issues.show(ref)).confidential) throw new TryLater(now());
  const { noteId, owesChat } = await publishThread(context.writer, ref, postedThread(situation), actions);
  await rememberThread(context, ref, record, noteId);
  await saveIncident(context, ref.projectId, { ...facts, followUps: prevention.followUps, posted: { record, noteId } });
  // The thread has now recorded the next run, so that can start. Should it be refused, the next look says so.
  const recorded = record.bisections ?? [];
  const hasPlanned = recorded.some(({ current }) => current) && !isDeepStrictEqual(recorded, stored.bisections);
  if (hasPlanned) await bisect(context, { ...toBisect, bisections: recorded, requests: [] });
  const next: Task[] = decision.asksForDigest ? [{ kind: 'digest' }] : [];
  if (checked.some(({ verb }) => verb === 'quarantine')) next.push({ ...ref, kind: 'quarantine-command' });
  // Its duplicates may have been looked at first, and do not hear of its closing.
  const hasNewBreak = breaks.some(({ id }) => !stored.breaks.some((each) => each.id === id));
  const alike = (hasNewBreak || issue.closed) && !situation.duplicateOf ? await incidentsOfAll(context, analysis) : [];
  for (const iid of alike) if (iid > ref.iid) next.push({ ...ref, iid, kind: 'incident' });
  return {
    lookAgainAt: earliest(lookAgainAt, owesChat ? now() + MINUTE : null),
    next,
    branches: gathered.failing?.map(({ timeline }) => timeline.branch),
  };
}

/** The thread does not wait for a look at the open reverts. */
function passOverOutage(error: unknown): null {
  if (isUnavailable(error)) return null;
  throw error;
}

/** Has the incident woken by its own pipelines, and by any change in its breaks. */
async function subscribe(
  context: Context,
  ref: IssueRef,
  { pipelines, watches }: Found,
  closed: boolean,
): Promise<void> {
  const { store, now } = context;
  await store.incidentPipelines.link(ref, pipelines, now());
  await store.incidentPipelines.watch(ref, watches?.map((watch) => ({ ...watch, closed })) ?? [], now());
}
