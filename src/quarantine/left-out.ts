import { TEST_RUNNER } from './other-failures.js';
import type { Step } from './script-steps.js';

const RUNS_TESTS = new RegExp(`^${TEST_RUNNER}( |$)|junit|report\\S*\\.xml|\\brun[-_]?tests?\\b`);
const PREPARES = /\b(?:install|add|get)\b|--version/;
/** Nothing is hidden if one of these does not run. */
const CHECKS_NOTHING =
  /^(?:(?:echo|printf|exit|return|true|set|export|cd|popd|rm|cp|mv|mkdir|cat|ls|sleep|kill|trap|wait|deactivate|fi|endif|esac)(?![\w.-])|[:)};]|(?:\[+|test) .*\$(?:\?|\{?(?:rc|code|status|ret|fail|exit))|\w+=\S*$|docker.* (?:down|stop|rm)\b)/;

/** A function or a script that only prints or cleans up is none. */
function isCheck({ text, inner = [] }: Step): boolean {
  return !CHECKS_NOTHING.test(text) && (inner.length === 0 || inner.some(isCheck));
}

/** The other branches of an `if` or a `case` would not have run anyway. */
function nextCheck(later: Step[]): Step | undefined {
  let isOtherBranch = false;
  return later.find((step) => {
    const { text } = step;
    if (/^(?:else|elif|;;)(?:$| )/.test(text)) isOtherBranch = true;
    else if (/^(?:fi|endif|esac)$/.test(text)) isOtherBranch = false;
    return !isOtherBranch && isCheck(step);
  });
}

interface Followed {
  runsTests: boolean;
  /** What the failed tests may hide. */
  reason?: string;
}

function follow(steps: Step[], failedAt: string | undefined): Followed {
  const tests: Step[] = [];
  for (const [index, step] of steps.entries()) {
    const { text, endsRun, place, inner = [] } = step;
    const within = follow(inner, failedAt);
    if (within.reason) return within;
    const isNamed = RUNS_TESTS.test(text) && !PREPARES.test(text) && !CHECKS_NOTHING.test(text);
    if (!within.runsTests && !isNamed && !(place && place === failedAt)) continue;
    tests.push(step);
    const leftOut = endsRun && nextCheck(steps.slice(index + 1));
    if (!leftOut) continue;
    const what = leftOut.text === 'done' ? 'the rest of a loop' : `"${leftOut.text}"`;
    return { runsTests: true, reason: `failed tests keep ${what} from running` };
  }
  // Where the run goes on after the tests, its code is the last step's, or that of any step whose failure is noted.
  const rival =
    tests.some(({ endsRun }) => !endsRun) &&
    steps.find(
      (step) =>
        (step.sharesCode || step === steps.at(-1)) && step.text !== 'done' && !tests.includes(step) && isCheck(step),
    );
  return { runsTests: tests.length > 0, ...(rival && { reason: `the exit code may be that of "${rival.text}"` }) };
}

/**
 * A reason to excuse nothing, if failed tests keep a later step from running, or cannot be told from its failure.
 * `failedAt` is the place that make named.
 */
export function whyLeftOut(steps: Step[], failedAt?: string): string[] {
  const { reason } = follow(steps, failedAt);
  return reason ? [`${reason}. Wrap only the test runner, or run the tests last`] : [];
}
