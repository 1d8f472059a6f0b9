const SCRIPT = 'Executing "step_script" stage of the job script\n$ ./build.sh\n';

/** The log of a job whose script has printed this and failed, up to where after_script would start. */
export const unfinishedLog = (output: string) => `${SCRIPT}${output}\n`;
export const failedLog = (output: string) => `${unfinishedLog(output)}ERROR: Job failed: exit code 1\n`;

export const NO_SPACE = "cp: error writing 'out/app.tar': No space left on device";
export const DISK_FULL = failedLog(NO_SPACE);
export const SPEC_FAILED = failedLog(
  '3 examples, 1 failure\n\nFailed examples:\n\nrspec ./spec/user_spec.rb:12 # User has a name',
);
export const PASSED = `${SCRIPT}built\nJob succeeded\n`;
