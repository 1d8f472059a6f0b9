import { GitLabError, isUnavailable, unlessDenied } from '../../gitlab/errors.js';
import { reasonCluster } from '../../logs/reason-cluster.js';
import { tagMasks } from '../../logs/redact/tags.js';
import { DAY } from '../../model/time.js';
import { withoutShard } from '../../model/variant.js';
import type { Verdict } from '../../model/verdict.js';
import { examplesOf } from '../cluster-reports.js';
import { type Clusterable, Clusterer, logClusterId } from '../clusters/clusterer.js';
import type { HistoryStore } from '../history-store.js';
import type { Association, AssociationExample } from '../queries/associations.js';
import type { Sources } from '../sources.js';
import { deriveClusterIds, deriveRules } from './derive.js';

const PIPELINES_SEARCHED = 200;
/** One reason may become several, so an association keeps examples that differ. Each costs a download per change of rules. */
const MOST_EXAMPLES = 10;
const ASSOCIATIONS_PER_RUN = 20;
/** Object storage answers for a deleted log as it does in an outage, so waiting has to end. */
const LONGEST_WAIT = DAY;

/** Gives new associations their examples. Call it before re-clustering, which forgets what an outdated association used to match. */
export async function keepExamples(store: HistoryStore): Promise<void> {
  for (const association of await store.associations.withoutExamples()) {
    const examples = await withNewExamples(store, association);
    if (examples.length > 0 || association.version === '')
      await store.associations.save({ ...association, examples, version: '' });
  }
}

/**
 * Derives the associations again that were derived under other rules, a few at a time. Until it is `done`, a rule may miss
 * its failures. It is `waiting` while GitLab fails to send a log that a rule needs.
 */
export async function renewAssociations(sources: Sources & { version: string }): Promise<'done' | 'more' | 'waiting'> {
  const { store, config, now } = sources;
  const clusterer = new Clusterer(config.history.masks, []);
  const version = `${sources.version} ${clusterer.version}`;
  await keepExamples(store);

  let renewed = 0;
  let isWaiting = false;
  for (const association of await store.associations.notDerivedUnder(version)) {
    if (renewed === ASSOCIATIONS_PER_RUN) return 'more';
    const examples = await withNewExamples(store, association);
    const derived = new Set(association.derived);
    let waitingSince: Association['waitingSince'] = null;
    for (const example of examples) {
      const mayWait = now() - (association.waitingSince ?? now()) < LONGEST_WAIT;
      const read = await readAgain(sources, example);
      if (read === 'unavailable' && mayWait) {
        waitingSince = association.waitingSince ?? now();
        break;
      }
      const reread = {
        recorded: redactedAgain(sources, example.failure),
        verdict: read === 'unavailable' ? null : read,
      };
      const today = association.rule
        ? deriveRules(association.rule, reread, clusterer)
        : deriveClusterIds(association.id, reread, clusterer);
      for (const each of today) derived.add(each);
    }
    const progress = { waitingSince, version: waitingSince === null ? version : association.version };
    await store.associations.save({ id: association.id, examples, derived: [...derived], ...progress });
    if (waitingSince === null) renewed++;
    else isWaiting ||= association.rule !== null;
  }
  return isWaiting ? 'waiting' : 'done';
}

/** The newest come first, since their logs are the likeliest to be there still. */
async function withNewExamples(
  store: HistoryStore,
  { id, rule, examples }: Association,
): Promise<AssociationExample[]> {
  const search = (cluster: string) => examplesOf(store, cluster, { since: 0 }, PIPELINES_SEARCHED);
  const ofLogs = rule ? [] : await search(logClusterId(id));
  const found = (ofLogs.length > 0 ? ofLogs : await search(id)).map(({ pipeline, failure }): AssociationExample => {
    const { origin, testId, reason, reportedAs, log, job } = failure;
    const recorded = { origin, testId, reason, reportedAs, log, job: { name: job.name } };
    return { projectId: pipeline.projectId, jobId: job.id, failure: recorded };
  });
  const namesJobs = rule?.includes('variant.');
  const distinct = new Map<string, AssociationExample>();
  for (const example of [...found, ...examples]) {
    const { origin, testId, reason, log, job } = example.failure;
    const wordings = [reason, log?.reason].map((each) => each && reasonCluster(each)?.id);
    const key = [...wordings, origin !== 'job' && testId, namesJobs && withoutShard(job.name)].join();
    if (!distinct.has(key)) distinct.set(key, example);
  }
  return [...distinct.values()].slice(0, MOST_EXAMPLES);
}

async function readAgain(sources: Sources, example: AssociationExample): Promise<Verdict | null | 'unavailable'> {
  try {
    return (await sources.logs.recall(example.jobId)) ?? (await download(sources, example));
  } catch (error) {
    if (error instanceof GitLabError && isUnavailable(error)) return 'unavailable';
    throw error;
  }
}

/** A report's wording does not depend on the rules, but today's redaction may mask more of it. */
function redactedAgain({ gitlab }: Sources, failure: Clusterable): Clusterable {
  if (failure.origin !== 'report') return failure;
  const { testId, reason } = failure;
  return { ...failure, testId: tagMasks(testId, gitlab.redact(testId)), reason: gitlab.redact(reason) };
}

async function download(
  { gitlab, scope, logs }: Sources,
  { projectId, jobId }: AssociationExample,
): Promise<Verdict | null> {
  const project = await scope.find(projectId);
  const job = project && (await unlessDenied(gitlab.ci.job(projectId, jobId)));
  if (!job) return null;
  const { log, verdict } = await logs.read({ project, job, hasLog: true });
  if (log === 'unavailable') throw new GitLabError(`GitLab failed to send the log of job ${jobId}.`, null);
  return log === 'read' ? verdict : null;
}
