import { INPUT_KINDS, type InputSource, inputKey, type JobInput } from '../../../model/job-input.js';
import type { Redacted } from '../../../model/redacted.js';

export type DescribedInput = JobInput & InputSource;
export type MovedInput = DescribedInput & { from: Redacted; to: Redacted };

export function describeInputs(inputs: JobInput[], sources: Record<string, InputSource>): DescribedInput[] {
  const described = inputs.flatMap((input) => {
    const source = sources[input.source];
    return source ? { ...source, ...input } : [];
  });
  // The runner gives a service's digest in the same words as that of the job's image.
  const services = described.flatMap(({ kind, name, versions }) =>
    kind === 'service' ? [name, ...versions.map((tag) => `${name}:${tag}`)] : [],
  );
  return described.map((each) =>
    each.kind === 'image' && each.versions[0]?.startsWith('sha256:') && services.includes(each.name)
      ? { ...each, kind: 'service' }
      : each,
  );
}

/**
 * The inputs that have another version than before, the weightiest first. One that only one log names has not been
 * added or removed: an install from a cache prints nothing, and a job that fails stops early.
 */
export function compareInputs(passed: JobInput[], failed: DescribedInput[]): MovedInput[] {
  const before = new Map(passed.map((input) => [inputKey(input), input.versions]));
  const moved = failed.flatMap((input) => {
    const old = before.get(inputKey(input)) ?? [];
    const from = old.findLast((version) => !input.versions.includes(version));
    const to = input.versions.findLast((version) => !old.includes(version));
    return from && to ? { ...input, from, to } : [];
  });
  return moved.sort(
    (a, b) => INPUT_KINDS.indexOf(a.kind) - INPUT_KINDS.indexOf(b.kind) || partsInCommon(a) - partsInCommon(b),
  );
}

/** 0 for a new major version. */
function partsInCommon({ from, to }: MovedInput): number {
  const old = from.split('.');
  return to.split('.').findIndex((part, index) => part !== old[index]) >>> 0;
}
