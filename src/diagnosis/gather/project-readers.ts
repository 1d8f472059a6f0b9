import type { BreakSources } from '../../breaks/gather/sources.js';
import { watchedProject } from '../../breaks/gather/sources.js';
import type { BranchPipeline } from '../../breaks/timeline/branch-pipeline.js';
import { pipelineOfJob } from '../../breaks/timeline/branch-pipeline.js';
import type { TimelineStreak } from '../../breaks/timeline/streaks.js';
import { findCiLinks } from '../../gitlab/ci-links.js';
import { Budget, ProjectReader } from '../../gitlab/project-reader.js';
import type { Pipeline, Project } from '../../model/pipeline.js';
import type { Range, SuspectSources } from './find-suspects.js';

/** The most API calls for finding the suspects and the fixes of one incident. */
export const SUSPECT_BUDGET = 150;

/** Reads the repositories that one diagnosis needs, under one budget. */
export class ProjectReaders {
  readonly #budget = new Budget(SUSPECT_BUDGET);
  readonly #readers = new Map<number, ProjectReader>();

  constructor(private readonly sources: BreakSources) {}

  /**
   * The commits between two pipelines of a break: in the project where its job ran or, if that is downstream and
   * did not change, in the one that triggered it. Null if nothing changed.
   */
  async between(
    { timeline, streak: { first } }: TimelineStreak,
    project: Project,
    ...ends: [BranchPipeline, BranchPipeline]
  ): Promise<{ reader: ProjectReader; range: Range } | null> {
    const { projectId, ref } = timeline.branch;
    const reader = this.#readerFor(project);
    const [from, to] = project.id === projectId ? [] : ends.map((end) => pipelineOfJob(end, first.job));
    const downstream =
      from && to && (await Promise.all([reader.pipeline(from.pipelineId), reader.pipeline(to.pipelineId)]));
    if (downstream && downstream[0].sha !== downstream[1].sha)
      return { reader, range: { branch: downstream[1].ref, from: downstream[0].sha, to: downstream[1].sha } };

    const top = project.id === projectId ? project : await watchedProject(this.sources, projectId);
    return top && ends[0].sha !== ends[1].sha
      ? { reader: this.#readerFor(top), range: { branch: ref, from: ends[0].sha, to: ends[1].sha } }
      : null;
  }

  sourcesFor(reader: ProjectReader, jobProject: Project): SuspectSources {
    const { scope, logs } = this.sources;
    const readerOf = async ({ projectId, url }: Pipeline): Promise<ProjectReader | null> => {
      const [link] = findCiLinks(url, await scope.addresses());
      if (projectId === reader.project.id || (projectId === null && !link)) return reader;
      const project = await scope.locate({ id: projectId, path: link?.projectPath ?? null });
      return typeof project === 'string' ? null : this.#readerFor(project);
    };
    return { reader, jobReader: this.#readerFor(jobProject), readerOf, logs };
  }

  #readerFor(project: Project): ProjectReader {
    const reader = this.#readers.get(project.id) ?? new ProjectReader(this.sources.gitlab, project, this.#budget);
    this.#readers.set(project.id, reader);
    return reader;
  }
}
