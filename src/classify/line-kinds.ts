// What a line is, whichever tool printed it.

const ECHO =
  /^(?:\$ |\++ |Step \d+\/\d+ : |#\d+ \[[^\]]{1,60}\] RUN |##\[command\]|\[command\])|(?:^|[\s;(])(?:echo|printf) +(?:-\w+ +)?["']/;
const PASSING_TEST =
  /^\s*(?:[✓✔√] |ok \d+ |--- PASS: |=== (?:RUN|CONT|PAUSE) |PASS(?:ED)?[: ]|\[ +(?:OK|RUN) +\] |\[\+\] |Passed )|(?:\.\.\. ?ok| PASSED(?: +\[ *\d+%\])?)$/;
const WARNING =
  /^\W{0,8}(?:npm )?(?:warn(?:ing)?|debug|notice|deprecat\w+)\b|\bWARN(?:ING)?\b|: warning\b|\(ignored\)|\bignoring\b/i;
const RETRY =
  /\bretry(?:ing)?\b(?! (?:limit|count))|\btrying again|\bwill try again|\btries remaining|\battempt \d+ (?:of|\/)/i;

/** A command as the shell or the runner repeats it, which may hold any text without anything being wrong. */
export function isEcho(line: string): boolean {
  return ECHO.test(line);
}

export function isPassingTest(line: string): boolean {
  return PASSING_TEST.test(line);
}

export function isWarning(line: string): boolean {
  return WARNING.test(line);
}

export function announcesRetry(line: string): boolean {
  return RETRY.test(line);
}
