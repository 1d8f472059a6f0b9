import { redact } from '../../../logs/redact.js';

const STAND_IN = './your-test-command';
const LONGEST_SCRIPT = 400;
/** On one line, these would change what the commands after them mean, or hide a part of them from the reader. */
const NOT_FOR_ONE_LINE = /[\p{C}\p{Zl}\p{Zp}]|(?:^|\s)#|<<|[;&|\\]$/u;

/** The same search on one's own machine. The job's script is one quoted word, so pasting the line expands nothing in it. */
export function gitBisectLine(good: string, bad: string, script: string[]): string | undefined {
  if (![good, bad].every((sha) => /^[0-9a-f]{7,64}$/.test(sha))) return undefined;
  const commands = script.map((command) => command.trim());
  const joined = commands.join('; ');
  const fits = joined && joined.length <= LONGEST_SCRIPT && !commands.some((each) => NOT_FOR_ONE_LINE.test(each));
  const test = fits && redact(joined) === joined ? `sh -ec '${joined.replaceAll("'", `'\\''`)}'` : STAND_IN;
  return `git bisect start --first-parent ${bad} ${good} && git bisect run ${test}`;
}
