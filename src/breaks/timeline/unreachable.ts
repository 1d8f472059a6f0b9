import type { FileDiff } from '../../model/diff.js';
import { kindOf } from '../../model/file-kinds.js';
import type { Job } from '../../model/pipeline.js';
import { NO_RUNNER } from '../../model/verdict-kinds.js';
import type { LogFacts } from '../../pipelines/record.js';

/** What a job needed and could not get at. */
export interface Unreachable {
  kind: 'host' | 'runner_tag';
  name: string;
}

const MOST_HOSTS = 10;
const NAME = String.raw`[a-z\d][\w-]{0,62}(?:\.[a-z\d][\w-]{0,62}){0,8}`;
const HOSTS = [
  String.raw`://(?:[^\s/@]{1,200}@)?(${NAME})(?::(\d+))?`,
  String.raw`(?:resolve (?:host(?:name)?(?: address)?|proxy)|resolving|bad address|unknown host|UnknownHostException|translate host name|server host|\blookup|\bhost=|ENOTFOUND|EAI_AGAIN|ECONN[A-Z]+|ETIMEDOUT|E(?:HOST|NET)UNREACH|getaddrinfo for)[:\s'"‘“]{1,4}(${NAME})(?:(?::|', port=)(\d+))?`,
  String.raw`(?<![\w.-])(${NAME})(?:: (?:Name or service not known|Name does not resolve|Temporary failure in name)| port (\d+))`,
  // Other dotted words are files and modules.
  String.raw`(?<![\w./-])((?:[a-z\d][a-z\d-]{0,62}\.){1,8}(?:com|org|net|io|dev|cloud|internal|local|lan|corp|svc|invalid|example)|\d{1,3}(?:\.\d{1,3}){3})(?![\w-]|\.\w)(?::(\d+))?`,
].map((source) => new RegExp(source, 'gi'));
const NO_HOSTS = new Set(['localhost', 'failed', 'for', 'address', 'the', 'error', 'host', 'information']);

/** A stuck job's tags, or the hosts that a transient failure's error names, or else those in the lines around it. */
export function unreachableIn({ category, transient, evidence, excerpt }: LogFacts, { tags = [] }: Job): Unreachable[] {
  if (category === NO_RUNNER) return tags.map((name) => ({ kind: 'runner_tag', name }));
  if (!transient || !evidence) return [];
  const named = hostsIn(evidence.text);
  const hosts = named.length > 0 ? named : excerpt.flatMap(hostsIn);
  return [...new Set(hosts)].slice(0, MOST_HOSTS).map((name) => ({ kind: 'host', name }));
}

/** A server on the job's own machine runs the code under test. So may one that has no name and answers 500. */
export function mayBeOwnServer({ reason, evidence }: LogFacts): boolean {
  const [reply, host] = /^Server error(?: from (\S+))?/.exec(reason) ?? [];
  if (!reply) return false;
  return host ? /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b/.test(host) : /\b500\b/.test(evidence?.text ?? '');
}

function hostsIn(line: string): string[] {
  return HOSTS.flatMap((pattern) => [...line.matchAll(pattern)]).flatMap(([, host = '', port]) =>
    NO_HOSTS.has(host.toLowerCase()) ? [] : [host, ...(port ? [`${host}:${port}`] : [])],
  );
}

/** The first of them that a change brings in. One that its diff shows to have been in use before does not count. */
export function addedBy(
  diffs: readonly FileDiff[],
  unreachable: readonly Unreachable[],
  ciConfigPath: string,
): (Unreachable & { file: string }) | null {
  const read = diffs.filter(({ path }) => kindOf(path, ciConfigPath) !== 'docs');
  for (const each of unreachable) {
    const pattern = patternOf(each);
    const uses = read
      .filter(({ path }) => each.kind === 'host' || /\.ya?ml$/.test(path))
      .map(({ path, patch }) => ({ path, lines: patch.split('\n').filter((line) => isUse(line, pattern)) }));
    const [adding] = uses.filter(({ lines }) => lines.length > 0);
    if (adding && uses.every(({ lines }) => lines.every((line) => line.startsWith('+'))))
      return { ...each, file: adding.path };
  }
  return null;
}

function isUse(line: string, pattern: RegExp): boolean {
  return pattern.test(line.slice(1)) && !/^.\s*(?:#|\/\/)/.test(line);
}

/** A tag such as `docker` is also a common word, so it must stand as a value of its own. */
function patternOf({ kind, name }: Unreachable): RegExp {
  const text = name.replace(/[^\w]/g, '\\$&');
  return kind === 'host'
    ? new RegExp(String.raw`(?<![\w.-])${text}(?![\w-]|\.\w)`, 'i')
    : new RegExp(String.raw`(?:^\s*-|[:\[,])\s*["']?${text}["']?\s*(?:[,\]#]|$)`);
}
