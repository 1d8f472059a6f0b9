import { isFixed } from '../../diagnosis/analysis.js';
import { isPartial } from '../../diagnosis/judge/unanswered.js';
import { ROLES } from '../../gitlab/administration.js';
import { isDenied, isRefusal, isUnavailable, unlessDenied } from '../../gitlab/errors.js';
import type { BisectFacts, BisectProgress } from '../../incidents/bisecting.js';
import type { Note } from '../../model/incident.js';
import { earliest, MINUTE } from '../../model/time.js';
import { TryLater } from '../../model/try-later.js';
import { publish } from '../../publish/actions.js';
import type { Context } from '../context.js';
import { type Advanced, advance, begin } from './advance.js';
import { askedTarget, unaskedTarget } from './decide/choose.js';
import { isRunning, LONGEST_RUN, pollAt } from './decide/next-run.js';
import { runsToday } from './gather/read-probes.js';

const AFTER_A_REFUSAL = 10 * MINUTE;

/** Moves an incident's bisection on, and begins one that is asked for or due. An incident has one under way at most. */
export async function bisect(context: Context, facts: BisectFacts): Promise<BisectProgress> {
  const { config, now } = context;
  const progress: BisectProgress = { bisections: facts.bisections, reports: [], accepted: [], lookAgainAt: null };
  const running = () => progress.bisections.find(isRunning);
  const take = ({ bisection, report }: Advanced): void => {
    if (bisection)
      progress.bisections = [...progress.bisections.filter(({ failure }) => failure !== bisection.failure), bisection];
    if (report) progress.reports.push(report);
  };

  try {
    const recorded = running();
    if (recorded) take(await advance(context, facts, recorded));
    for (const request of facts.requests) {
      const answer = await answerTo(context, { ...facts, bisections: progress.bisections }, request);
      if (!answer) continue;
      take(answer);
      progress.accepted.push(request.id);
    }
    // What has just been settled is not in the analysis yet.
    const isIdle = !running() && progress.reports.length === 0;
    const unasked = isIdle && unaskedTarget(facts.analysis, facts.issue, progress.bisections, config);
    if (unasked && (await runsToday(context, unasked.timeline.branch.projectId)) < config.bisect.maxRunsPerDay)
      take(await begin(context, unasked));
  } catch (error) {
    // The thread does not wait for a probe.
    if (error instanceof TryLater || isUnavailable(error)) return { ...progress, lookAgainAt: now() + MINUTE };
    if (!isRefusal(error)) throw error;
    context.log.warn(`Cannot go on bisecting for #${facts.ref.iid}: ${error.message}`);
    return { ...progress, lookAgainAt: now() + AFTER_A_REFUSAL };
  }
  const current = running();
  const isWaiting = progress.accepted.length < facts.requests.length;
  return {
    ...progress,
    lookAgainAt: earliest(current ? pollAt(current, now()) : null, isWaiting ? now() + MINUTE : null),
  };
}

/** Null while GitLab fails to say what is broken, since a refusal would use the command up. */
async function answerTo(context: Context, { analysis, bisections }: BisectFacts, note: Note): Promise<Advanced | null> {
  const { gitlab, config } = context;
  const askedIn = note.id;
  const target = askedTarget(analysis, config);
  if (!target && isPartial(analysis)) return null;
  if (!target) return { report: { outcome: analysis.breaks.every(isFixed) ? 'nothing_fails' : 'no_range', askedIn } };
  // The bot's token must not lend anybody rights that they lack in the project where it would act.
  const role = await unlessDenied(gitlab.administration.accessLevel(target.timeline.branch.projectId, note.author.id));
  if ((role ?? 0) < ROLES.developer) return { report: { outcome: 'not_allowed', askedIn } };
  if (bisections.some(isRunning)) return { report: { outcome: 'running', askedIn } };
  const earlier = bisections.find(({ failure }) => failure === target.failure);
  return begin(context, target, earlier, askedIn);
}

/** An incident that is deleted or ignored in the middle of a run cannot clear up after itself. */
export async function removeForgottenProbes({ config, gitlab, store, writer, now }: Context): Promise<void> {
  if (config.bisect.jobs.length === 0) return;
  for (const projectId of await store.incidentPipelines.projectIds()) {
    try {
      for (const branch of await gitlab.probes.branchesBefore(projectId, now() - LONGEST_RUN))
        await publish(writer, [{ type: 'end-probe', projectId, branch, cancel: null }]);
    } catch (error) {
      if (!isDenied(error) && !isUnavailable(error)) throw error;
    }
  }
}
