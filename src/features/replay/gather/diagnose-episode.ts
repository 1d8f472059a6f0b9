import type { BreakSources } from '../../../breaks/gather/sources.js';
import { linkToStreaks } from '../../../breaks/timeline/break-links.js';
import { analyse } from '../../../diagnosis/gather/analyse.js';
import { FROM_SCRATCH } from '../../../diagnosis/gather/analysis-request.js';
import { GitLabError } from '../../../gitlab/errors.js';
import type { Answers } from '../../../gitlab/reader.js';
import type { Episode } from '../decide/episodes.js';
import { type FirstDiagnosis, firstDiagnoses, isIncomplete, type Moment } from '../decide/first-diagnoses.js';
import type { PastHistory } from './history-so-far.js';
import type { PastBranch } from './read-branch.js';
import { sourcesAsOf } from './sources-as-of.js';

/** Each job fails at its own time. Those after these are taken to be more of the same. */
const MOST_MOMENTS = 5;

/** Runs the thread's analysis on each of an episode's breaks, as of the moment when it first failed. */
export async function diagnoseEpisode(
  sources: BreakSources,
  { store, earlierIncidents }: PastHistory,
  answers: Answers,
  { timeline, streaks: all }: Episode<PastBranch>,
): Promise<FirstDiagnosis[]> {
  const moments: Moment[] = [];
  for (const at of [...new Set(all.map(({ since }) => since))].slice(0, MOST_MOMENTS)) {
    const streaks = all.filter(({ since }) => since === at);
    const analysis = await analyse(sourcesAsOf(at, { ...sources, store }, timeline, answers), {
      ...FROM_SCRATCH,
      earlierIncidents,
      // As if one had just been opened, which has earlier incidents' labels looked up.
      incident: { projectId: (await sources.scope.home()).id, iid: 0, title: '', createdAt: at },
      breakLinks: [linkToStreaks(timeline.branch, all[0].first.pipeline, streaks, timeline.streaks)],
    });
    if (isIncomplete(analysis)) throw new GitLabError('GitLab failed to send a part of the evidence.', null);
    moments.push({ at, streaks, analysis });
  }
  return firstDiagnoses(moments, sources.scheme);
}
