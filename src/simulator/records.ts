import type { Instant } from '../model/time.js';

export interface SimUser {
  id: number;
  username: string;
  bot: boolean;
  /** Sees an internal project only as its member. */
  external?: boolean;
  blocked?: boolean;
  token: {
    value: string;
    scopes: string[];
    granular?: boolean /** What a fine-grained one may not read. */;
    lacks?: RegExp;
    expiresAt: Instant | null;
  } | null;
}

export interface SimProject {
  id: number;
  path: string;
  url: string;
  visibility: 'private' | 'internal' | 'public';
  publicJobs: boolean;
  /** The default is `main`. */
  defaultBranch?: string;
  forkOf?: SimProject;
  /** The features that are for members only. The others are for everyone who sees the project. */
  membersOnly?: ('issues' | 'merge_requests' | 'repository' | 'builds')[];
  /** Access levels by user id, for those who differ from the default, Maintainer. 0 is no member. */
  roles: Map<number, number>;
  labels: { name: string; color: string; description: string }[];
  issues: SimIssue[];
  hooks: SimHook[];
  /** The default branch's files by path, for those that the bot reads. */
  files: Record<string, string>;
  commits: Map<string, SimCommit>;
  /** The last commit of the default branch. */
  head: SimCommit | null;
  mergeRequests: SimMergeRequest[];
  /** All but the default branch. */
  branches?: Map<string, SimCommit>;
  /** Who made each branch through the API, oldest first. */
  branchEvents?: { branch: string; user: SimUser }[];
  /** What a new branch's name, and a new commit's message, must match. */
  pushRules?: { branchName?: RegExp; commitMessage?: RegExp };
  /** The jobs that a policy adds to every pipeline that the API starts. */
  policyJobs?: string[];
  /** Its top-level group's plan on GitLab.com. A self-managed GitLab has none. */
  plan?: 'free' | 'premium';
  /** Who may deploy to the environments of a tier, as its top-level group has set it. */
  protectedTiers?: Record<string, number[]>;
}

export interface SimCommit {
  sha: string;
  title: string;
  /** The message below the title. */
  body?: string;
  author?: SimUser;
  /** The CI file that it writes, with its includes merged. Later commits have the same. */
  ciFile?: string;
  /** The text of the files that it writes. They become the project's when it is merged. */
  contents?: Record<string, string>;
  committedAt?: Instant;
  /** Later changes keep it from being reverted. */
  conflicts?: boolean;
  parents: SimCommit[];
  /** The paths that it changes. A merge commit changes none of its own. */
  files: string[];
  /** What GitLab sends for some of them. The others have an empty diff. */
  diffs?: Record<string, SimDiff>;
}

export interface SimDiff {
  diff?: string;
  old_path?: string;
  new_file?: boolean;
  deleted_file?: boolean;
  too_large?: boolean;
  collapsed?: boolean;
  generated_file?: boolean;
}

export interface SimMergeRequest {
  iid: number;
  project: SimProject;
  /** Null for a fork that has been deleted. */
  source: SimProject | null;
  url: string;
  title: string;
  description?: string;
  /** The default is `topic-IID`. */
  sourceBranch?: string;
  createdAt?: Instant;
  closed?: boolean;
  notes?: Pick<SimNote, 'id' | 'body' | 'author'>[];
  author: SimUser;
  /** The commit of the default branch that it branches from. */
  base: SimCommit;
  /** Oldest first. */
  commits: SimCommit[];
  pipelines: SimPipeline[];
  updatedAt: Instant;
  /** `tip` is the last of the commits that a rebase at the merge wrote. */
  merged: { at: Instant; mergeCommit: SimCommit | null; squashCommit: SimCommit | null; tip?: SimCommit } | null;
}

export interface SimTestCase {
  name: string;
  classname?: string;
  file?: string;
  status: 'success' | 'failed' | 'error' | 'skipped';
  system_output?: unknown;
  execution_time?: number;
}

export interface SimHook {
  id: number;
  /** As the API takes them: `url`, `token`, `issues_events` and so on. */
  settings: Record<string, unknown>;
  /** The outcome of each delivery, oldest first. */
  deliveries: string[];
}

export interface SimIssue {
  id: number;
  iid: number;
  project: SimProject;
  url: string;
  type: 'incident' | 'issue' | 'task';
  title: string;
  description: string;
  labels: string[];
  confidential: boolean;
  author: SimUser;
  assignees: SimUser[];
  createdAt: Instant;
  updatedAt: Instant;
  closed: { at: Instant; by: SimUser; duplicateOf?: SimIssue; movedToId?: number } | null;
  discussions: SimDiscussion[];
  labelEvents: { id: number; label: string; action: 'add' | 'remove'; user: SimUser; at: Instant }[];
}

export interface SimDiscussion {
  id: string;
  resolved: boolean;
  notes: SimNote[];
}

export interface SimNote {
  id: number;
  body: string;
  author: SimUser;
  createdAt: Instant;
  system: boolean;
  internal: boolean;
}

export interface SimPipeline {
  id: number;
  project: SimProject;
  url: string;
  ref: string;
  sha: string;
  source: string;
  /** Of a merge request. Some servers list its pipelines under that branch too. */
  sourceBranch?: string;
  yamlErrors: string | null;
  createdAt: Instant;
  updatedAt: Instant;
  jobs: SimJob[];
}

export interface SimJob {
  id: number;
  pipeline: SimPipeline;
  url: string;
  name: string;
  stage: string;
  status: string;
  allowFailure: boolean;
  failureReason: string | null;
  log: string | Uint8Array;
  erased: boolean;
  retried: boolean;
  createdAt: Instant;
  /** For a manual job that was played. The others start when they are created. */
  startedAt?: Instant;
  finishedAt: Instant;
  seconds: number;
  /** Those that its runner must have. */
  tags?: string[];
  /** Present on a commit status, which is listed neither among the jobs nor among the trigger jobs. */
  external?: { targetUrl?: string; description?: string };
  /** Where it deploys to. */
  environment?: string;
  /** It only stops that environment, and so has no deployment. */
  stopsEnvironment?: boolean;
  /** What it adds to the pipeline's test report. Without any, that is made from its `junit` artifact, unless that is packed. */
  tests: SimTestCase[];
  /** The bytes of its `junit` artifact. */
  junit: Uint8Array | null;
  /** Its archive's files by path. */
  archive: Record<string, string>;
  /** Present on a trigger job; its pipeline is null when that could not be created. */
  trigger?: { downstream: SimPipeline | null };
}

/** An answer other than success, as GitLab would give it. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
    /** Further fields of its body. */
    readonly fields: object = {},
  ) {
    super(message);
  }
}
