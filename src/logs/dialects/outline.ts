import type { Page } from '../read/page.js';

/**
 * `setup` is the runner's work before the script, `after` whatever follows the script without deciding the job,
 * `upload` the artifact upload after a script that passed, and `closing` the runner's last word.
 */
export type Phase = 'setup' | 'script' | 'after' | 'upload' | 'closing';

/** One command, or one stage of the runner. Its output is the lines in `[start, end)`. */
export interface Step {
  phase: Phase;
  command: string | null;
  start: number;
  end: number;
  /** Null where the CI system does not say, as GitLab does not. */
  failed: boolean | null;
  /** It failed in one of Travis's phases before `script`, which mostly install things. */
  prepares?: boolean;
}

export interface Outline {
  steps: Step[];
  ending: 'passed' | 'failed' | null;
  /** The job runs its remaining commands after one has failed, as on Travis, and not just those that report on it. */
  keepsGoing: boolean;
  /** The index of the line that says that the log was cut. */
  cutAt: number | null;
}

const MAX_STEPS = 5000;
const MAX_COMMAND_LINES = 100;

const GITLAB_STAGES: [RegExp, Phase][] = [
  [/^section_start:\d+:(?:step_\w+|build_script)\b|^Executing "(?:step_\w+|build_script)" stage/, 'script'],
  [/^section_start:\d+:upload_artifacts_on_success|^Uploading artifacts for successful job/, 'upload'],
  [
    /^section_start:\d+:(?:after_script|archive_cache|upload_artifacts_on_failure|cleanup_file_variables)|^Running after[_ ]script|^Saving cache for (?:successful|failed) job|^Uploading artifacts for failed job|^Cleaning up (?:project directory and )?file based variables/,
    'after',
  ],
  [
    /^section_start:\d+:(?:resolve_secrets|prepare_executor|prepare_script|get_sources|restore_cache|download_artifacts)\b|^Running with gitlab-(?:ci-multi-)?runner |^Preparing the "[\w+-]+" executor|^Getting source from Git repository/,
    'setup',
  ],
];

