import { z } from 'zod';
import { protects } from '../model/branch-name.js';
import type { Pipeline, PipelineRef } from '../model/pipeline.js';
import { isProbeBranch, PROBE_COMMIT_MESSAGE } from '../model/probe.js';
import type { Redacted } from '../model/redacted.js';
import type { Instant } from '../model/time.js';
import type { Api } from './api.js';
import { pipelineSchema } from './ci.js';
import { isDenied, passOverRefusal, unlessDenied } from './errors.js';
import { instant, optional } from './issue-payloads.js';

const named = z.object({ name: z.string() });
const lintPayload = z.object({
  valid: optional(z.boolean()),
  errors: z.string().array().catch([]),
  merged_yaml: optional(z.string()),
  jobs: named.extend({ environment: z.unknown().optional() }).array().catch([]),
});
const branchSchema = named
  .extend({
    protected: optional(z.boolean()),
    commit: z.object({ id: z.string(), title: optional(z.string()), committed_date: optional(instant) }),
  })
  .transform(({ name, commit, ...branch }) => ({
    name,
    sha: commit.id,
    isProtected: branch.protected,
    /** Nobody has pushed on top of the probe's commit. */
    isUntouched: (commit.title ?? PROBE_COMMIT_MESSAGE) === PROBE_COMMIT_MESSAGE,
    committedAt: commit.committed_date,
  }));

export type ProbeBranch = z.output<typeof branchSchema>;

/** One job's run on one commit of the past. */
export interface Probe {
  projectId: number;
  branch: string;
  sha: string;
  configPath: string;
  config: string;
}

/** What it takes to run a job again on another commit. */
export class Probes {
  constructor(private readonly api: Api) {}

  /** A commit's configuration with its includes. It is not redacted, since it goes back to GitLab. */
  async mergedConfig(projectId: number, sha: string): Promise<string | null> {
    const lint = await this.#lint(projectId, { content_ref: sha }).catch(passOverRefusal);
    return lint && lint.valid !== false ? lint.merged_yaml : null;
  }

  /** The jobs that GitLab would start on the branch, with any that a policy adds, or else its complaint. */
  async dryRun({ projectId, branch }: Probe, sha: string): Promise<{ name: string; deploys: boolean }[] | Redacted> {
    const query = { content_ref: sha, dry_run: 'true', dry_run_ref: branch, include_jobs: 'true' };
    const { valid, errors, jobs } = await this.#lint(projectId, query);
    if (valid === false || jobs.length === 0) return this.api.redact(errors[0] ?? 'The pipeline would have no jobs.');
    return jobs.map(({ name, environment }) => ({ name, deploys: Boolean(environment) }));
  }

  /** The rule that would protect a branch of this name, false if there is none, and null if the token may not know. */
  async protectingRule(projectId: number, branch: string): Promise<string | false | null> {
    try {
      for await (const { name } of this.api.pages(
        named,
        'protected branch',
        `projects/${projectId}/protected_branches`,
        {},
      ))
        if (protects(name, branch)) return name;
      return false;
    } catch (error) {
      if (isDenied(error)) return null;
      throw error;
    }
  }

  branch(projectId: number, name: string): Promise<ProbeBranch | null> {
    const reply = this.api.get(`projects/${projectId}/repository/branches/${encodeURIComponent(name)}`);
    return unlessDenied(this.api.read(branchSchema, 'branch', reply));
  }

  /** The names of the probes' branches that were made before then. */
  async branchesBefore(projectId: number, before: Instant): Promise<string[]> {
    const path = `projects/${projectId}/repository/branches`;
    const names: string[] = [];
    for await (const { name, committedAt } of this.api.pages(branchSchema, 'branch', path, { search: 'bisect-' }))
      if (isProbeBranch(name) && committedAt !== null && committedAt < before) names.push(name);
    return names;
  }

  /** Makes the branch and its commit in one call, so that the old commit's own pipeline is never due. Returns the commit. */
  async commit({ projectId, branch, sha, configPath, config }: Probe): Promise<string> {
    const actions = [{ action: 'update', file_path: configPath, content: config }];
    const body = { branch, start_sha: sha, commit_message: PROBE_COMMIT_MESSAGE, actions };
    const reply = this.#post(`projects/${projectId}/repository/commits`, body);
    return (await this.api.read(z.object({ id: z.string() }), 'commit', reply)).id;
  }

  createPipeline({ projectId, branch }: Probe): Promise<Pipeline> {
    const reply = this.#post(`projects/${projectId}/pipeline`, { ref: branch });
    return this.api.read(pipelineSchema(this.api.redact), 'pipeline', reply);
  }

  async cancel({ projectId, pipelineId }: PipelineRef): Promise<void> {
    await this.#post(`projects/${projectId}/pipelines/${pipelineId}/cancel`, {}).catch(passOverRefusal);
  }

  #lint(projectId: number, query: Record<string, string>): Promise<z.output<typeof lintPayload>> {
    return this.api.read(lintPayload, 'configuration', this.api.get(`projects/${projectId}/ci/lint`, query));
  }

  async #post(path: string, body: Record<string, unknown>): Promise<unknown> {
    return (await this.api.rest.requester.post(path, { body })).body;
  }
}
