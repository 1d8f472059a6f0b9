import type { Pipeline } from '../../model/pipeline.js';
import type { BranchPipeline } from './branch-pipeline.js';
import { isScheduled } from './branch-pipeline.js';
import type { Streak } from './streaks.js';

/** How far to look for a last pass among pipelines of the break's own kind, pushed or scheduled, and of the other. */
const LOOK_BACK = { own: 30, other: 3 };
/** With more than this to catch up on, the newest come first, so that the present is right even if the calls run out. */
const LONG_BACKLOG = 10;
const AT_A_TIME = 4;

/** The pipelines of a listing, newest first, that could still move the start or the end of these breaks. */
export function nextToRead(
  streaks: Streak[],
  listed: Pipeline[],
  isUnread: (pipeline: Pipeline) => boolean,
): Pipeline[] {
  const next = streaks.flatMap((each) => [
    ...before(each, listed, isUnread),
    ...after(each, listed.filter(isUnread), listed),
  ]);
  return [...new Set(next)].slice(0, 2 * AT_A_TIME);
}

function before(
  { first, lastPass }: Streak,
  listed: Pipeline[],
  isUnread: (pipeline: Pipeline) => boolean,
): Pipeline[] {
  const earlier = listed.filter(({ id }) => id < first.pipeline.id);
  const isOwnKind = (pipeline: Pick<Pipeline, 'source'>): boolean =>
    isScheduled(pipeline) === isScheduled(first.pipeline);
  const since = (pass: BranchPipeline | null) => (pipeline: Pipeline) =>
    pipeline.id > (pass?.id ?? 0) && isUnread(pipeline);
  const ownPass = isScheduled(first.pipeline) && lastPass && !isOwnKind(lastPass) ? null : lastPass;
  const own = earlier.filter(isOwnKind).slice(0, LOOK_BACK.own).filter(since(ownPass));
  const other = earlier
    .filter((pipeline) => !isOwnKind(pipeline))
    .slice(0, LOOK_BACK.other)
    .filter(since(lastPass));
  // The pass is usually the very first.
  return (own.length > 0 ? own : other).slice(0, own[0] === earlier[0] ? 1 : AT_A_TIME);
}

function after({ first, fix, occurrences }: Streak, unread: Pipeline[], listed: Pipeline[]): Pipeline[] {
  const onlyScheduled = occurrences.every(({ pipeline }) => isScheduled(pipeline));
  const later = unread.filter(
    ({ id }) => id > first.pipeline.id && id < (fix?.pipeline.id ?? Number.POSITIVE_INFINITY),
  );
  const ownKind = later.filter((pipeline) => isScheduled(pipeline) === onlyScheduled);
  const backlog = ownKind.length > 0 ? ownKind : later.filter((pipeline) => listed.indexOf(pipeline) < LONG_BACKLOG);
  const newest =
    backlog.length > LONG_BACKLOG ? backlog.filter((pipeline) => listed.indexOf(pipeline) < AT_A_TIME) : [];
  return newest.length > 0 ? newest : backlog.slice(-AT_A_TIME);
}
