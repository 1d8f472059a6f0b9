import { TEST_RUNNER } from './other-failures.js';
import type { Step } from './script-steps.js';

const RUNS_TESTS = new RegExp(`^${TEST_RUNNER}( |$)|junit|report\\S*\\.xml|\\brun[-_]?tests?\\b`);
const PREPARES = /\b(?:install|add|get)\b|--version/;
/** Nothing is hidden if one of these does not run. */
const CHECKS_NOTHING =
  /^(?:(?:echo|printf|exit|return|true|set|export|cd|popd|rm|cp|mv|mkdir|cat|ls|sleep|kill|trap|deactivate|fi|endif|esac)(?![\w.-])|[:)}]|\w+=\S*$|docker.* (?:down|stop|rm)\b)/;

/** The other branches of an `if` or a `case` would not have run anyway. */
function nextCheck(later: Step[]): Step | undefined {
  let isOtherBranch = false;
  return later.find(({ text }) => {
    if (/^(?:else|elif|;;)(?:$| )/.test(text)) isOtherBranch = true;
    else if (/^(?:fi|endif|esac)$/.test(text)) isOtherBranch = false;
    return !isOtherBranch && !CHECKS_NOTHING.test(text);
  });
}

function follow(steps: Step[], failedAt: string | undefined): { runsTests: boolean; leftOut?: Step } {
  let runsTests = false;
  for (const [index, { text, endsRun, place, inner = [] }] of steps.entries()) {
    const within = follow(inner, failedAt);
    if (within.leftOut) return within;
    const isNamed = RUNS_TESTS.test(text) && !PREPARES.test(text) && !CHECKS_NOTHING.test(text);
    if (!within.runsTests && !isNamed && !(place && place === failedAt)) continue;
    runsTests = true;
    const leftOut = endsRun && nextCheck(steps.slice(index + 1));
    if (leftOut) return { runsTests, leftOut };
  }
  return { runsTests };
}

/** A reason to excuse nothing, if failed tests keep a later step from running. `failedAt` is the place that make named. */
export function whyLeftOut(steps: Step[], failedAt?: string): string[] {
  const { leftOut } = follow(steps, failedAt);
  if (!leftOut) return [];
  const what = leftOut.text === 'done' ? 'the rest of a loop' : `"${leftOut.text}"`;
  return [`failed tests keep ${what} from running. Wrap only the test runner, or run the tests last`];
}
