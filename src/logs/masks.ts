import { RE2JS } from 're2js';
import type { Redacted } from '../model/redacted.js';
import type { Verdict } from '../model/verdict.js';
import { reasonCluster } from './reason-cluster.js';

export type Mask = (reason: Redacted) => Redacted;

/** A project's own masks. Each blanks its first group, or its whole match if it has none. RE2, so none can hang. */
export function compileMasks(patterns: readonly string[]): Mask {
  const compiled = patterns.map((pattern) => RE2JS.compile(pattern));
  return (reason) => compiled.reduce(blank, reason as string) as Redacted;
}

export function withMaskedCluster(verdict: Verdict, mask: Mask): Verdict {
  const clusterOf = ({ reason }: { reason: Redacted }) => reasonCluster(mask(reason))?.id ?? null;
  const failures = verdict.failures?.map((failure) => ({ ...failure, cluster: clusterOf(failure) }));
  return { ...verdict, cluster: clusterOf(verdict), ...(failures && { failures }) };
}

function blank(text: string, pattern: RE2JS): string {
  const group = Math.min(1, pattern.groupCount());
  const matcher = pattern.matcher(text);
  let result = '';
  let copied = 0;
  while (matcher.find()) {
    if (matcher.end(group) <= matcher.start(group)) continue;
    result += `${text.slice(copied, matcher.start(group))}%`;
    copied = matcher.end(group);
  }
  return result + text.slice(copied);
}
