import { failureId } from '../../breaks/timeline/breaks.js';
import { isDenied } from '../../gitlab/errors.js';
import { type Answers, GitLabReader } from '../../gitlab/reader.js';
import type { Instant } from '../../model/time.js';
import type { Context } from '../context.js';
import { openStore } from '../store.js';
import { type Episode, episodesIn, fixedAt } from './decide/episodes.js';
import { knownCulprit } from './decide/known-culprit.js';
import { incidentsByEpisode, type LinkingIncident, labelOf } from './decide/labels.js';
import type { ReplayedBreak } from './decide/replayed-break.js';
import { diagnoseEpisode } from './gather/diagnose-episode.js';
import { findReverted } from './gather/find-reverted.js';
import { HistorySoFar } from './gather/history-so-far.js';
import { listBranch, type PastBranch, readBranch } from './gather/read-branch.js';
import { readIncidents } from './gather/read-incidents.js';
import { type Observer, Run } from './gather/run.js';

/** It is given nothing to write to GitLab with. */
type ReplayContext = Omit<Context, 'writer'>;

export interface Replay {
  /** Those whose default branch has pipelines. */
  projects: { path: string; branch: string; pipelines: number; unreadPipelines: number }[];
  /** Oldest first. */
  breaks: ReplayedBreak[];
}

/** Diagnoses the default branches' past breaks, and finds out what happened next. The store is for resuming. */
export async function replay(context: ReplayContext, since: Instant, observer: Observer): Promise<Replay> {
  const run = new Run(context.store.checkpoints, observer);
  const branches = await readBranches(context, run, since);
  const episodes = episodesIn(branches, since);
  const incidents = episodes.length > 0 ? await readIncidents(context, run, since) : [];
  const linking = incidents && incidentsByEpisode(episodes, incidents);

  const empty = await openStore({ dataDir: null, notesPerMinute: 1, now: context.now });
  const history = new HistorySoFar(
    context,
    empty,
    branches.flatMap(({ flakes }) => flakes),
  );
  // One at a time, since each is part of the next one's history.
  const breaks = await run
    .step('Diagnosing the breaks', episodes, 1, (episode) =>
      replayEpisode(context, run, history, episode, linking && (linking.get(episode) ?? [])),
    )
    .finally(() => empty.close());
  return {
    projects: branches.map(({ project, branch, read, unread }) => ({
      path: project.path,
      branch: branch.ref,
      pipelines: read,
      unreadPipelines: unread,
    })),
    breaks: breaks.flat(),
  };
}

async function readBranches(context: ReplayContext, run: Run, since: Instant): Promise<PastBranch[]> {
  const { scope } = context;
  const projects = await scope.allProjects();
  for (const { entry, kind } of await scope.watched())
    if (kind === 'missing')
      run.observer.warn(`RCA_WATCH: GitLab has no project or group ${entry} that GITLAB_TOKEN can see.`);

  const branches: PastBranch[] = [];
  for (const project of projects.filter(({ defaultBranch }) => defaultBranch !== null)) {
    const listed = await listBranch(context, project, since).catch((error) => {
      if (!isDenied(error)) throw error;
      run.observer.warn(`${project.path} has no pipelines that the token may list.`);
      return [];
    });
    if (listed.length > 0) branches.push(await readBranch(context, run, project, listed, since));
  }
  return branches;
}

async function replayEpisode(
  context: ReplayContext,
  run: Run,
  history: HistorySoFar,
  episode: Episode<PastBranch>,
  incidents: LinkingIncident[] | null,
): Promise<ReplayedBreak[]> {
  const [{ first, since, start, fix }] = episode.streaks;
  const { id, url } = first.pipeline;
  const answers: Answers = new Map();
  const name = `${failureId(first)} ${fix?.pipeline.id}`;
  const inputs = [
    context.fingerprint,
    start?.id,
    episode.streaks.map((each) => [each.first.attempt.job.id, each.occurrences.length]),
  ];

  const diagnoses = await run.orNull(`the break that began in ${url}`, () =>
    run.kept(`diagnoses ${name}`, inputs, async () =>
      diagnoseEpisode(context, await history.at(since), answers, episode),
    ),
  );
  const known = { project: episode.timeline.project.path, firstFailure: { id, url }, since, fixedAt: fixedAt(episode) };
  const label = incidents ? labelOf(incidents, context.scheme) : 'unreadable';
  if (!diagnoses) return [{ ...known, diagnosis: 'unreadable', reverted: 'unreadable', label }];

  const reverted =
    (await run.orNull(`the fix of the break that began in ${url}`, () =>
      run.kept(`reverted ${name}`, inputs, () =>
        findReverted(context, new GitLabReader(context.gitlab, answers), episode),
      ),
    )) ?? 'unreadable';
  const sameness = diagnoses[0]?.sameness;
  for (const incident of incidents ?? []) if (sameness && !incident.shared) history.addIncident(sameness, incident);

  // One revert and one label say nothing of the breaks beside the leading one.
  return diagnoses.map(({ since, diagnosis }, rank) => ({
    ...known,
    since,
    diagnosis,
    reverted:
      knownCulprit(episode, incidents ?? [], diagnoses.length > 1 ? diagnosis : null) ??
      (rank === 0 || typeof reverted === 'string' ? reverted : 'ambiguous_revert'),
    label: rank === 0 || typeof label === 'string' ? label : 'shared_incident',
  }));
}
