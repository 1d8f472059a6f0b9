import { readTestRuns } from '../../breaks/gather/test-runs.js';
import type { Timeline } from '../../breaks/timeline/streaks.js';
import { recordBreaks } from '../../diagnosis/gather/record-breaks.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { clusterReports } from '../../history/cluster-reports.js';
import { FLAKY_FOR, flakinessOf } from '../../history/records/flakiness.js';
import { SEARCH_LENGTH, searchHistory } from '../../history/search/search.js';
import { pipelineUrl } from '../../model/pipeline.js';
import { shorten } from '../../model/text.js';
import { isoTime } from '../../model/time.js';
import { mayReadLogs, type Viewer } from '../../model/viewer.js';
import type { Context } from '../context.js';
import { type BreakDetail, LINE_LENGTH, type SearchAnswer, type TestHistory } from './answers.js';
import { diagnoseFor, readOpenIncidents } from './open-incidents.js';
import { readBranch, watchedBranchesOf } from './watched-branches.js';

const LISTED = 5;

/** Null if there is none, or none that the viewer may read. An id begins with that of the break's first pipeline. */
export async function readBreak(context: Context, id: string, viewer?: Viewer): Promise<BreakDetail | null> {
  const pipelineId = Number.parseInt(id, 10);
  const reader = await context.reads.reader();
  const [record] = await context.store.breaks.find('breakId', [id], {});
  for (const project of await context.scope.allProjects()) {
    if (!mayReadLogs(viewer, project.id) || (record && record.projectId !== project.id)) continue;
    if (!(await unlessDenied(reader.pipeline({ projectId: project.id, pipelineId })))) continue;
    const incidents = (await unlessDenied(readOpenIncidents(context, viewer))) ?? [];
    const incident =
      incidents.find(({ conversation }) => conversation.thread?.record.breaks.some((each) => each.id === id)) ??
      incidents.find(({ links }) => links.some((link) => link.pipelineId === pipelineId));
    const breaks = await diagnoseFor(context, { texts: [pipelineUrl(project, pipelineId)] }, incident, viewer);
    return breaks.find((each) => each.id === id) ?? null;
  }
  return null;
}

/** For a run without the bot's database: puts the watched branches' latest breaks in the one that is in memory. */
export async function readRecentBreaks(context: Context): Promise<Timeline[]> {
  const timelines: Timeline[] = [];
  for (const project of await context.scope.allProjects()) {
    for (const ref of await watchedBranchesOf(context, project)) {
      const { timeline } = await readBranch(context, project, ref);
      await recordBreaks(context, timeline.branch);
      timelines.push(timeline);
    }
  }
  return timelines;
}

export async function readTestHistory(
  context: Context,
  name: string,
  viewer?: Viewer,
  known: Timeline[] = [],
): Promise<TestHistory> {
  const { redact } = context.gitlab;
  const [testId, now] = [redact(name), context.now()];
  const projects: TestHistory['projects'] = [];
  for (const { id, path, url } of await context.scope.allProjects()) {
    if (!mayReadLogs(viewer, id)) continue;
    const timelines = known.filter(({ branch }) => branch.projectId === id);
    const runs = await readTestRuns(context, { projectId: id, testId }, now - FLAKY_FOR, timelines);
    const failed = runs.flatMap(({ failure, ...run }) => (failure ? { ...run, ...failure } : [])).reverse();
    if (failed.length === 0) continue;
    const recent = runs.filter(({ at }) => at >= now - FLAKY_FOR);
    const flaky = flakinessOf(runs, now);
    projects.push({
      project: path,
      runs: recent.length,
      failures: recent.filter(({ failure }) => failure).length,
      flaky: flaky && {
        ...{ flakes: flaky.flakes, runs: flaky.runs, days: flaky.days },
        ...{ since: isoTime(flaky.since), trend: flaky.trend },
      },
      latestFailures: failed.slice(0, LISTED).map(({ at, ref, jobId, passed, error }) => ({
        at: isoTime(at),
        ref: redact(ref),
        jobUrl: `${url}/-/jobs/${jobId}`,
        passedOnRetry: passed,
        untrustedError: shorten(error.text, LINE_LENGTH),
      })),
    });
  }
  return { test: testId, projects };
}

/** Only in the projects that the token may read, since the database may be that of a bot which reads more. */
export async function searchFailures(context: Context, text: string): Promise<SearchAnswer> {
  const place = { projectIds: (await context.scope.allProjects()).map(({ id }) => id) };
  const { clusters, moreClusters, breaks } = await searchHistory(context, text, place, LISTED);
  const reports = await clusterReports(context.store, clusters, context.now(), place);
  return {
    clusters: reports.map(({ id, kind, title, failures, issue }) => ({
      ...{ id, kind, failures, issue },
      untrustedTitle: shorten(title, LINE_LENGTH),
    })),
    moreClusters,
    breaks: breaks.map(({ breakId, projectPath, branch, since, fixedAt, test, job, line, suspectUrl }) => ({
      ...{ id: breakId, project: projectPath, branch: context.gitlab.redact(branch), test, job, suspectUrl },
      since: isoTime(since),
      fixedAt: fixedAt === null ? null : isoTime(fixedAt),
      untrustedError: line && shorten(line, LINE_LENGTH),
    })),
  };
}

/** People and agents know a test as `test_total`, and the history as `tests/test_tax.py::test_total`. */
export async function similarTests(context: Context, name: string): Promise<string[]> {
  const { breaks, clusters } = await searchFailures(context, name.slice(0, SEARCH_LENGTH));
  const names = [
    ...breaks.flatMap(({ test }) => test ?? []),
    ...clusters.flatMap(({ kind, untrustedTitle }) => (kind === 'test' ? untrustedTitle : [])),
  ];
  return [...new Set(names)].filter((each) => each !== name && each.toLowerCase().includes(name.toLowerCase()));
}
