import { unlessDenied } from '../gitlab/errors.js';
import type { GitLabReader } from '../gitlab/reader.js';
import type { ReportedProject, TestReport } from '../gitlab/test-reports/test-reports.js';
import { suiteOf } from './match-tests.js';

const MOST_CHILDREN = 50;

/**
 * A pipeline's test report, without the suites that a job of a child pipeline has a part in. Since 18.6 GitLab merges
 * those into the parent's by name, so a job that shares its name with one is left to its own JUnit files or its log.
 */
export async function ownReport(
  reader: GitLabReader,
  project: ReportedProject,
  pipelineId: number,
): Promise<TestReport> {
  const projectId = project.id;
  const report = await reader.testReport(project, pipelineId);
  const family = report.suites.size > 0 ? [pipelineId] : [];
  const mixed = new Set<unknown>();
  for (const id of family) {
    const ref = { projectId, pipelineId: id };
    const jobs = id === pipelineId ? [] : await unlessDenied(reader.jobs(ref));
    for (const { name } of jobs ?? []) mixed.add(suiteOf(name, report.suites));
    for (const { downstream } of (await unlessDenied(reader.bridges(ref))) ?? [])
      if (downstream && (downstream.projectId ?? projectId) === projectId && family.length <= MOST_CHILDREN)
        family.push(downstream.id);
  }
  return mixed.size > 0
    ? { ...report, suites: new Map([...report.suites].filter(([, suite]) => !mixed.has(suite))) }
    : report;
}
