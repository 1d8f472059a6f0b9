import type { Category } from '../../rules/rule.js';

export type Subject = Pick<Category, 'id' | 'description' | 'advice' | 'family' | 'rootCause' | 'transient'>;

// The verdicts that no rule gives.
export const UNKNOWN: Subject = {
  id: 'unknown',
  description: 'No rule explains this failure.',
  advice: null,
  family: 'unknown',
  rootCause: 'unknown',
  transient: false,
};
export const PASSED: Subject = { ...UNKNOWN, id: 'passed', family: 'passed', description: 'The job succeeded.' };
export const CUT: Subject = {
  ...UNKNOWN,
  id: 'log_truncated',
  description: "The log was cut at the runner's size limit, before the job failed.",
  advice: "Make the job print less, or raise the runner's `output_limit`, and run it again.",
};

export const SILENT: Subject = {
  ...UNKNOWN,
  id: 'silent_failure',
  description: 'The command failed without printing anything.',
  advice: 'Run it without its quiet flags, or with `set -x`, and have it say what it expected.',
};
