// What a line is, whichever tool printed it.
import { isBookkeeping } from '../dialects/outline.js';

export function anyOf(patterns: RegExp[], flags = ''): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}

const PACKAGE_SCRIPT = /^> \S+@\S+ [\w:.-]+(?: \/\S+)?$/;

const ECHO = anyOf([
  /^(?:\$ |\+{1,9} |Step \d+\/\d+ : |#\d+ \[[^\]]{1,60}\] RUN |(?:##)?\[command\]|The command ".*" failed)/,
  // The banners of npm and pnpm, and BuildKit's heading for the failed step. Gradle begins its messages with `> ` too.
  PACKAGE_SCRIPT,
  /^> [a-z][\w:.-]*$|^ > \[[^\]]{1,60}\] RUN /,
  /(?:^|[\s;(])(?:echo|printf|grep) +(?:-\w+ +)?["']/,
]);

const PASSING_TEST = anyOf([
  /^\s*(?:\[info\] +)?(?:[✓✔√] |ok +\d+ |ok {2}\t|--- (?:PASS|SKIP): |=== (?:RUN|CONT|PAUSE) |PASS(?:ED)?[: ]|\[ +(?:OK|RUN) +\] |\[\+\] |\[ *(?:ok|OK|pass|PASS(?:ED)?) *\]:? (?=\D)|✅ |Passed (?!checks:))/,
  /(?:\.\. ?ok|[ :] OK| PASSED| Passed +[\d.]+ sec|' passed)(?: +[[(][^\])]{1,20}[\])])?\.?$/,
]);

const WARNING =
  /^\W{0,8}(?:npm )?(?:warn(?:ing)?|debug|notice|deprecat\w+|W:)(?!\w)|: warning\b|\(ignored\)|\bignoring\b|\bnon-fatal/i;
const WARNING_LEVEL = /\b(?:WARN(?:ING)?|DEBUG)\b|level=(?:warn|debug)/;

const RETRY =
  /\bretrying\b|\bwill (?:be )?retr|\bretry(?: in\b| ?#?\d| attempt)|\btrying again|\bwill try again|\btries (?:remaining|left)|\bfalling back\b|\battempt #?\d+ ?(?:of|\/|failed)/i;

const SET_UP = anyOf([
  /^Successfully installed |^added \d+ packages?|^Bundle complete!|^Processing triggers for |^success Saved lockfile/,
  /^-- Build files have been written to|^config\.status: creating |^Generating (?:optimized )?autoload files/,
]);

const SUCCESS = anyOf([
  SET_UP,
  /\b(?:examples?|tests?|specs?|assertions), 0 failures(?!, [1-9]\d* error)|^test result: ok\.|^OK(?: \(.*\))?$|^ok {2}\t|^PASS$/,
  /^=* ?\d+ passed(?:, \d+ (?:skipped|warnings?|x\w+|deselected))* in |^\s*Tests:? +(?:\d+ skipped, )?\d+ passed|^\s+\d+ passing\b/,
  /Failures: 0, Errors: 0|^Passed! +- |^100% tests passed|^All tests (?:passed|successful)|\b\d+ passed, 0 failed/,
  /BUILD SUCCESS|^Successfully built |^ +Finished .* target\(s\) in /,
  /[Cc]ompiled successfully|\bsaved \[\d+|^Status: Downloaded newer image|[Ss]ucce(?:eded|ssful) (?:on|after) (?:attempt|retry|\d)/,
]);

const IMAGE_BUILD_STEP = /^(?:#\d+ \[[^\]]{0,60}\d+\/\d+\]|Step \d+\/\d+ :|STEP \d+\/\d+:) [A-Z]+ /;

const STACK_FRAME =
  /^\s*(?:\[\w+\] +)?(?:at \S|from \S+:\d+|# \S+:\d+:in |#\d+ +(?:0x|\/)|\d+: +(?:0x[0-9a-f]+ - |<?\w+::)|\S+:\d+:in [`']|\.\.\. \d+ more)/;

/** Work going well, which ends the block of a failure. */
const PROGRESS = anyOf([
  /^\s*(?:\[(?:INFO|info)\] )?(?:Compiling|Checking|Download(?:ing|ed)|Fetching|Installing|Collecting|Unpacking|Setting up|Resolving|Using) [^\s:]+(?: |$)/,
  /^\[ *\d+(?:%|\/\d+)\] (?:Built|Building|Linking|Compiling)|^(?:Get|Hit):\d+ |^(?:remote: )?\w+ (?:objects|deltas): +\d+%|^\s*\d+K \.{10}/,
  /^g?make(?:\[\d+\])?: (?:Entering|Leaving) directory|^\[INFO\](?: -*)?\s*$|^[.*]{10,}$|^> Task \S+(?: UP-TO-DATE| NO-SOURCE)?$/,
]);

/** What tools add to every failure, and the job's own last words. */
const BOILERPLATE = anyOf([
  /^npm (?:ERR!|error) *(?:$|A complete log|\S*_logs\/|errno|Exit status|This is (?:probably|most likely)|Make sure you|If you do|not with npm|Tell the author|Please include|You can get|There is likely|Or if that|argv|node v|npm +v|Linux|Darwin)/,
  /^info Visit https|^\[ERROR\] *(?:$|To see the full|Re-run Maven|For more information about|\[Help \d\]|-> \[Help)|^\* (?:Try:|Get more help)|^> (?:Run with --|Get more help)/,
  /^(?:real|user|sys)\t|^ERROR: Job failed: (?:command terminated with )?exit (?:code|status) \d+$|Process completed with exit code|^Done\. Your build/,
]);

/** A command as the shell or the runner repeats it, which may hold any text without anything being wrong. */
export function isEcho(line: string): boolean {
  return ECHO.test(line);
}

export function isPassingTest(line: string): boolean {
  return PASSING_TEST.test(line);
}

export function isWarning(line: string): boolean {
  return WARNING.test(line) || WARNING_LEVEL.test(line);
}

export function announcesRetry(line: string): boolean {
  return RETRY.test(line);
}

/** A tool's report that it ended well, so that it survived whatever it printed before. */
export function reportsSuccess(line: string): boolean {
  return SUCCESS.test(line);
}

/** An installation or a `configure` ending well. Nothing above it is why the job failed. */
export function reportsSetUp(line: string): boolean {
  return SET_UP.test(line);
}

/** An image build starting on an instruction, so that what came before did not stop it. */
export function startsBuildStep(line: string): boolean {
  return IMAGE_BUILD_STEP.test(line);
}

/** A package manager starting a script, as it does once the one before has passed. */
export function startsPackageScript(line: string): boolean {
  return PACKAGE_SCRIPT.test(line);
}

export function isStackFrame(line: string): boolean {
  return STACK_FRAME.test(line);
}

export function isProgress(line: string): boolean {
  return PROGRESS.test(line) || PASSING_TEST.test(line);
}

/** A line that is not worth a place in an excerpt: blank, a ruler, a marker or boilerplate. */
export function isFiller(line: string): boolean {
  return /^[\s|=_─━⎯*#-]*$/.test(line) || isBookkeeping(line) || BOILERPLATE.test(line);
}
