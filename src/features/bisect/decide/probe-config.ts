import type { ProbeObstacle } from '../../../diagnosis/bisection.js';
import { shipsSomething } from '../../../diagnosis/judge/job-outcome.js';
import { isNameOf, variantOf } from '../../../model/variant.js';
import type { CiConfig, JobConfig } from './ci-config.js';
import { isConditional, isManual, isReserved, withCells } from './conditions.js';
import { shippingCommandIn } from './shipping-commands.js';

/** What a probe's job keeps. */
const KEPT = new Set(
  `after_script allow_failure artifacts before_script cache dependencies hooks image inherit inputs needs parallel run
  script services stage tags timeout variables`.split(/\s+/),
);
/**
 * These say when a job runs, or how often. Any keyword that is in neither list is refused, and so are those that GitLab
 * adds later. Among them are `environment`, `trigger`, `release`, `pages`, `resource_group`, `id_tokens` and `secrets`.
 */
const DROPPED = new Set(
  'coverage except extends interruptible manual_confirmation only retry rules start_in when'.split(' '),
);

export interface ProbeRequest {
  /** The name of the job that failed, as its pipeline shows it. */
  job: string;
  /** `bisect.jobs`. */
  allowed: readonly string[];
  /** The names of the jobs that ran in the pipeline where it failed. */
  ran: readonly string[];
}

export interface ProbeConfig extends CiConfig {
  /** Jobs that ran before these in the failing pipeline, and that may have shipped what they test. */
  leftOut: string[];
}

export function isAllowed(job: string, allowed: readonly string[]): boolean {
  return allowed.some((name) => isNameOf(name, job));
}

/** A configuration with nothing but the job, all its shards and its prerequisites, or what stands in the way of one. */
export function probeConfig(config: CiConfig, request: ProbeRequest): ProbeConfig | ProbeObstacle {
  const { job: failing, allowed, ran } = request;
  const namesOf = (job: string): string[] => [...config.jobs.keys()].filter((name) => isNameOf(name, job));
  const didRun = (name: string): boolean => ran.some((job) => isNameOf(name, job));
  const absent = new Set([...config.jobs].flatMap(([name, job]) => (isConditional(job) && !didRun(name) ? name : [])));
  const targets = namesOf(failing);
  if (targets.length === 0) return { kind: 'no_such_job', job: failing };

  const jobs = new Map<string, JobConfig>();
  const leftOut = new Set<string>();
  const wanted = new Set(targets);
  for (const name of wanted) {
    const job = config.jobs.get(name);
    if (!job) continue;
    const isTarget = targets.includes(name);
    const isListed = isAllowed(isTarget ? failing : name, allowed);
    const danger = dangerIn(config, name, job, isListed);
    if (danger) return danger;
    if (isTarget && !isListed) return { kind: 'not_listed', job: variantOf(failing).job };

    // The probe has no rules, so it must not have what they kept out of the failing pipeline.
    const mayRun = (cell: string): boolean =>
      (!isConditional(job) || ran.includes(cell) || ran.includes(name)) && (!isTarget || isAllowed(cell, allowed));
    const cut = withCells(name, job, mayRun);
    if (!cut && isTarget) return { kind: 'no_such_job', job: failing };
    if (!cut || (!isListed && absent.has(name))) return { kind: 'did_not_run', job: name };

    /** Of a job that this one can do without. */
    const isTaken = (other: string): boolean => {
      const earlier = config.jobs.get(other);
      if (!earlier || !didRun(other) || earlier.when === 'on_failure') return false;
      const isNamed = isAllowed(other, allowed);
      const isSafe = !dangerIn(config, other, earlier, isNamed) && (isNamed || !isReserved(earlier) || isReserved(job));
      if (!isSafe) leftOut.add(other);
      return isSafe;
    };
    const needs = job.needs?.filter(
      (need) => !('optional' in need && need.optional) || namesOf(need.job ?? '').some(isTaken),
    );
    const earlier = needs ? [] : earlierJobs(config, job).filter(isTaken);
    // `dependencies` may name a job that the pipeline lacks.
    const named =
      needs?.flatMap((need) => namesOf(need.job ?? '')) ??
      job.dependencies?.flatMap(namesOf).filter((each) => !absent.has(each));
    for (const each of named ?? earlier.filter((other) => hasArtifacts(config.jobs.get(other)))) wanted.add(each);
    for (const each of earlier.filter((other) => isAllowed(other, allowed))) wanted.add(each);
    const dependencies = job.dependencies?.filter((each) => namesOf(each).some((other) => wanted.has(other)));
    jobs.set(name, forProbe({ ...cut, needs, dependencies }, isTarget));
  }
  return { ...config, jobs, leftOut: [...leftOut].filter((name) => !jobs.has(name)) };
}

/** Without `needs`, a job waits for these, and takes their artifacts. */
function earlierJobs({ stages, jobs }: CiConfig, { stage }: JobConfig): string[] {
  const order = ['.pre', ...stages, '.post'];
  return [...jobs].flatMap(([name, job]) => (order.indexOf(job.stage) < order.indexOf(stage) ? name : []));
}

function hasArtifacts(job: JobConfig | undefined): boolean {
  const { paths, untracked, reports } = job?.artifacts ?? {};
  return Boolean(paths || untracked || reports?.dotenv);
}

function dangerIn({ variables }: CiConfig, name: string, job: JobConfig, isListed: boolean): ProbeObstacle | null {
  const keyword = Object.keys(job).find((key) => !KEPT.has(key) && !DROPPED.has(key));
  if (keyword) return { kind: 'keyword', job: name, detail: keyword };
  if (job.needs?.some((need) => 'project' in need || 'pipeline' in need)) return { kind: 'other_pipeline', job: name };
  if (shipsSomething({ name, stage: job.stage })) return { kind: 'ships', job: name };

  const command = shippingCommandIn(job, variables);
  if (command?.isCertain) return { kind: 'command', job: name, detail: command.words };
  const doubt = isManual(job) ? 'when: manual' : command?.words;
  return doubt && !isListed ? { kind: 'prerequisite', job: name, detail: doubt } : null;
}

function forProbe(job: JobConfig, isTarget: boolean): JobConfig {
  const kept = Object.fromEntries(Object.entries(job).filter(([key]) => KEPT.has(key)));
  // An old commit's files must not replace those in the cache that other branches use.
  const caches = [job.cache ?? []].flat().filter((cache) => Object.keys(cache).length > 0);
  const cache = caches.length > 0 ? caches.map((each) => ({ ...each, policy: 'pull' })) : undefined;
  return { ...kept, stage: job.stage, cache, allow_failure: isTarget ? undefined : job.allow_failure };
}
