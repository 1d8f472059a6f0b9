import { parse } from 'yaml';
import { ROLES } from '../gitlab/administration.js';
import { protects } from '../model/branch-name.js';
import { type Call, found, type Routes } from './call.js';
import { pipelinePayload, timestamp } from './payloads.js';
import type { Pipelines } from './pipelines.js';
import { Refusal, type SimCommit } from './records.js';
import type { Repositories } from './repositories.js';
import { commitOf } from './repository-routes.js';

interface ConfiguredJob {
  name: string;
  stage: string;
  environment: string | null;
}

/** The CI file as of a commit. The simulator resolves no includes, so it is given as merged. */
export function ciFileOf(commit: SimCommit | undefined): string | undefined {
  return commit && (commit.ciFile ?? ciFileOf(commit.parents[0]));
}

function jobsIn(call: Call, commit: SimCommit): ConfiguredJob[] {
  const config: Record<string, { script?: unknown; stage?: string; environment?: string; parallel?: number }> = parse(
    ciFileOf(commit) ?? '{}',
  );
  const own = Object.entries(config).filter(([name, job]) => job.script && !name.startsWith('.'));
  return [
    ...own.flatMap(([name, { stage = 'test', environment = null, parallel }]) =>
      Array.from({ length: parallel ?? 1 }, (_, index) => ({
        name: parallel ? `${name} ${index + 1}/${parallel}` : name,
        stage,
        environment,
      })),
    ),
    ...(call.project().policyJobs ?? []).map((name) => ({ name, stage: 'test', environment: null })),
  ];
}

function branchPayload(call: Call, name: string, { sha, title, committedAt }: SimCommit): object {
  const rules = call.world.protections.filter(({ project, kind }) => project === call.project() && kind === 'branch');
  const commit = { id: sha, title, committed_date: timestamp(committedAt) };
  return { name, commit, protected: rules.some((rule) => protects(rule.name, name)) };
}

/** What it takes to run a job on an old commit. Its jobs stay running until a test ends them. */
export const probeRoutes = (repositories: Repositories, pipelines: Pipelines, others: Routes): Routes => ({
  'GET /projects/:project/ci/lint': (call) => {
    const { commits, head } = call.project();
    const commit =
      call.param('content_ref') === 'main' ? (head ?? undefined) : commits.get(call.param('content_ref') ?? '');
    const file = ciFileOf(commit);
    if (!commit || !file) return found(others['GET /projects/:project/ci/lint'])(call);
    return { valid: true, errors: [], merged_yaml: file, jobs: jobsIn(call, commit) };
  },
  'GET /projects/:project/repository/branches': (call) => {
    const matching = [...(call.project().branches ?? [])].filter(([name]) => name.includes(call.param('search') ?? ''));
    return call.page(matching, ([name, commit]) => branchPayload(call, name, commit));
  },
  'GET /projects/:project/repository/branches/:branch': (call) => {
    const name = call.param('branch') ?? '';
    return branchPayload(call, name, found(call.project().branches?.get(name)));
  },
  'POST /projects/:project/repository/commits': (call) => {
    const [project, branch = '', title = ''] = [
      call.project(ROLES.developer),
      call.param('branch'),
      call.param('commit_message'),
    ];
    if (!call.param('start_sha')) return found(others['POST /projects/:project/repository/commits'])(call);
    if (project.branches?.has(branch)) throw new Refusal(400, `A branch called '${branch}' already exists.`);
    const rule = project.pushRules?.branchName;
    if (rule && !rule.test(branch))
      throw new Refusal(400, `Branch name '${branch}' does not follow the pattern '${rule.source}'`);
    const [{ file_path, content }] = call.request.body.actions as [{ file_path: string; content: string }];
    project.branches = (project.branches ?? new Map()).set(branch, commitOf(call, 'start_sha'));
    const commit = repositories.pushTo(project, branch, call.user, title, [file_path]);
    Object.assign(commit, { ciFile: content, committedAt: call.world.now() });
    const status = title.includes('[skip ci]') ? 'skipped' : 'running';
    const jobs = jobsIn(call, commit).map(({ name }) => ({ name, status }));
    pipelines.run(project, jobs, { ref: branch, sha: commit.sha });
    return { id: commit.sha };
  },
  'POST /projects/:project/pipeline': (call) => {
    const [project, ref = ''] = [call.project(ROLES.developer), call.param('ref')];
    const commit = project.branches?.get(ref);
    if (!commit) throw new Refusal(400, 'Reference not found');
    const jobs = jobsIn(call, commit).map(({ name, stage }) => ({ name, stage, status: 'running' }));
    return pipelinePayload(pipelines.run(project, jobs, { ref, sha: commit.sha, source: 'api' }));
  },
  'POST /projects/:project/pipelines/:pipeline/cancel': (call) => {
    const project = call.project(ROLES.developer);
    const pipeline = found(
      call.world.pipelines.find((each) => each.project === project && call.allows('pipeline', each.id)),
    );
    for (const job of pipeline.jobs) if (job.status === 'running') pipelines.update(job, { status: 'canceled' });
    return pipelinePayload(pipeline);
  },
});
