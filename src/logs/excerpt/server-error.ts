import { stepAt } from '../dialects/steps.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { type Reason, URL_HOST } from './reason.js';

/** A status code, as opposed to a size, a time, a port or a part of a path. */
const status = (code: string) =>
  String.raw`(?<![\w./:=-])(?:E|\w+_|\w+[=:])?(?:${code})(?![\w/-]|\.\d| ?(?:ms|[kM]i?B|bytes))`;
/** One outage shows as several codes, and each client words them in its own way. */
const REPLIES: [string, RegExp][] = [
  ['Server error', new RegExp(`${status('50[0-47]|52[0-4]')}|Bad Gateway|Service Unavailable|Gateway Time-?out`)],
  ['Too many requests', new RegExp(`${status('429')}|Too Many Requests`)],
];
const BARE_HOST = /(?<=[\s"'=])(?:[a-z\d-]+\.)+(?:com|org|net|io|dev)(?=[\s/:"')]|$)/i;
const hostIn = (line: string) => (URL_HOST.exec(line) ?? BARE_HOST.exec(line))?.[0].toLowerCase();
/** Such a link is not the server that replied. */
const POINTS_AT_HELP = /\b(?:see|visit|help|more info\w*|documentation|report)\b.*https?:|^\s*at /i;
const NEAR = [0, 1, -1, 2, -2, 3, -3];
/** A trace shows the call with its address far above the error. */
const LINES_ABOVE = 40;

/** A 5xx or 429 reply is known by the host that gave it, or by the command where the log names none. */
export function reasonOfReply(log: ScannedLog, evidence: number): Reason | null {
  const step = stepAt(log.outline.steps, evidence);
  if (!step) return null;
  const inStep = (index: number) => index >= step.start && index < step.end;
  const near = NEAR.map((offset) => evidence + offset).filter(inStep);
  const reply = near.flatMap((index) => REPLIES.find(([, words]) => words.test(log.lines.text(index)))?.[0] ?? [])[0];
  if (!reply) return null;
  const above = Array.from({ length: LINES_ABOVE }, (_, offset) => evidence - 1 - offset).filter(inStep);
  const command = step.commandAt === undefined ? [] : [step.commandAt];
  const named = [...near, ...above, ...command].find((index) => {
    const text = log.lines.text(index);
    return hostIn(text) && (index === evidence || !POINTS_AT_HELP.test(text));
  });
  if (named === undefined) return { lines: [evidence], narrow: () => reply, during: step.command ?? undefined };
  return { lines: [named], narrow: (line) => `${reply} from ${hostIn(line) ?? 'a masked host'}` };
}
