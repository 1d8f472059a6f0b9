import type { Diagnosis, Symptom } from '../../../diagnosis/analysis.js';
import { failuresFromLog } from '../../../diagnosis/gather/symptom-history.js';
import { leadingFailureOf, predictionOf } from '../../../diagnosis/judge/attribution.js';
import { findIssueLink } from '../../../gitlab/ci-links.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import type { Readers } from '../../../gitlab/readers.js';
import { knownIssueId } from '../../../history/clusters/clusterer.js';
import { currentClusterer } from '../../../history/sources.js';
import type { Command } from '../../../incidents/commands.js';
import { COMMAND_VERBS, HARMLESS_VERBS } from '../../../incidents/commands.js';
import { corrected } from '../../../incidents/gather/restore-corrections.js';
import { nearest } from '../../../model/nearest.js';
import type { Context } from '../../context.js';
import type { CheckedCommand } from '../decide/situation.js';
import { changeInRange } from './plan-revert.js';

const MOST_TYPOS = 3;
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
  if (word.startsWith('bisect ')) return { details: { outcome: 'how_to_stop' } };
  if (verb === null) {
    const closest = nearest(word, COMMAND_VERBS, MOST_TYPOS);
    const meant = HARMLESS_VERBS.find((each) => each === closest) ?? null;
    return { details: { outcome: 'unknown', name: repeatable(command, word), meant } };
  }
  if (verb === 'help') return { details: { outcome: 'help' } };
  if (command.namesSeveral) return { details: { outcome: 'several', name: verb } };
  if (lead && namesAnotherProject(command, thread.breaks)) return { details: { outcome: 'other_project' } };
  if (verb !== 'not' && verb !== 'blame' && verb !== 'category' && verb !== 'track') return undefined;
  if (!allowed) return { details: { outcome: 'not_allowed', name: verb } };
  if (verb === 'not' || verb === 'blame' ? iid === null : argument === '') return { details: { outcome: 'help' } };
  if (!lead) return { details: { outcome: 'no_failure' } };
  if (verb === 'blame') return blame(context, thread.breaks, command);
  if (verb === 'category') return correctCategory(context, lead.symptoms[0], thread.breaks, command);
  if (verb === 'track') return track(context, lead, command, thread.readers);

  const change = thread.breaks
    .flatMap(({ regression }) => regression?.suspects ?? [])
    .find((suspect) => suspect.iid === iid);
  return change?.iid
    ? { correction: { cleared: change.iid }, details: { outcome: 'cleared', change } }
    : { details: { outcome: 'no_suspect', name: `!${iid}` } };
}

/** `other/lib!2` must not be taken for this project's !2. */
function namesAnotherProject({ project }: Command, breaks: Diagnosis[]): boolean {
  const paths = breaks.flatMap(({ symptoms, regression }) => [
    symptoms[0].project.path,
    ...(regression?.suspects ?? []).map(({ reference }) => reference.replace(/!\d+$/, '')),
  ]);
  const endsWith = (whole: string, end: string): boolean => `/${whole}`.toLowerCase().endsWith(`/${end}`.toLowerCase());
  return project !== null && !paths.some((path) => endsWith(path, project) || endsWith(project, path));
}

/** It is about the worst break that lists the change as a suspect, or else has it in its range. */
async function blame(context: Context, breaks: Diagnosis[], command: Command): Promise<Answer> {
  const { iid, note } = command;
  const suspectIn = ({ regression }: Diagnosis) => regression?.suspects.find((suspect) => suspect.iid === iid);
  for (const diagnosis of [...breaks.filter(suspectIn), ...breaks]) {
    const change = suspectIn(diagnosis) ?? (await unlessDenied(changeInRange(context, diagnosis, iid)));
    if (!change) continue;
    const known = diagnosis.regression?.attribution;
    const attribution = {
      failure: leadingFailureOf(diagnosis),
      culprit: { iid, url: change.url },
      statedBy: repeatable(command, note.author.username),
      predicted: predictionOf(diagnosis, change),
    };
    // Agreeing with a proof does not turn it into hearsay.
    const agrees = known?.failedIn && known.culprit?.url === change.url;
    return { correction: { attribution: agrees ? known : attribution }, details: { outcome: 'blamed', change } };
  }
  return { details: { outcome: 'not_in_range', name: `!${iid}` } };
}

/** The answer is in the open thread, so it does not repeat what was typed in an internal note. */
function repeatable({ note }: Command, typed: string): string | undefined {
  return note.internal ? undefined : typed;
}

async function correctCategory(
  { categories, store }: Context,
  symptom: Symptom,
  breaks: Diagnosis[],
  command: Command,
): Promise<Answer> {
  const name = command.argument;
  const ids = categories.map(({ id }) => id);
  const category = categories.find(({ id }) => id.toLowerCase() === name.toLowerCase());
  if (!category)
    return {
      details: { outcome: 'no_category', name: repeatable(command, name), meant: nearest(name, ids, MOST_TYPOS) },
    };
  const what = corrected(symptom, category, breaks);
  if (!what) return { details: { outcome: 'category_shared', name: category.id } };
  await store.corrections.save(what, category.id);
  return {
    correction: { key: symptom.key, category: category.id },
    details: { outcome: what.cluster ? 'category' : 'category_here', name: category.id },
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
