// Some programs exit with another code than that of the tests which they ran, and give the true one in their output.
// templates/quarantine.yml does the same in the shell.

/** The line ends with the step's code, or with the signal that killed it. */
const MAKE_FAILED = /^(g?make(?:\[\d+\])?): \*\*\* \[(?:(.+:\d+): )?.*\].* (\S+)$/;
const PHPUNIT_ERRORS = 'ERRORS!';
/** That of make for any failed step, and of PHPUnit for a test that threw. */
const OTHER_CODE = 2;

/** Tells from a command's output whether its exit code stands for failed tests. */
export class ExitCodeReader {
  /** The innermost make comes first. */
  readonly #failedSteps: { make: string; place: string | undefined; ending: string }[] = [];
  #testThrew = false;

  read(line: string): void {
    const [, make, place, ending = ''] = MAKE_FAILED.exec(line) ?? [];
    if (make) this.#failedSteps.push({ make, place, ending });
    this.#testThrew ||= line === PHPUNIT_ERRORS;
  }

  /** The line of a Makefile that failed first, such as `Makefile:3`. */
  get failedAt(): string | undefined {
    return this.#failedSteps[0]?.place;
  }

  whyNotTestsAlone(code: number, failureCode: number): string[] {
    const steps = code === OTHER_CODE ? this.#failedSteps : [];
    if (new Set(steps.map(({ make }) => make)).size < steps.length) return ['several steps of the Makefile failed'];
    const ending = steps[0]?.ending ?? String(code);
    const own = this.#testThrew && ending === String(OTHER_CODE) ? 1 : Number(ending);
    if (own === failureCode || (own === 1 && code === OTHER_CODE && failureCode === OTHER_CODE)) return [];
    const hint = own < 126 ? `. If that is how it says that tests failed, add --failure-code ${own}` : '';
    const what = steps.length > 0 ? "make's step ended" : 'the command exited';
    return [`${what} with ${ending}, not ${failureCode}, so it may have crashed${hint}`];
  }
}
