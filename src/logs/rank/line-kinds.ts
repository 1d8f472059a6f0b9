// What a line is, whichever tool printed it.
import { anyOf } from '../../model/any-of.js';
import { isBookkeeping } from '../dialects/dialect.js';

function lineKind(patterns: RegExp[]): (line: string) => boolean {
  return (line) => {
    for (let at = 0; at < patterns.length; at++) if ((patterns[at] as RegExp).test(line)) return true;
    return false;
  };
}

/** Looks back from the line's end, where a pattern that ends in `$` would be tried at each of its characters. */
function lineEnding({ source }: RegExp): (line: string) => boolean {
  const ending = new RegExp(`(?<=${source})`, 'y');
  return (line) => {
    ending.lastIndex = line.length;
    return ending.test(line);
  };
}

const PACKAGE_SCRIPT = /^> \S+@\S+ [\w:.-]+(?: \/\S+)?$/;
/** A package manager starting a script, as it does once the one before has passed. */
export const startsPackageScript = lineKind([PACKAGE_SCRIPT]);

/** A command as the shell or the runner repeats it, which may hold any text without anything being wrong. */
export const isEcho = lineKind([
  /^(?:\$ |\+{1,9} |Step \d+\/\d+ : |#\d+ \[[^\]]{1,60}\] RUN |(?:##)?\[command\]|The command ".*" failed)/,
  // The banners of npm and pnpm, and BuildKit's heading for the failed step. Gradle begins its messages with `> ` too.
  PACKAGE_SCRIPT,
  /^> [a-z][\w:.-]*$|^ > \[[^\]]{1,60}\] RUN /,
  /(?:^|[\s;(])(?:echo|printf|grep) +(?:-\w+ +)?["']/,
]);

const startsAsPassed = lineKind([
  /^\s*(?:\[info\] +)?(?:[✓✔√] |ok +\d+ |ok {2}\t|--- (?:PASS|SKIP): |=== (?:RUN|CONT|PAUSE) |PASS(?:ED)?[: ]|\[ +(?:OK|RUN) +\] |\[\+\] |\[ *(?:ok|OK|pass|PASS(?:ED)?) *\]:? (?=\D)|✅ |\(pass\) |Passed (?!checks:))/,
]);
const endsAsPassed = lineEnding(
  /(?:\.\. ?ok|[ :] OK| PASSED| Passed +[\d.]+ sec|' passed)(?: +[[(][^\])]{1,20}[\])])?\.?/,
);

export const isPassingTest = (line: string): boolean => startsAsPassed(line) || endsAsPassed(line);

export const isWarning = lineKind([
  /^\W{0,8}(?:npm )?(?:warn(?:ing)?|debug|notice|deprecat\w+|W:)(?!\w)|: warning\b|\(ignored\)|\bignoring\b|\bnon-fatal/i,
  /\b(?:WARN(?:ING)?|DEBUG)\b|level=(?:warn|debug)|"level": ?"(?:warn|debug)|\b[A-Z][a-z]\w*Warning: |^##\[warning\]|\[(?:[Ww]arn(?:ing)?)\]/,
]);

export const announcesRetry = lineKind([
  /\bretrying\b|\bwill (?:be )?retr|\bretry(?: in\b| ?#?\d| attempt)|\btrying again|\bwill try again|\btries (?:remaining|left)|\bfalling back\b|\battempt #?\d+ ?(?:of|\/|failed)/i,
]);

export const announcesGoingOn = lineKind([
  /\b(?:continuing|carrying on|proceeding (?:without|anyway)|ignored|ignoring|non-?(?:fatal|critical|blocking)|not fatal|best.effort)\b|\(optional\)/i,
  /[,;(-] ?skipping\b|\bskipping (?:\w+ )?(?:upload|cache|telemetry|metrics|notification)|\bfalling back\b|\bwill be skipped/i,
]);

const SET_UP = anyOf([
  /^Successfully installed |^added \d+ packages?|^Bundle complete!|^Processing triggers for |^success Saved lockfile/,
  /^-- Build files have been written to|^config\.status: creating |^Generating (?:optimized )?autoload files/,
]);

/** An installation or a `configure` ending well. Nothing above it is why the job failed. */
export const reportsSetUp = lineKind([SET_UP]);

/** A tool's report that it ended well, so that it survived whatever it printed before. */
export const reportsSuccess = lineKind([
  SET_UP,
  /\b(?:examples?|tests?|specs?|assertions), 0 failures(?!, [1-9]\d* error)|^test result: ok\.|^OK(?: \(.*\))?$|^ok {2}\t|^PASS$/,
  /^=* ?\d+ passed(?:, \d+ (?:skipped|warnings?|x\w+|deselected))* in |^\s*Tests:? +(?:\d+ skipped, )?\d+ passed|^\s+\d+ passing\b/,
  /Failures: 0, Errors: 0|^Passed! +- |^100% tests passed|^All tests (?:passed|successful)|\b\d+ passed, 0 failed/,
  /BUILD SUCCESS|^Successfully built |^ +Finished .* target\(s\) in /,
  /[Cc]ompiled successfully|\bsaved \[\d+|^Status: Downloaded newer image|[Ss]ucce(?:eded|ssful) (?:on|after) (?:attempt|retry|\d)/,
]);

/** An image build starting on an instruction, so that what came before did not stop it. */
export const startsBuildStep = lineKind([/^(?:#\d+ \[[^\]]{0,60}\d+\/\d+\]|Step \d+\/\d+ :|STEP \d+\/\d+:) [A-Z]+ /]);

export const isStackFrame = lineKind([
  /^\s*(?:\[\w+\] +)?(?:at \S|from \S+:\d+|# \S+:\d+:in |#\d+ +(?:0x|\/)|\d+: +(?:0x[0-9a-f]+ - |<?\w+::)|\S+:\d+:in [`']|\.\.\. \d+ more)/,
  /^goroutine \d+ .*\]:$|^created by \S|^\t\S+\.(?:go|s):\d+(?: \+0x\w+.*)?$|^[\w/-]+\.[\w./-]*(?:\(\*?\w+\)\.[\w.]+)?\((?:\.\.\.|[{]?0x.*)?\)$|^\s*❯ .*:\d+:\d+$/,
]);

/** Says only that the error is further up, or how many there were. */
export const pointsElsewhere = lineKind([
  /^\W*(?:(?!see )\w+\W+){0,7}(?:see|check|review|fix|address|listed|shown|reported) (?:the )?(?:\w+ ){0,2}above(?: for (?:more )?\w+)?\W*$/i,
  /^\W*(?:failed(?: tests?)?|tests? failed|failures|errors) *[:=] *\d+\W*$/i,
]);

/** Work going well, which ends the block of a failure. */
const showsProgress = lineKind([
  /^\s*(?:\[(?:INFO|info)\] )?(?:Compiling|Checking|Download(?:ing|ed)|Fetching|Installing|Collecting|Unpacking|Setting up|Resolving|Using) [^\s:]+(?: |$)/,
  /^\[ *\d+(?:%|\/\d+)\] (?:Built|Building|Linking|Compiling)|^(?:Get|Match):\d+ |^(?:remote: )?\w+ (?:objects|deltas): +\d+%|^\s*\d+K \.{10}/,
  /^g?make(?:\[\d+\])?: (?:Entering|Leaving) directory|^\[INFO\](?: -*)?\s*$|^[.*]{10,}$|^> Task \S+(?: UP-TO-DATE| NO-SOURCE)?$/,
]);

/** What tools add to every failure, and the job's own last words. */
const isBoilerplate = lineKind([
  /^npm (?:ERR!|error) *(?:$|A complete log|\S*_logs\/|errno|Exit status|This is (?:probably|most likely)|Make sure you|If you do|not with npm|Tell the author|Please include|You can get|There is likely|Or if that|argv|node v|npm +v|Linux|Darwin)/,
  /^info Visit https|^\[ERROR\] *(?:$|To see the full|Re-run Maven|For more information about|\[Help \d\]|-> \[Help)|^\* (?:Try:|Get more help)|^> (?:Run with --|Get more help)/,
  /^(?:real|user|sys)\t|^ERROR: Job failed: (?:command terminated with )?exit (?:code|status) \d+$|Process completed with exit code|^Done\. Your build/,
]);

export const isProgress = (line: string): boolean => showsProgress(line) || isPassingTest(line);

/** A line that is not worth a place in an excerpt: blank, a ruler, a marker or boilerplate. */
export const isFiller = (line: string): boolean =>
  /^[\s|=_─━⎯*#-]*$/.test(line) || isBookkeeping(line) || isBoilerplate(line);
