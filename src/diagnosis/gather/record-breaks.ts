import { isDeepStrictEqual } from 'node:util';
import { readBranchPipeline } from '../../breaks/gather/read-branch-pipeline.js';
import { type BreakSources, watchedProject } from '../../breaks/gather/sources.js';
import { storedTimeline } from '../../breaks/gather/timeline-reader.js';
import type { Branch } from '../../breaks/timeline/branch-pipeline.js';
import { breaksOf } from '../../breaks/timeline/breaks.js';
import { isErased } from '../../breaks/timeline/erased-logs.js';
import { redSpansOf } from '../../breaks/timeline/red-spans.js';
import { lastFailedAt, type Timeline } from '../../breaks/timeline/streaks.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import { groupedBy } from '../../model/grouped.js';
import type { Pipeline, Project } from '../../model/pipeline.js';
import { DAY } from '../../model/time.js';
import type { Investigation } from '../analysis.js';
import { breakRecordOf } from '../judge/break-record.js';
import {
  inputsOf,
  investigationIn,
  isCheckedForReverts,
  needsSuspects,
  partAsInvestigated,
  stillHolds,
} from '../judge/investigation.js';
import { investigate } from './investigate.js';
import { SUSPECT_BUDGET } from './ranges.js';

/** Each may take 150 calls, so a task with more to do goes on later. */
const SEARCHES_PER_TASK = 4;
/** A break that was fixed longer ago is searched only for an incident. */
const WORTH_A_SEARCH = 7 * DAY;

interface Recording {
  /** A pipeline of the past, around which the timeline is read. */
  around?: number;
  countsHours?: boolean;
  /** These have just been made, and take the place of the stored ones. */
  found?: Investigation[];
}

/** Finds the suspects and fixes of a branch's recent breaks, whether or not they have an incident. */
export async function investigateBranch(
  sources: BreakSources,
  unlimited: GitLabReader,
  timeline: Timeline,
): Promise<{ found: Investigation[]; unfinished: boolean }> {
  const recent = breaksOf(timeline.streaks).filter(
    (each) =>
      needsSuspects(each) &&
      each.streaks.some((streak) => !streak.fix || lastFailedAt(streak) > sources.now() - WORTH_A_SEARCH),
  );
  const known = await sources.store.investigations.beganIn<Investigation>(
    recent.map(({ streaks }) => streaks[0].first.pipeline.id),
  );
  const isDue = (among: Investigation[]) => (each: (typeof recent)[number]) => {
    const holding = stillHolds(among, inputsOf(each, sources.version), [], true);
    return holding.length === 0 || !partAsInvestigated(each, holding).every(isCheckedForReverts);
  };
  const due = recent.filter(isDue(known)).reverse();
  const found: Investigation[] = [];
  for (const whole of due.slice(0, SEARCHES_PER_TASK)) {
    const reader = unlimited.withBudget(SUSPECT_BUDGET);
    const began = whole.streaks[0].first.pipeline.id;
    const cleared = [
      ...new Set(known.flatMap(({ id, cleared }) => (Number.parseInt(id, 10) === began && cleared) || [])),
    ];
    const investigator = { sources, reader, known, cleared, searchesAgain: false, findsSuspects: true };
    found.push(...(await investigate(investigator, timeline, whole)).map(({ investigation }) => investigation));
  }
  return { found, unfinished: due.some(isDue(found)) };
}

/** Works the branch's breaks out anew for the reports, and its red spans if they count. It calls GitLab for nothing. */
export async function recordBreaks(
  sources: BreakSources,
  branch: Branch,
  { around, countsHours = false, found = [] }: Recording = {},
): Promise<void> {
  const { store } = sources;
  const project = await watchedProject(sources, branch.projectId);
  if (!project) return;
  // Another task may add a pipeline meanwhile, and write before this one does.
  for (let written: object | null = null; ; ) {
    const timeline = await storedTimeline(sources, branch, around);
    const wholes = breaksOf(timeline.streaks);
    const pipelineIds = timeline.pipelines.map(({ id }) => id);
    const stored = await store.investigations.beganIn<Investigation>(
      wholes.map(({ streaks }) => streaks[0].first.pipeline.id),
    );
    // A tie holds even if the break has moved on since its search, and the rule for an outage needs it.
    const tied = found.filter((each) => each.tied).map(investigationIn);
    const earlier = groupedBy([...tied, ...stored], ({ id }) => Number.parseInt(id, 10));
    const breaks = wholes.flatMap((whole) => {
      const inputs = inputsOf(whole, sources.version);
      const fresh = found.filter((each) => each.inputs === inputs).map(investigationIn);
      // An outdated one stands until the next search, so that no suspect goes missing meanwhile.
      return partAsInvestigated(
        whole,
        fresh.length > 0 ? fresh : (earlier.get(whole.streaks[0].first.pipeline.id) ?? []),
      );
    });
    const spans = redSpansOf(timeline);
    const records = breaks.map((each) => breakRecordOf(timeline, project.path, each));
    const investigations = breaks.flatMap(({ investigation }) => (investigation.inputs ? investigation : []));
    if (isDeepStrictEqual(written, { spans, records })) return;

    if (countsHours) await store.redSpans.replace(branch, timeline.pipelines, spans);
    await store.investigations.replace(stored, investigations);
    const unsearched = breaks.filter(
      ({ investigation, lead }) => !investigation.inputs || isErased(lead.first.attempt),
    );
    const unsearchedIds = new Set(unsearched.map(({ id }) => id));
    await store.breaks.replace(
      project.id,
      branch.ref,
      pipelineIds,
      records,
      unsearchedIds,
      sources.now() - WORTH_A_SEARCH,
    );
    written = { spans, records };
  }
}

/** Adds a pipeline of the past to its branch's timeline, unless it is there. Returns whether it brought failures. */
export async function addToTimeline(
  sources: BreakSources,
  reader: GitLabReader,
  project: Project,
  pipeline: Pipeline,
): Promise<boolean> {
  let isNews = false;
  const branch = { projectId: project.id, ref: pipeline.ref };
  const known = (await sources.store.branches.of(branch, pipeline.id)).find((each) => each.pipeline.id === pipeline.id);
  if (known?.pipeline.updatedAt !== pipeline.updatedAt || known.pipeline.status !== pipeline.status) {
    const reading = await readBranchPipeline(sources, reader, project, pipeline);
    await sources.store.branches.save(branch, reading.pipeline, reading.incomplete ? -1 : (known?.events ?? 0));
    isNews = Object.keys(reading.pipeline.failed).length > 0;
  }
  await recordBreaks(sources, branch, { around: pipeline.id, countsHours: true });
  return isNews;
}
