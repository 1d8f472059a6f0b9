import { unlessDenied } from '../../gitlab/errors.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import { countsForBranch, type Pipeline, type Project } from '../../model/pipeline.js';
import type { Branch } from '../timeline/branch-pipeline.js';
import { hasStuckJob, isScheduled } from '../timeline/branch-pipeline.js';
import { withErasedKept } from '../timeline/erased-logs.js';
import { nextToRead } from '../timeline/next-to-read.js';
import type { Streak, Timeline } from '../timeline/streaks.js';
import type { Reach, StoredPipeline } from './branch-pipelines.js';
import { readBranchPipeline } from './read-branch-pipeline.js';
import { type Correct, isComparable, loadTimeline, timelineOf, withLasting } from './recent-timelines.js';
import type { BreakSources } from './sources.js';
import { corrector } from './sources.js';

/** The calls after which a task reads no further pipeline. One that has been begun is read whole. */
export const TIMELINE_BUDGET = 300;
const MOST_LISTED = 300;
/** How many pipelines a listing should hold from before the oldest one of interest. */
const MARGIN = 50;
const NOTHING_RAN = new Set(['created', 'skipped']);

/** From the database alone. */
export async function storedTimeline(
  sources: BreakSources,
  branch: Branch,
  around?: number,
  reach?: Reach,
): Promise<Timeline> {
  return withLasting(sources, await loadTimeline(sources, branch, around, reach));
}

/** Fills a branch's timeline in from GitLab, reading only what the database lacks and the breaks of interest need. */
export class TimelineReader {
  readonly branch: Branch;
  /** Newest first. */
  listed: Pipeline[] = [];
  /** The budget ran out with something left to read. */
  cutShort = false;
  readonly #known = new Map<number, StoredPipeline>();
  readonly #readNow = new Set<number>();
  #listedSchedules = false;
  #timeline: Timeline | null = null;

  private constructor(
    private readonly sources: BreakSources,
    private readonly reader: GitLabReader,
    readonly project: Project,
    ref: string,
    private readonly correct: Correct,
  ) {
    this.branch = { projectId: project.id, ref };
  }

  /** `backTo` is the oldest pipeline of interest. */
  static async open(
    sources: BreakSources,
    reader: GitLabReader,
    project: Project,
    ref: string,
    backTo?: number,
  ): Promise<TimelineReader> {
    const timeline = new TimelineReader(sources, reader, project, ref, await corrector(sources));
    for (const stored of await sources.store.branches.of(timeline.branch))
      timeline.#known.set(stored.pipeline.id, stored);
    const reaches = (listed: Pipeline[]): boolean => backTo === undefined || (listed.at(-MARGIN)?.id ?? 0) < backTo;
    timeline.#add(
      await reader.pipelines(project.id, { ref }, (listed) => reaches(listed) || listed.length >= MOST_LISTED),
    );
    return timeline;
  }

  get timeline(): Timeline {
    this.#timeline ??= timelineOf(this.branch, [...this.#known.values()], this.sources.version, this.correct);
    return this.#timeline;
  }

  isUnread = ({ id, status, updatedAt }: Pipeline): boolean => {
    const { pipeline, events, seen } = this.#known.get(id) ?? {};
    if (this.#readNow.has(id) || NOTHING_RAN.has(status)) return false;
    return (
      !pipeline ||
      events !== seen ||
      pipeline.updatedAt !== updatedAt ||
      pipeline.status !== status ||
      !isComparable(pipeline, this.sources.version) ||
      // A pipeline that runs is not updated when a runner takes one of its jobs.
      (pipeline.running && hasStuckJob(pipeline))
    );
  };

  /** Takes in the pipelines that the branch had under its former name. */
  continues(former: TimelineReader): void {
    this.#add(former.listed);
    for (const [id, stored] of former.#known) if (!this.#known.has(id)) this.#known.set(id, stored);
    this.#timeline = null;
  }

  /** Reads these pipelines whatever is known of them. */
  async reread(ids: number[]): Promise<void> {
    for (const pipelineId of new Set(ids)) {
      const pipeline =
        this.listed.find(({ id }) => id === pipelineId) ??
        (await unlessDenied(this.reader.pipeline({ projectId: this.project.id, pipelineId })));
      if (!pipeline || !countsForBranch(pipeline) || this.#readNow.has(pipelineId)) continue;
      this.#add([pipeline]);
      await this.#read(pipeline);
    }
  }

  /** Those that an event was about since they were read, listed or not. */
  get stale(): number[] {
    return [...this.#known].flatMap(([id, { events, seen }]) => (events === seen ? [] : [id]));
  }

  async read(pipelines: Pipeline[]): Promise<void> {
    for (const pipeline of pipelines.filter(this.isUnread)) {
      this.cutShort ||= this.reader.calls >= TIMELINE_BUDGET;
      if (!this.cutShort) await this.#read(pipeline);
    }
  }

  /** Reads on until the chosen breaks' starts and ends are certain. */
  async follow(choose: (streaks: Streak[]) => Streak[]): Promise<Timeline> {
    for (;;) {
      const { timeline } = this;
      const chosen = choose(timeline.streaks);
      if (chosen.some(({ first }) => isScheduled(first.pipeline))) await this.#listSchedules();
      const next = nextToRead(chosen, this.listed, this.isUnread);
      if (next.length === 0 || this.cutShort) return timeline;
      await this.read(next);
    }
  }

  /** A nightly job's last pass may lie hundreds of pushes back. */
  async #listSchedules(): Promise<void> {
    if (this.#listedSchedules) return;
    this.#listedSchedules = true;
    this.#add(await this.reader.pipelines(this.project.id, { ref: this.branch.ref, source: 'schedule' }));
  }

  #add(pipelines: Pipeline[]): void {
    this.listed = [...new Map([...pipelines, ...this.listed].map((each) => [each.id, each])).values()].sort(
      (a, b) => b.id - a.id,
    );
  }

  async #read(listed: Pipeline): Promise<void> {
    const { events = 0, pipeline: earlier } = this.#known.get(listed.id) ?? {};
    const reading = await readBranchPipeline(this.sources, this.reader, this.project, listed);
    const pipeline = withErasedKept(reading.pipeline, earlier);
    const seen = reading.incomplete ? -1 : events;
    await this.sources.store.branches.save(this.branch, pipeline, seen);
    this.#known.set(listed.id, { pipeline, events, seen });
    this.#readNow.add(listed.id);
    this.#timeline = null;
  }
}
