import { unlessDenied } from '../../gitlab/errors.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import type { Project } from '../../model/pipeline.js';
import type { Instant } from '../../model/time.js';
import type { BreakLink } from '../timeline/break-links.js';
import { isOn, linkedStreaks } from '../timeline/break-links.js';
import type { Streak, Timeline } from '../timeline/streaks.js';
import { withLasting } from './recent-timelines.js';
import { becameDefaultBranch } from './renamed-branch.js';
import type { BreakSources } from './sources.js';
import { watchedProject } from './sources.js';
import { TimelineReader } from './timeline-reader.js';

/** Where a linked failure is gone from GitLab, so many of the newest pipelines are read to see if its job passes. */
const READ_AFTER_VANISHED = 5;

/** The timelines that one task reads, under one budget. */
export class BranchTimelines {
  readonly #open = new Map<string, Promise<TimelineReader>>();

  constructor(
    readonly sources: BreakSources,
    readonly reader: GitLabReader,
  ) {}

  of(project: Project, ref: string, backTo?: number): Promise<TimelineReader> {
    const key = `${project.id} ${ref}`;
    const timeline = this.#open.get(key) ?? TimelineReader.open(this.sources, this.reader, project, ref, backTo);
    this.#open.set(key, timeline);
    return timeline;
  }

  /** The linked breaks of each branch, from their first pipelines to their fixes or the present. */
  async follow(links: BreakLink[], openUntil: Instant): Promise<FollowedBranch[]> {
    const read: { timeline: Timeline; own: BreakLink[]; cutShort: boolean }[] = [];
    for (const branch of links.filter((link, index) => links.findIndex(isOn(link)) === index)) {
      const own = links.filter(isOn(branch));
      const ids = own.map(({ pipelineId }) => pipelineId);
      const project = await watchedProject(this.sources, branch.projectId);
      const reader = project && (await unlessDenied(this.#underPresentName(project, branch.ref, Math.min(...ids))));
      if (!reader) continue;
      await reader.reread(ids);
      for (const link of own.filter((each) => linkedStreaks(reader.timeline.streaks, [each], 0).length === 0))
        await reader.read(reader.listed.filter(({ id }) => id > link.pipelineId).slice(0, READ_AFTER_VANISHED));
      const timeline = await reader.follow((streaks) => linkedStreaks(streaks, own, openUntil));
      read.push({ timeline, own, cutShort: reader.cutShort });
    }
    // Only now, since what failed on one branch bears on the others.
    const followed: FollowedBranch[] = [];
    for (const { own, cutShort, ...each } of read) {
      const timeline = await withLasting(this.sources, each.timeline);
      followed.push({ timeline, streaks: linkedStreaks(timeline.streaks, own, openUntil), links: own, cutShort });
    }
    return followed;
  }

  async #underPresentName(project: Project, ref: string, backTo: number): Promise<TimelineReader> {
    const former = await this.of(project, ref, backTo);
    const { defaultBranch } = project;
    if (!defaultBranch || ref === defaultBranch) return former;
    if (!(await becameDefaultBranch(this.reader, project, former.listed[0]))) return former;
    const present = await this.of(project, defaultBranch);
    present.continues(former);
    return present;
  }
}

export interface FollowedBranch {
  timeline: Timeline;
  streaks: Streak[];
  links: BreakLink[];
  cutShort: boolean;
}
