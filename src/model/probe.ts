/** The message of a probe's only commit. The push itself must start nothing. */
export const PROBE_COMMIT_MESSAGE = 'Run one job again to find what broke it [skip ci]';

const PROBE_BRANCH = /bisect-\d+-[0-9a-f]{6}-run\d+-step\d+$/;

/** One name for each run, which is how a second try finds the first. */
export function probeBranch(prefix: string, failureId: string, run: number, step: number): string {
  return `${prefix}bisect-${failureId}-run${run}-step${step}`;
}

/** Its pipelines are the bot's experiments on old commits, and say nothing of the project. */
export function isProbeBranch(ref: string): boolean {
  return PROBE_BRANCH.test(ref);
}
