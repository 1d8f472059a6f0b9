// What in a merge request's diff makes an excuse doubtful, though its log looks like everybody else's.
import type { FileDiff } from '../../model/diff.js';
import { kindOf } from '../../model/file-kinds.js';
import { shardOf } from '../../model/variant.js';
import type { FailedAttempt } from './branch-pipeline.js';
import type { Streak } from './streaks.js';

const ENDS_RUBY = /(?:^|[{;]|\b(?:do|then|or)\b|\|\||&&)\s*(?:(?:Kernel|Process)\.)?(?:exit!?|abort)(?:$|[\s(;}])/;
const ADDRESS = String.raw`(?!CI_)(?:[A-Z\d]+_|PG){0,6}(?:HOST(?:NAME)?|URL|URI|ENDPOINT|REGISTRY|MIRROR|PROXY|SERVER|DOMAIN|ADDR(?:ESS)?)(?:_\w+)?\b`;
/** A variable of such a name is set or read, or any variable stands where an address does. GitLab's own do not count. */
const ADDRESS_IN_VARIABLE = [
  new RegExp(String.raw`\b${ADDRESS}["']? ?[:=]`),
  new RegExp(String.raw`(?:\$\{?|env(?:iron)?(?:\.fetch|\.get)?[.:\[(]["']?)${ADDRESS}`, 'i'),
  /:\/\/[\w.@:-]*(?:\$(?!\{?CI_)|[#%]?\{)/,
  /\b(?:curl|wget|ssh|scp|git (?:clone|fetch)|docker (?:pull|login))\s(?:.*\s)?["']?\$(?!\{?CI_)/,
];
const ASSIGNED = /\b[A-Z][A-Z\d_]*["']? ?[:=] ?["']?([\w.-]{4,})/;

function linesOf(diffs: readonly FileDiff[], sign: '+' | '-'): string[] {
  return diffs
    .flatMap(({ patch }) => patch.split('\n'))
    .flatMap((line) => (line.startsWith(sign) ? line.slice(1, 500) : []))
    .filter((line) => !/^\s*(?:#|\/\/)/.test(line));
}

/** The host is then in no diff, and may yet be the change's own. */
export function mayAddHost(diffs: readonly FileDiff[], { first }: Streak, ciConfigPath: string): boolean {
  const labels = (first.attempt.unreachable ?? []).map(({ name }) => `.${name}.`);
  const added = linesOf(
    diffs.filter(({ path }) => kindOf(path, ciConfigPath) !== 'docs'),
    '+',
  );
  return added.some((line) => {
    const value = ASSIGNED.exec(line)?.[1];
    return ADDRESS_IN_VARIABLE.some((each) => each.test(line)) || labels.some((host) => value && host.includes(value));
  });
}

/** When an example calls `exit`, RSpec counts it as passed, skips the rest, and says nothing of either. */
export function mayHaveEndedRSpec(
  diffs: readonly FileDiff[],
  attempt: FailedAttempt,
  onTarget: FailedAttempt[],
): boolean {
  const ruby = diffs.filter(({ path }) => path.endsWith('.rb'));
  if (linesOf(ruby, '+').some((line) => ENDS_RUBY.test(line))) return true;
  // Examples move between shards, and a change may delete some.
  const specs = ruby.filter(({ path }) => /(?:^|\/)spec\/|_spec\.rb$/.test(path));
  if (shardOf(attempt.job.name) || linesOf(specs, '-').length > 0) return false;
  const [ran] = attempt.testsRun ?? [];
  const counts = onTarget.flatMap(({ testsRun }) => testsRun?.[0] ?? []);
  return ran !== undefined && counts.length > 0 && counts.every((count) => ran < count);
}
