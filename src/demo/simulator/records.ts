import type { Instant } from '../../model/time.js';

export interface SimUser {
  id: number;
  username: string;
  bot: boolean;
  token: { value: string; scopes: string[]; expiresAt: Instant | null } | null;
}

export interface SimProject {
  id: number;
  path: string;
  url: string;
  visibility: 'private' | 'internal' | 'public';
  publicJobs: boolean;
  /** Access levels by user id, for those who differ from the default, Maintainer. 0 is no member. */
  roles: Map<number, number>;
  labels: { name: string; color: string; description: string }[];
  issues: SimIssue[];
  hooks: SimHook[];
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
  /** Present on a trigger job; its pipeline is null when that could not be created. */
  trigger?: { downstream: SimPipeline | null };
}

/** An answer other than success, as GitLab would give it. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}
