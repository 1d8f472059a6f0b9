import { randomness } from '../../logs/redact/randomness.js';
import { type Check, failed, ok } from './check.js';

/** Twelve random letters and digits pass. */
const LEAST_BITS = 55;
/** What a character adds where the password is made of words. Four unrelated ones pass. */
const BITS_IN_WORDS = 2.5;
const COMMON_WORDS =
  /p[a@4][s$5]{2}(?:w[o0]r?d|phrase)?|secret|admin(?:istrator)?|change[-_ ]?(?:me|it|this)|correct.?horse|battery.?staple|letmein|welcome|iloveyou|default|example|dashboard|metrics|gitlab|grafana|prometheus|rca[-_ ]?bot|master|monkey|dragon|football|baseball|sunshine|princess|trustno|spring|summer|autumn|winter|super|test(?:ing)?|(?:19|20)\d\d/g;
const ROWS = [
  'abcdefghijklmnopqrstuvwxyz',
  '01234567890',
  'qwertyuiopasdfghjklzxcvbnm',
  '1qaz2wsx3edc4rfv',
  '1q2w3e4r5t6y',
];
const RUNS = [...ROWS, ...ROWS.map((row) => [...row].reverse().join(''))].join('\n');
const ALPHABETS: [RegExp, number][] = [
  [/[a-z]/, 26],
  [/[A-Z]/, 26],
  [/\d/, 10],
  [/[^a-z\d]/i, 33],
];

export function checkPassword(password: string): Check {
  if (estimatedBits(password) >= LEAST_BITS) return ok('dashboard', 'RCA_DASHBOARD_PASSWORD is long and varied.');
  return failed(
    'dashboard',
    'RCA_DASHBOARD_PASSWORD is a weak password: it is short, or made of a few words, runs and repeats.',
    'Set it to a random one, such as the output of `openssl rand -hex 16`.',
  );
}

/** A common word counts as one character. What repeats earlier text or continues a run, such as 1234, counts as none. */
function estimatedBits(password: string): number {
  const text = password.toLowerCase().replace(COMMON_WORDS, (word) => word.charAt(0));
  const surprising = text.split('').filter((_, index) => {
    const lastThree = text.slice(Math.max(0, index - 2), index + 1);
    return index < 2 || !(RUNS.includes(lastThree) || text.indexOf(lastThree) < index - 2);
  });
  const alphabet = ALPHABETS.reduce((sum, [pattern, size]) => sum + (pattern.test(password) ? size : 0), 0);
  return surprising.length * (randomness(password) < 0 ? BITS_IN_WORDS : Math.log2(alphabet));
}