/** How every marker starts: a cheap first look, since it runs on every line. */
const MARKER_STARTS =
  `$ |section_|travis_time:|##[|Run |Running |Executing "|Uploading art|Saving cache|Cleaning up |Preparing the
|Getting source|ERROR: Job f|ERROR: script ret|Error: Process|Job succ|Job's log|The command "|The job |The log |Done. |No output has|Post job
|Finished: |[Pipeline] |Exited with|Build step |Too long with|shell: `.split(/\n?\|/);
const MAY_BE_MARKER = new RegExp(MARKER_STARTS.map((start) => start.replace(/[$[\].]/g, '\\$&')).join('|'), 'y');
const MARKER_INITIALS = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(MARKER_STARTS.some((start) => start.charCodeAt(0) === code)),
);
const FULL_STOP = 46;
const TRAVIS_RESULT = /" (?:failed and )?exited with (\d+)(?: during .*)?\.$/;
const STEP_FAILED =
  /^(?:##\[error\]|Error: )Process completed with exit code|^##\[error\].* exited with code '|^Exited with code |^Build step '.*' marked build as failure/;
const JOB_FAILED =
  /^ERROR: Job failed|^No output has been received in the last|^The job exceeded the maximum time limit|^Too long with no output|^ERROR: script returned exit code/;
const LOG_CUT =
  /^Job's log exceeded limit of|^The (?:job exceeded the maximum log length|log length has exceeded the limit)/;
const RUNNER_ERROR =
  /^##\[error\]The (?:operation was canceled|action .*has timed out|runner has received|job running on)/;
/** After a step's exit code, these say that the runner ended the step. */
const RUNNER_STOPPED = /^##\[error\]The (?:runner has received|job running on)/;
const PASTED_ACTIONS_STEP = /^Run (?!with |the |this |again|it |tests? )[a-z./][\w./@-]*(?: (?!.*[a-z]\.$)|$)/;
const ACTION = /^(?:[\w.-]+\/\S+@\S+|\.?\/\S*|docker:\/\/\S+)$/;
const BOOKKEEPING =
  /^(?:section_(?:start|end):\d+:|travis_(?:time|fold):|##\[(?:end)?group\]|##\[(?:section\]|debug\]|(?:start|end)-action )|\[Pipeline\] )/;

/** A line that the CI system writes for its own use, and does not show. */
export function isBookkeeping(line: string): boolean {
  return BOOKKEEPING.test(line);
}

/** Divides a log into steps by the markers of GitLab, GitHub Actions, Travis, Azure, Jenkins and CircleCI. */
export class OutlineReader {
  private steps: Step[] = [];
  private step: Step = { phase: 'script', command: null, start: 0, end: 0, failed: null };
  private ending: Outline['ending'] = null;
  private cutAt: number | null = null;
  private system: 'gitlab' | 'travis' | 'actions' | null = null;
  /** GitHub Actions is printing a step's script and inputs. */
  private inStepHeader = false;
  private isScriptStep = false;
  /** The line on which Travis last began to report a command's result. */
  private resultStart = -1;
  /** The log does not say when a container action fails, so a job that ends with one may have. */
  private ranContainerLast = false;
  /** The step that was running when the last header began. */
  private interrupted: { step: Step; isScriptStep: boolean } | null = null;
  /** The last line that would start a step, should the log turn out to be pasted from GitHub Actions. */
  private pastedStep: { command: string; index: number } | null = null;

  read(page: Page, firstIndex: number): void {
    const { text } = page;
    for (let offset = 0; offset < page.length; offset++) {
      const start = page.start(offset);
      const end = page.end(offset);
      if (end - start < 3) continue;
      if (MARKER_INITIALS[text.charCodeAt(start) & 0xff]) {
        MAY_BE_MARKER.lastIndex = start;
        if (MAY_BE_MARKER.test(text)) this.readMarker(page.line(offset), firstIndex + offset);
      }
      if (this.system !== 'gitlab' && text.charCodeAt(end - 1) === FULL_STOP) {
        const line = page.line(offset);
        if (line.includes('exited with ')) this.readTravisResult(line, firstIndex + offset);
      }
    }
  }

  finish(lineCount: number): Outline {
    return {
      steps: [...this.steps, { ...this.step, end: lineCount }],
      ending: this.ending,
      keepsGoing: this.system === 'travis',
      cutAt: this.cutAt,
    };
  }

  private readMarker(line: string, index: number): void {
    if (line.startsWith('$ ')) this.readCommand(line.slice(2), index);
    else if (line.startsWith('travis_time:start')) this.readTravisStart(index);
    else if (line.startsWith('The command "')) this.resultStart = /" failed/.test(line) ? -1 : index;
    else if (LOG_CUT.test(line)) this.cutAt = index;
    else if (this.step.command === null && RUNNER_STOPPED.test(line)) this.readJobFailure(index);
    else if (STEP_FAILED.test(line)) this.readStepFailure(index);
    else if (JOB_FAILED.test(line)) this.readJobFailure(index);
    else if (/^(?:Job succeeded|Finished: SUCCESS|Done\. Your build exited with 0\.)\s*$/.test(line))
      this.ending = 'passed';
    else if (/^Finished: (?:FAILURE|UNSTABLE|ABORTED)|^Done\. Your build exited with [1-9]/.test(line))
      this.ending = 'failed';
    else if (this.system !== 'travis' && !this.readGitLabStage(line, index)) this.readOtherMarker(line, index);
  }

  private readCommand(command: string, index: number): void {
    if (this.system === 'actions') return;
    if (this.system === 'travis') {
      // Only the first is Travis's own: package managers echo their scripts in the same way.
      if (this.step.command === null) Object.assign(this.step, { command, start: index + 1 });
      return;
    }
    this.beginCommand(index, command);
  }

  private beginCommand(index: number, command: string | null): void {
    this.begin(this.step.phase === 'after' ? 'after' : 'script', index, command);
  }

  private readStepFailure(index: number): void {
    const pasted = this.system === null ? this.pastedStep : null;
    if (pasted && pasted.index >= this.step.start) this.beginCommand(pasted.index, pasted.command);
    this.endStep(index + 1, true);
  }

  private readTravisStart(index: number): void {
    this.system = 'travis';
    this.begin('script', index);
  }

  private readTravisResult(line: string, index: number): void {
    const code = TRAVIS_RESULT.exec(line)?.[1];
    if (code === undefined || (this.system !== 'travis' && !line.startsWith('The command "'))) return;
    if (this.system !== 'travis') this.reopenStepOf(line.slice('The command "'.length));
    if (line.includes('" failed and exited with ')) this.step.prepares = true;
    // A command of several lines is echoed whole before its output, and again in the result.
    const extraLines = this.resultStart >= this.step.start ? index - this.resultStart : 0;
    const isWhole = extraLines <= MAX_COMMAND_LINES && this.step.start + extraLines <= index - extraLines;
    if (isWhole) this.step.start += extraLines;
    this.endStep(isWhole ? index - extraLines : index, code !== '0');
    this.step.start = index + 1;
  }

  /** Pasted Travis logs have no markers, so a `$` line of a package manager may have been taken for a new step. */
  private reopenStepOf(quotedCommand: string): void {
    const isNamed = ({ command }: Step) => command !== null && quotedCommand.startsWith(command);
    const position = this.steps.findLastIndex((step) => isNamed(step) || step.failed !== null);
    const step = this.steps[position];
    if (isNamed(this.step) || !step || step.failed !== null) return;
    this.steps.length = position;
    this.step = step;
  }

  private readJobFailure(index: number): void {
    this.ending = 'failed';
    if (this.step.phase !== 'closing') this.begin('closing', index - 1);
    this.step.start = Math.min(this.step.start, index);
  }

  private readGitLabStage(line: string, index: number): boolean {
    const phase = GITLAB_STAGES.find(([marker]) => marker.test(line))?.[1];
    if (!phase || this.system === 'actions') return false;
    this.system = 'gitlab';
    this.begin(phase, index);
    return true;
  }

  private readOtherMarker(line: string, index: number): void {
    if (this.system === 'gitlab') return;
    const command = /^##\[(?:group\]Run|section\]Starting:) (.*)/.exec(line)?.[1];
    if (command !== undefined) {
      this.system = 'actions';
      this.inStepHeader = line.startsWith('##[group]');
      this.ranContainerLast = false;
      this.interrupted = { step: this.step, isScriptStep: this.isScriptStep };
      this.beginCommand(index, command);
    } else if (line.startsWith('##[endgroup]') && this.inStepHeader) {
      this.endStepHeader(index);
    } else if (line.startsWith('##[error]')) {
      // A script may annotate errors and still pass. When it fails, the runner says so.
      if (!this.isScriptStep || RUNNER_ERROR.test(line)) this.step.failed = true;
      if (this.step.failed) this.ending = 'failed';
    } else if (line.startsWith('##[command]/usr/bin/docker run ')) {
      this.ranContainerLast = true;
    } else if (line.startsWith('shell: ')) {
      this.isScriptStep = this.inStepHeader;
    } else if (line.startsWith('Cleaning up orphan processes')) {
      this.ending ??= this.system === 'actions' && !this.ranContainerLast ? 'passed' : null;
      this.begin('after', index);
    } else if (line.startsWith('Post job cleanup')) {
      this.begin('after', index);
    } else if (line.startsWith('[Pipeline] { (Declarative: Post Actions)')) {
      this.begin('after', index);
    } else if (/^\[Pipeline\] (?:sh|bat|powershell|pwsh)\b/.test(line)) {
      this.beginCommand(index, null);
    } else if (PASTED_ACTIONS_STEP.test(line)) {
      this.pastedStep = { command: line.slice('Run '.length), index };
    }
  }

  /** A script may open a group of its own called "Run tests", which holds output and starts no step. */
  private endStepHeader(index: number): void {
    this.inStepHeader = false;
    const outer = this.interrupted;
    const isStep = this.isScriptStep || ACTION.test(this.step.command ?? '') || index === this.step.start;
    if (isStep || !outer || outer.step.command === null || this.step.failed) {
      if (!this.step.failed) this.step.start = index + 1;
      return;
    }
    this.steps.pop();
    this.step = outer.step;
    this.isScriptStep = outer.isScriptStep;
  }

  private endStep(end: number, failed: boolean): void {
    this.step.failed = failed;
    if (failed) this.ending = 'failed';
    this.pushStep(end);
    this.step = { phase: this.step.phase, command: null, start: end, end, failed: null };
  }

  /** Starts a step whose output follows the line at `index`. */
  private begin(phase: Phase, index: number, command: string | null = null): void {
    this.pushStep(phase === 'closing' ? index + 1 : index);
    this.step = { phase, command, start: index + 1, end: index + 1, failed: null };
    this.isScriptStep = false;
  }

  private pushStep(end: number): void {
    const { step } = this;
    if (end <= step.start && step.command === null && step.failed === null && step.phase !== 'upload') return;
    this.steps.push({
      ...step,
      command: structuredClone(step.command?.slice(0, 300) ?? null),
      end: Math.max(end, step.start),
    });
    if (this.steps.length > MAX_STEPS) this.steps.splice(MAX_STEPS / 4, MAX_STEPS / 2);
  }
}
