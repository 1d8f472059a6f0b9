import type { Redacted } from './redacted.js';

/** Who can see something, narrowest first. */
export const AUDIENCES = ['members', 'signed-in', 'everyone'] as const;
export type Audience = (typeof AUDIENCES)[number];

export function isNarrower(a: Audience, b: Audience): boolean {
  return AUDIENCES.indexOf(a) < AUDIENCES.indexOf(b);
}

export interface Project {
  id: number;
  path: string;
  url: string;
  issueAudience: Audience;
  logAudience: Audience;
}

export interface Job {
  id: number;
  name: Redacted;
  pipelineId: number;
  status: string;
  allowFailure: boolean;
  failureReason: string | null;
  erased: boolean;
}

/** A trigger job. It has no log of its own. */
export interface Bridge extends Job {
  downstream: { id: number; projectId: number | null; url: string | null; status: string } | null;
}

const ACTIVE_STATUSES = new Set(['waiting_for_resource', 'preparing', 'pending', 'running']);

export function isActive(status: string): boolean {
  return ACTIVE_STATUSES.has(status);
}

export interface PipelineRef {
  projectId: number;
  pipelineId: number;
}

/** A pipeline or job that some text points at. */
export interface CiLink {
  kind: 'pipeline' | 'job';
  projectPath: string;
  id: number;
}
