import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { IssueRef } from '../../model/incident.js';
import type { Instant } from '../../model/time.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Branch, BranchPipeline } from './branch-pipeline.js';
import { isScheduled, WHOLE_PIPELINE } from './branch-pipeline.js';
import type { Streak } from './streaks.js';
import { hasFailedTooOften, isConfirmed } from './streaks.js';

/** Points at breaks by where they failed, which stays true when a late result moves them or the rules change. */
export const breakLinkSchema = z.object({
  projectId: z.int(),
  /** Empty in a marker whose readers may not see the project's pipelines. */
  ref: z.string(),
  pipelineId: z.int(),
  /** Null for every job of the pipeline. */
  jobIds: z.array(z.int()).nullable(),
  /** Breaks that also failed in one of these earlier jobs are not meant. */
  apartFrom: z.array(z.int()),
});

export type BreakLink = z.infer<typeof breakLinkSchema>;

export function isOn(branch: Branch): (other: Branch) => boolean {
  return ({ projectId, ref }) => projectId === branch.projectId && ref === branch.ref;
}

function isLinked({ occurrences }: Streak, { pipelineId, jobIds, apartFrom }: BreakLink): boolean {
  const failedIn = (ids: number[]): boolean => occurrences.some(({ attempt }) => ids.includes(attempt.job.id));
  if (failedIn(apartFrom)) return false;
  return jobIds
    ? failedIn(jobIds)
    : occurrences.some(({ pipeline, attempt }) => pipeline.id === pipelineId || attempt.job.pipelineId === pipelineId);
}

/** A link to these breaks, which all failed in the pipeline, and to none that is older. */
export function linkToStreaks(branch: Branch, pipeline: BranchPipeline, some: Streak[], all: Streak[]): BreakLink {
  const attemptsOf = ({ occurrences }: Streak): number[] =>
    occurrences.flatMap((each) =>
      each.pipeline === pipeline && each.job !== WHOLE_PIPELINE ? [each.attempt.job.id] : [],
    );
  const jobIds = [...new Set(some.flatMap(attemptsOf))];
  const older = all.filter(
    (each) =>
      each.first.pipeline !== pipeline &&
      !some.some(({ occurrences }) => occurrences.some(({ attempt }) => attempt === each.first.attempt)) &&
      attemptsOf(each).some((id) => jobIds.includes(id)),
  );
  const apartFrom = [...new Set(older.map(({ first }) => first.attempt.job.id))];
  return {
    projectId: branch.projectId,
    ref: branch.ref,
    pipelineId: pipeline.id,
    jobIds: jobIds.length > 0 ? jobIds : null,
    apartFrom,
  };
}

/** The later one began where the earlier one failed, was hidden or only just ended, so the branch was never green in between. */
export function overlaps(earlier: Streak, later: Streak): boolean {
  const { pipeline } = later.first;
  return (
    earlier.fix?.pipeline === pipeline ||
    earlier.occurrences.some((each) => each.pipeline === pipeline) ||
    hides(later, earlier)
  );
}

/**
 * The earlier one was neither seen nor fixed where the later one began, as when a suite stops early or is not built.
 * Another job must have broken right on top of it, or a job that no longer runs would draw in every later break.
 */
function hides({ first, start }: Streak, { occurrences, fix }: Streak): boolean {
  const { id } = first.pipeline;
  if (blamesEnvironment(first.attempt.verdict) || (fix && fix.pipeline.id < id)) return false;
  return occurrences.some(
    ({ pipeline, job }) =>
      pipeline.id < id &&
      isScheduled(pipeline) === isScheduled(first.pipeline) &&
      (job === first.job || (start !== null && start.id <= pipeline.id)),
  );
}

/** The later one came and went before the pass between the two was known, so until then they were one break. */
function wasTakenFor(earlier: Streak, later: Streak): boolean {
  if (!earlier.fix || !later.fix || earlier.first.failure.signature !== later.first.failure.signature) return false;
  return earlier.first.pipeline.id < later.first.pipeline.id && later.fix.at < earlier.fix.at;
}

/**
 * An incident's breaks: those that it links to, and the lasting ones that began on top of them until `openUntil`.
 * One that began beside a singly linked job, and one that a retry cured, are not its business.
 */
export function linkedStreaks(all: Streak[], links: BreakLink[], openUntil: Instant): Streak[] {
  const chosen = new Set(all.filter((each) => links.some((link) => isLinked(each, link))));
  const isLasting = ({ first, fix }: Streak): boolean =>
    !blamesEnvironment(first.attempt.verdict) && fix?.pipeline !== first.pipeline;
  for (const each of all) {
    if (chosen.has(each)) continue;
    if ([...chosen].some((other) => wasTakenFor(other, each))) chosen.add(each);
    if (each.since > openUntil || !isLasting(each)) continue;
    if (
      [...chosen].some(
        (other) => isLasting(other) && other.first.pipeline !== each.first.pipeline && overlaps(other, each),
      )
    )
      chosen.add(each);
  }
  return all.filter((each) => chosen.has(each));
}

/** Changes whenever a thread about these breaks would. A third failure is news only if they `mayPass` by themselves. */
export function stateOf(streaks: Streak[], mayPass = false): string {
  const states = streaks.map((each) =>
    [
      each.first.attempt.job.id,
      each.first.pipeline.id,
      each.start?.id,
      each.fix?.pipeline.id,
      isConfirmed(each),
      ...(each.lasting === 'survived' ? [each.lasting] : []),
      ...(mayPass ? [hasFailedTooOften(each)] : []),
    ].join(),
  );
  return createHash('sha256')
    .update([...new Set(states)].sort().join(' '))
    .digest('base64url')
    .slice(0, 16);
}

/** An incident's breaks on one branch, and the state in which its thread shows them. */
export interface BranchWatch {
  branch: Branch;
  links: BreakLink[];
  openUntil: Instant;
  state: string;
  /** The thread takes one of them for a flake, or for one more round of a break that keeps returning. */
  mayPass?: boolean;
  closed?: boolean;
}

export function watchOver(
  branch: Branch,
  some: Streak[],
  all: Streak[],
  openUntil: Instant,
  mayPass = false,
): BranchWatch {
  const beginnings = [...new Set(some.map(({ first }) => first.pipeline))];
  const links = beginnings.map((pipeline) =>
    linkToStreaks(
      branch,
      pipeline,
      some.filter(({ first }) => first.pipeline === pipeline),
      all,
    ),
  );
  return { branch, links, openUntil, mayPass, state: stateOf(linkedStreaks(all, links, openUntil), mayPass) };
}

/** The open incidents that are about each break, oldest first. */
export function incidentsByStreak(
  all: Streak[],
  watches: (BranchWatch & { incident: IssueRef })[],
): Map<Streak, IssueRef[]> {
  const incidents = new Map(all.map((each): [Streak, IssueRef[]] => [each, []]));
  const open = watches.filter(({ closed }) => !closed).sort((a, b) => a.incident.iid - b.incident.iid);
  for (const { links, openUntil, incident } of open) {
    for (const each of linkedStreaks(all, links, openUntil)) incidents.get(each)?.push(incident);
  }
  return incidents;
}
