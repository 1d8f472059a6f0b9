import { sameOnTarget } from '../../breaks/timeline/origins.js';
import { type Analysis, type JudgedBreak, jobIdsOf } from '../../diagnosis/analysis.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { isGuarded } from '../../incidents/selection.js';
import { mergeRequestOfRef } from '../../model/pipeline.js';
import type { Context } from '../context.js';
import { readBranch } from './watched-branches.js';

/** Marks a topic branch's breaks that the default branch had first. An excuse needs a merge request's diff, so this is a hint. */
export async function besideDefaultBranch(context: Context, analysis: Analysis): Promise<Analysis> {
  const breaks: JudgedBreak[] = [];
  for (const each of analysis.breaks) breaks.push((await unlessDenied(compared(context, each))) ?? each);
  return { ...analysis, breaks };
}

async function compared(context: Context, judged: JudgedBreak): Promise<JudgedBreak> {
  const { branch, origin, fixedBy, symptoms } = judged;
  if (origin || fixedBy || !branch || mergeRequestOfRef(branch)) return judged;
  const project = await context.scope.locate(symptoms[0].project);
  if (typeof project === 'string') return judged;
  const target = project.defaultBranch;
  if (!target || branch === target || isGuarded(context.config, project, branch)) return judged;

  const jobIds = jobIdsOf(judged);
  const own = (await readBranch(context, project, branch)).failing.filter(({ occurrences }) =>
    occurrences.some(({ attempt }) => jobIds.includes(attempt.job.id)),
  );
  if (own.length === 0) return judged;
  const { failing } = await readBranch(context, project, target);
  if (own.some((each) => sameOnTarget(each, failing).length === 0)) return judged;
  return { ...judged, origin: 'target_branch', trace: { target, fixed: false, noMergeRequest: true } };
}
