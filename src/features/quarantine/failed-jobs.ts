import { isFixed, jobIdsOf } from '../../diagnosis/analysis.js';
import { rulesOutFlake } from '../../diagnosis/judge/flaky.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { xmlDocumentsIn } from '../../gitlab/test-reports/xml-documents.js';
import { examplesOf } from '../../history/cluster-reports.js';
import { FLAKY_FOR } from '../../history/records/flakiness.js';
import { ourMarkerOn } from '../../incidents/selection.js';
import type { ThreadRecord } from '../../incidents/thread-record.js';
import { groupedBy } from '../../model/grouped.js';
import type { Issue } from '../../model/incident.js';
import type { Project } from '../../model/pipeline.js';
import type { Redacted } from '../../model/redacted.js';
import { problemsOf } from '../../quarantine/judge.js';
import { type Report, readReport } from '../../quarantine/report.js';
import type { Context } from '../context.js';

const EXAMPLES = 20;

/** A failed job that an incident or an issue is about. */
export interface FailedJobOfIssue {
  project: Pick<Project, 'id' | 'path'>;
  id: number;
  /** Those that are known to have failed in it without its report. */
  tests: Redacted[];
  /** The issue is about no other failure of the job. */
  onlyThose: boolean;
  /** If no more than so many of its tests failed, the incident itself shows that they are flaky. */
  shownFlaky: number;
  /** Its failure lasts, and a change is tied to it or it has come too often for a flake. */
  blamed: boolean;
}

/** The worst break's come first, and of those the newest. */
export function jobsOfIncident({ breaks, guess }: ThreadRecord): FailedJobOfIssue[] {
  // Of several breaks, a guess that was frozen by a label may be about any.
  const isGuessedFlaky = breaks.length === 1 && guess?.cause === 'flaky_test' && guess.confidence !== 'low';
  return breaks.flatMap((each) => {
    const passedUnchanged = each.fixedBy?.kind === 'retry' || each.fixedBy?.kind === 'same_commit';
    const shownFlaky = passedUnchanged || isGuessedFlaky ? each.tests : 0;
    const hasRepeated = each.regression?.confirmed === true && !each.symptoms.some(({ history }) => history?.flaky);
    const shared = breaks.filter((other) => other !== each).flatMap(jobIdsOf);
    const jobs = each.symptoms.flatMap(({ project, test, jobs }) =>
      jobs.map(({ id, retry }) => ({
        project,
        id,
        tests: test ? [test] : [],
        onlyThose: false,
        shownFlaky: retry === 'passed' ? Number.POSITIVE_INFINITY : shared.includes(id) ? 0 : shownFlaky,
        blamed: !isFixed(each) && (hasRepeated || rulesOutFlake(each.regression)),
      })),
    );
    return jobs.sort((a, b) => b.id - a.id);
  });
}

/** Of the failures that an issue tracks. Those of a default branch come first, since a merge request may have other tests. */
export async function jobsOfIssue(context: Context, issue: Issue): Promise<FailedJobOfIssue[]> {
  const { store, gitlab, now } = context;
  const { cluster: filedFor, project } = ourMarkerOn(issue, await gitlab.accounts.identity())?.data ?? {};
  // Another project may have a test of the same name.
  const filter = { since: now() - FLAKY_FOR, ...(typeof project === 'number' && { projectIds: [project] }) };
  const rules = (await store.knownIssues.all()).filter(({ issueUrl }) => issueUrl === issue.url);
  const clusters = [...(typeof filedFor === 'string' ? [filedFor] : []), ...rules.map(({ id }) => id)];
  const lists = await Promise.all(clusters.map((id) => examplesOf(store, id, filter, EXAMPLES)));
  const examples = lists
    .flat()
    .sort(
      (a, b) =>
        Number(b.pipeline.onDefaultBranch) - Number(a.pipeline.onDefaultBranch) || b.failure.job.id - a.failure.job.id,
    );
  return [...groupedBy(examples, ({ failure }) => failure.job.id)].map(([id, failures]) => ({
    project: { id: failures[0].pipeline.projectId, path: failures[0].pipeline.projectPath },
    id,
    tests: failures.flatMap(({ failure }) => (failure.origin === 'job' ? [] : failure.testId)),
    onlyThose: true,
    shownFlaky: 0,
    blamed: false,
  }));
}

/** The job's JUnit files, as `quarantine run` reads them. None unless all are sound. */
export async function reportsOf({ gitlab, config }: Context, project: Project, jobId: number): Promise<Report[]> {
  const job = await unlessDenied(gitlab.ci.job(project.id, jobId));
  const files = job ? await gitlab.testReports.filesOfJob(project, job, config.history.junitPaths) : [];
  const options = { redact: gitlab.redact, projectPath: project.path };
  let documents: string[];
  try {
    // GitLab joins a job's files, and an entry needs their number.
    documents = files.flatMap(xmlDocumentsIn);
  } catch {
    return [];
  }
  // Their names are lost. This one allows a file in which every test was skipped.
  const reports = documents.map((xml) => readReport('TEST-job.xml', Buffer.from(xml), options));
  return problemsOf(reports).length > 0 ? [] : reports;
}
