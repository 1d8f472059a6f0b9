import type { Diagnosis, Symptom } from '../../../diagnosis/analysis.js';
import { failuresFromLog } from '../../../diagnosis/gather/symptom-history.js';
import { findIssueLink } from '../../../gitlab/ci-links.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import type { Readers } from '../../../gitlab/readers.js';
import { knownIssueId } from '../../../history/clusters/clusterer.js';
import { currentClusterer } from '../../../history/sources.js';
import type { Command } from '../../../incidents/commands.js';
import { COMMAND_VERBS } from '../../../incidents/commands.js';
import { corrected } from '../../../incidents/gather/restore-corrections.js';
import { nearest } from '../../../model/nearest.js';
import type { Context } from '../../context.js';
import type { CheckedCommand } from '../decide/situation.js';

const ISSUE_REFERENCE = /^([\w.+-]+(?:\/[\w.+-]+)+)?#(\d{1,15})$/;

/** The thread as the command's author saw it. */
export interface ThreadFacts {
  breaks: Diagnosis[];
  readers: Readers;
}

type Answer = NonNullable<CheckedCommand['answer']>;

/** Works out what a command corrects, and has the database remember it for the cluster. */
export async function answerTo(
  context: Context,
  command: Command,
  allowed: boolean,
  thread: ThreadFacts,
): Promise<Answer | undefined> {
  const { verb, word, argument, iid } = command;
  const [lead] = thread.breaks;
  if (verb === null)
    return { details: { outcome: 'unknown', name: repeatable(command, word), meant: nearest(word, COMMAND_VERBS) } };
  if (verb === 'help') return { details: { outcome: 'help' } };
  if (verb !== 'not' && verb !== 'category' && verb !== 'track') return undefined;
  if (!allowed) return { details: { outcome: 'not_allowed', name: verb } };
  if (verb === 'not' ? iid === null : argument === '') return { details: { outcome: 'help' } };
  if (!lead) return { details: { outcome: 'no_failure' } };
  if (verb === 'category') return correctCategory(context, lead.symptoms[0], command);
  if (verb === 'track') return track(context, lead, command, thread.readers);

  const change = thread.breaks
    .flatMap(({ regression }) => regression?.suspects ?? [])
    .find((suspect) => suspect.iid === iid);
  return change?.iid
    ? { correction: { cleared: change.iid }, details: { outcome: 'cleared', change } }
    : { details: { outcome: 'no_suspect', name: `!${iid}` } };
}

/** The answer is in the open thread, so it does not repeat what was typed in an internal note. */
function repeatable({ note }: Command, typed: string): string | undefined {
  return note.internal ? undefined : typed;
}

async function correctCategory({ categories, store }: Context, symptom: Symptom, command: Command): Promise<Answer> {
  const name = command.argument;
  const ids = categories.map(({ id }) => id);
  const category = ids.find((id) => id.toLowerCase() === name.toLowerCase());
  if (!category)
    return { details: { outcome: 'no_category', name: repeatable(command, name), meant: nearest(name, ids) } };
  const { key, cluster } = symptom;
  await store.corrections.save(corrected(symptom), category);
  return {
    correction: { key, category },
    details: { outcome: cluster ? 'category' : 'category_here', name: category },
  };
}

async function track(context: Context, diagnosis: Diagnosis, command: Command, readers: Readers): Promise<Answer> {
  const reference = command.argument;
  const { gitlab, scope, store } = context;
  const [, projectPath, number] = ISSUE_REFERENCE.exec(reference) ?? [];
  const link = number ? { projectPath, iid: Number(number) } : findIssueLink(reference, await scope.addresses());
  const project = link && (link.projectPath ? await scope.locate({ path: link.projectPath }) : await scope.home());
  const issue =
    project &&
    typeof project !== 'string' &&
    (await unlessDenied(gitlab.issues.show({ projectId: project.id, iid: link.iid })));
  if (!issue || !(await readers.mayName(issue, project)))
    return { details: { outcome: 'no_issue', name: repeatable(command, reference) } };

  const [[symptom], isOneTest] = [diagnosis.symptoms, diagnosis.tests === 1];
  const [failure] = failuresFromLog(symptom, isOneTest);
  const clusters = failure ? (await currentClusterer(context)).clustersOf(failure) : [];
  const rule = clusters.find(({ kind }) => kind === (isOneTest ? 'test' : 'reason'))?.rule;
  if (rule) await store.knownIssues.save({ id: knownIssueId(rule), rule, issueUrl: issue.url });
  const details = {
    outcome: rule ? 'tracked' : 'tracked_here',
    link: { reference: `${project.path}#${issue.iid}`, url: issue.url },
  };
  return { correction: { key: symptom.key, tracked: issue.url }, details };
}
