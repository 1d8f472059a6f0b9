import type { ProbeObstacle } from '../../../diagnosis/bisection.js';
import { shipsSomething } from '../../../diagnosis/judge/job-outcome.js';
import { isNameOf, variantOf } from '../../../model/variant.js';
import { type CiConfig, commandsIn, type JobConfig } from './ci-config.js';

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

/** No job may run these. */
const RELEASES =
  /\b(?:(?:npm|yarn|pnpm|bun|cargo|poetry|uv) publish|twine upload|(?:gem|nuget|helm|git) push|mvnw? [^\n;&|]{0,200}\bdeploy|semantic-release|release-cli|goreleaser release|glab release|trigger\/pipeline)\b(?![^\n;&|]*--dry-run)/;
/** A test may run these against a cluster or registry of its own, so a person decides by naming the job. */
const MAY_DEPLOY =
  /\b(?:(?:docker|podman|buildah|crane) (?:image |compose )?push|skopeo copy|kaniko|kubectl|helm (?:install|upgrade)|(?:terraform|tofu) (?:apply|destroy)|pulumi up|ansible-playbook|aws|gcloud|az|ssh|scp|deploy|publish)\b|--push\b|--upload-file\b/;

export interface ProbeRequest {
  /** The name of the job that failed, as its pipeline shows it. */
  job: string;
  /** `bisect.jobs`. */
  allowed: readonly string[];
  /** The names of the jobs that ran in the pipeline where it failed. */
  ran: readonly string[];
}

export function isAllowed(job: string, allowed: readonly string[]): boolean {
  return allowed.some((name) => isNameOf(name, job));
}

/** A configuration with nothing but the job, all its shards and its prerequisites, or what stands in the way of one. */
export function probeConfig(config: CiConfig, request: ProbeRequest): CiConfig | ProbeObstacle {
  const { job: failing, allowed, ran } = request;
  const namesOf = (job: string): string[] => [...config.jobs.keys()].filter((name) => isNameOf(name, job));
  const didRun = (name: string): boolean => ran.some((job) => isNameOf(name, job));
  const targets = namesOf(failing);
  if (targets.length === 0) return { kind: 'no_such_job', job: failing };

  const jobs = new Map<string, JobConfig>();
  const wanted = new Set(targets);
  for (const name of wanted) {
    const job = config.jobs.get(name);
    if (!job) continue;
    const isListed = isAllowed(targets.includes(name) ? failing : name, allowed);
    const danger = dangerIn(name, job, isListed);
    if (danger) return danger;
    if (targets.includes(name) && !isListed) return { kind: 'not_listed', job: variantOf(failing).job };

    const needs = job.needs?.filter(
      (need) => !('optional' in need && need.optional) || namesOf(need.job ?? '').some(didRun),
    );
    const named = needs?.flatMap((need) => need.job ?? []) ?? job.dependencies;
    for (const each of named?.flatMap(namesOf) ?? earlierJobs(config, job, allowed).filter(didRun)) wanted.add(each);
    const dependencies = job.dependencies?.filter((each) => namesOf(each).some((other) => wanted.has(other)));
    jobs.set(name, forProbe({ ...job, needs, dependencies }, targets.includes(name)));
  }
  return { ...config, jobs };
}

/** Without `needs`, a job takes the artifacts of the earlier stages. What else it relies on there, a person must list. */
function earlierJobs({ stages, jobs }: CiConfig, { stage }: JobConfig, allowed: readonly string[]): string[] {
  const order = ['.pre', ...stages, '.post'];
  return [...jobs].flatMap(([name, job]) => {
    const isListed = isAllowed(name, allowed);
    const { paths, untracked, reports } = job.artifacts ?? {};
    const isWanted = isListed || Boolean(paths || untracked || reports?.dotenv);
    const isEarlier = order.indexOf(job.stage) < order.indexOf(stage);
    return isEarlier && isWanted && job.when !== 'on_failure' && !dangerIn(name, job, isListed) ? name : [];
  });
}

function dangerIn(name: string, job: JobConfig, isListed: boolean): ProbeObstacle | null {
  const keyword = Object.keys(job).find((key) => !KEPT.has(key) && !DROPPED.has(key));
  if (keyword) return { kind: 'keyword', job: name, detail: keyword };
  if (job.needs?.some((need) => 'project' in need || 'pipeline' in need)) return { kind: 'other_pipeline', job: name };
  if (shipsSomething({ name, stage: job.stage })) return { kind: 'ships', job: name };

  const commands = [job.before_script, job.script, job.after_script, JSON.stringify([job.run, job.hooks])];
  const text = commandsIn(commands).join('\n');
  const [release] = RELEASES.exec(text) ?? [];
  if (release) return { kind: 'command', job: name, detail: release.startsWith('mvn') ? 'mvn deploy' : release };
  const isManual = job.when === 'manual' || /"when":"manual"/.test(JSON.stringify(job.rules ?? []));
  const doubt = isManual ? 'when: manual' : MAY_DEPLOY.exec(text)?.[0];
  return doubt && !isListed ? { kind: 'prerequisite', job: name, detail: doubt } : null;
}

function forProbe(job: JobConfig, isTarget: boolean): JobConfig {
  const kept = Object.fromEntries(Object.entries(job).filter(([key]) => KEPT.has(key)));
  // An old commit's files must not replace those in the cache that other branches use.
  const caches = [job.cache ?? []].flat().filter((cache) => Object.keys(cache).length > 0);
  const cache = caches.length > 0 ? caches.map((each) => ({ ...each, policy: 'pull' })) : undefined;
  return { ...kept, stage: job.stage, cache, allow_failure: isTarget ? undefined : job.allow_failure };
}
