import { ROLES } from '../../gitlab/administration.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { Readers, roleOf } from '../../gitlab/readers.js';
import { COMMAND_PATIENCE } from '../../incidents/commands.js';
import { pendingCommands, readConversation } from '../../incidents/conversation.js';
import { isMasterBroken } from '../../incidents/selection.js';
import { mentions, url } from '../../markdown/escape.js';
import { withMarker } from '../../markdown/marker.js';
import type { MergeRequest } from '../../model/change.js';
import type { Issue, IssueRef, Note } from '../../model/incident.js';
import type { Project } from '../../model/pipeline.js';
import type { Outcome } from '../../model/task.js';
import { shorten } from '../../model/text.js';
import { MINUTE } from '../../model/time.js';
import { defaultExpiry } from '../../quarantine/entry.js';
import { addEntry, isSameEntry } from '../../quarantine/file.js';
import type { Context } from '../context.js';
import { type FailedJobOfIssue, jobsOfIncident, jobsOfIssue } from './failed-jobs.js';
import { findEntries, type TermsFor } from './find-entries.js';
import { mayNameIssue } from './issue-of-entry.js';
import { branchFor, proposeEdit, readListFile, requestsFrom } from './list-file.js';
import { nearsExpiryAt } from './standing.js';
import type { AnswerView } from './view.js';

const REFUSAL_LENGTH = 300;
const NEEDS_HISTORY = ['no_failure', 'not_flaky'];
/** Around a test's name, or in place of one. */
const FILLER = /^(?:please|pls|thanks|now|it|them|this|that|these|the|flaky|flakes?|tests?|one)?[.,:!]*$/i;

type Answer = Pick<AnswerView, 'outcome'> & Partial<AnswerView>;

/** Answers `@bot quarantine` on an incident, or on the issue of a flaky test. */
export async function answerQuarantineCommands(context: Context, ref: IssueRef): Promise<Outcome> {
  const { gitlab, scope, store, config, templates, writer, now } = context;
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const issue = ref.projectId === home.id && (await unlessDenied(gitlab.issues.show(ref)));
  if (!issue) return {};
  const discussions = await gitlab.issues.discussions(ref);
  const conversation = readConversation(discussions, identity);
  const { thread } = conversation;
  // The incident's own task comes back here once there is a thread.
  if (!thread && isMasterBroken(issue, config.incidents, identity)) return {};

  for (const { verb, note, rest } of pendingCommands(conversation, [], identity.username, now())) {
    // Answering those who are no members would let anyone make the bot post.
    if (verb !== 'quarantine' || (await roleOf(context, home.id, note.author)) === 0) continue;
    const discussionId = thread?.discussionId ?? discussions.find(({ notes }) => notes.includes(note))?.id;
    if (!discussionId) continue;
    const jobs = thread ? jobsOfIncident(thread.record) : await jobsOfIssue(context, issue);
    const answer = await quarantine(context, issue, note, jobs, nameIn(rest));
    // A refusal that rests on pipelines which are still to be read would use the command up.
    const mayWait = NEEDS_HISTORY.includes(answer.outcome) && now() - note.createdAt < COMMAND_PATIENCE;
    if (mayWait && (await store.queue.hasReady({ by: now(), kinds: ['ingest'] })))
      return { lookAgainAt: now() + MINUTE };
    const view: AnswerView = {
      ...{ link: null, leftOut: false, refusal: null, branch: null },
      mentions: mentions(config.quiet ? [] : [note.author.username]),
      issueUrl: issue.url,
      ...answer,
    };
    await writer.reply(
      ref,
      discussionId,
      withMarker('quarantine', { note: note.id }, templates.render('quarantine', view)),
    );
  }
  return {};
}

/** Any other words are taken for a name: to refuse is better than to list a test that nobody asked for. */
function nameIn(text: string): string | null {
  const words = text.split(/\s/);
  const isOfName = (word: string): boolean => !FILLER.test(word);
  if (!words.some(isOfName)) return null;
  const name = words.slice(words.findIndex(isOfName), words.findLastIndex(isOfName) + 1).join(' ');
  const quoted = /^[`"'“](.+)[`"'”][.,!]?$/.exec(name)?.[1];
  // GitLab's rich text editor escapes what is not in a code span.
  return quoted ?? name.replace(/[.,!]$/, '').replace(/\\([_*[\]#<>])/g, '$1');
}

async function quarantine(
  context: Context,
  issue: Issue,
  note: Note,
  all: FailedJobOfIssue[],
  name: string | null,
): Promise<Answer> {
  const lead = all.find(({ tests }) => tests.length > 0) ?? all[0];
  const project = lead && (await context.scope.locate(lead.project));
  if (!project || typeof project === 'string') return { outcome: 'no_failure' };
  // The bot's token must not lend anybody rights that they lack where it would act.
  if ((await roleOf(context, project.id, note.author)) < ROLES.developer) return { outcome: 'not_allowed' };
  const readers = [Readers.ofCode(context, project), Readers.ofMergeRequest(context, project)];
  for (const each of readers) if (!(await each.mayRead(project, 'logs'))) return { outcome: 'withheld' };
  const file = await readListFile(context, project);
  if (!file) return { outcome: 'malformed' };

  const jobUrl = `${project.url}/-/jobs/${lead.id}`;
  const termsFor: TermsFor = async (known) => {
    const wanted = (lead.onlyThose ? undefined : known.issue) ?? issue.url;
    return {
      issue: (await mayNameIssue(context, readers, wanted)) ? wanted : jobUrl,
      owner: known.owner ?? `@${note.author.username}`,
      expires: defaultExpiry(note.createdAt),
    };
  };
  const jobs = all.filter((job) => job.project.id === project.id);
  const found = await findEntries(context, file, jobs, name, termsFor);
  const entries = found.entries.filter(
    (entry) => !file.entries.some((listed) => isSameEntry(listed, entry) && context.now() < nearsExpiryAt(listed)),
  );
  const [first] = entries;
  if (!first) return { outcome: found.reason ?? (found.entries.length > 0 ? 'listed' : 'not_test') };

  const branch = branchFor(context, entries, 'add');
  const open = (await requestsFrom(context, project, branch)).find(({ state }) => state === 'opened');
  if (open) return { outcome: 'exists', link: linkTo(project, open) };
  const result = await proposeEdit(context, file, {
    branch,
    edit: (text) => entries.reduce((edited, entry) => addEntry(edited, entry), text),
    view: {
      entries,
      issueUrl: (await mayNameIssue(context, readers, first.issue)) ? url(first.issue) : null,
      release: null,
    },
  });
  if ('request' in result)
    return {
      outcome: result.outcome,
      link: result.request && linkTo(project, result.request),
      leftOut: found.reason !== null,
    };
  if (result.outcome !== 'refused') return { outcome: result.outcome };
  const mayQuote = await Readers.ofIssue(context, await context.scope.home(), issue).mayRead(project, 'code');
  const refusal = mayQuote && result.refusal ? shorten(result.refusal, REFUSAL_LENGTH) : null;
  return { outcome: result.outcome, refusal, branch: result.branch ?? null };
}

function linkTo({ path }: Project, request: MergeRequest): AnswerView['link'] {
  return { reference: `${path}!${request.iid}`, url: url(request.url) };
}
