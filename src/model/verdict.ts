import type { Mentions } from './mentions.js';
import type { Redacted } from './redacted.js';

export const FAMILIES = [
  'test',
  'build',
  'lint',
  'dependency',
  'database',
  'config',
  'auth',
  'network',
  'runner',
  'resources',
  'timeout',
  'artifacts',
  'deploy',
  'unknown',
  'passed',
] as const;
export type Family = (typeof FAMILIES)[number];

/** Weakest first. */
export const CONFIDENCES = ['low', 'medium', 'high'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/** What GitLab knows of a job besides its log. */
export interface LogHints {
  /** Also read what the failure names. */
  mentions?: boolean;
  /** The job's `failure_reason` in GitLab's API. */
  failureReason?: string | null | undefined;
  /** The job's name and stage suggest the family where the log does not. */
  jobName?: string | null | undefined;
  stage?: string | null | undefined;
}

export interface Evidence {
  /** Counts LF-separated lines from 1. */
  line: number;
  text: Redacted;
}

export interface RunnerUp {
  category: string;
  family: Family;
  evidence: Evidence | null;
}

/** One failing test, or one distinct error. */
export interface LogFailure {
  /** The test's whole name. The verdict's `tests` may have only its first line. */
  test: Redacted | null;
  /** Its error as one line: without a tool's margin, and with the line that completes it, such as the value received. */
  line: Redacted;
  /** The same from run to run, whatever fails beside it and wherever its lines move. May be empty. */
  reason: Redacted;
  /** The test's error in the words of a JUnit report, where the log has it. */
  message?: Redacted;
  /** All the error's lines, where `message` leaves some out. */
  wholeMessage?: Redacted;
  /** The line that gives the test's title, where `test` is only its place or its method. */
  title?: Redacted;
  file: Redacted | null;
  /** Opaque, and equal for failures with the same reason. Null for a reason too generic to mean anything. */
  cluster: string | null;
}

/** What one job's log says went wrong. */
export interface Verdict {
  category: string;
  description: string;
  advice: string | null;
  family: Family;
  /** A retry of the same commit would probably pass. */
  transient: boolean;
  confidence: Confidence;
  /** The id of the category's default root cause. */
  rootCause: string;
  pattern: string | null;
  evidence: Evidence | null;
  /** The first failure's `line`, where that is not just the evidence. */
  headline?: Redacted;
  /** One log line per entry, 30 at most. */
  excerpt: Redacted[];
  /** What tells this log's failures from others, which `cluster` is made from. May be empty. */
  reason: Redacted;
  /** 50 at most, the one that `evidence` quotes first. Absent from verdicts that version 0.1 stored. */
  failures?: LogFailure[];
  /** Opaque, and equal for logs that fail the same way. */
  cluster: string | null;
  /** Failing test ids and the files that the failure names, where the tool prints them. */
  tests: Redacted[];
  files: Redacted[];
  runnersUp: RunnerUp[];
  /** The runner cut the log at its size limit, so the real error may be missing. */
  truncated: boolean;
  /** The test runner gave up at a failure, so later tests did not run. Absent otherwise. */
  stoppedEarly?: boolean;
  /** How many tests each run of pytest or RSpec got through. Absent where the log does not say. */
  testsRun?: number[];
  /** How many tests failed by the count of Jest, Vitest, Mocha or Node's runner, if several did. Some may share a name. */
  testsFailed?: number;
  /** The lines in which a further failure would show that no rule knows. Absent when there are none. */
  ending?: Redacted[];
  /** Patterns that took too long on this log and were left out. Absent when there are none. */
  abandonedPatterns?: string[];
  /** What the failure names, for finding suspects. Only there when it was asked for. */
  mentions?: Mentions;
}
