import { GitLabError, isUnavailable, unlessDenied } from '../../gitlab/errors.js';
import { reasonCluster } from '../../logs/reason-cluster.js';
import { tagMasks } from '../../logs/redact/tags.js';
import { DAY } from '../../model/time.js';
import { withoutShard } from '../../model/variant.js';
import type { Verdict } from '../../model/verdict.js';
import { examplesOf } from '../cluster-reports.js';
import { type Clusterable, Clusterer, logClusterId } from '../clusters/clusterer.js';
import type { HistoryStore } from '../history-store.js';
import type { Tie, TieExample } from '../queries/ties.js';
import type { Sources } from '../sources.js';
import { deriveClusterIds, deriveRules } from './derive.js';

const PIPELINES_SEARCHED = 200;
/** One reason may become several, so a tie keeps examples that differ. Each costs a download per change of rules. */
const MOST_EXAMPLES = 10;
const TIES_PER_RUN = 20;
/** Object storage answers for a deleted log as it does in an outage, so waiting has to end. */
const LONGEST_WAIT = DAY;

/** Gives new ties their examples. Call it before re-clustering, which forgets what an outdated tie used to match. */
export async function keepExamples(store: HistoryStore): Promise<void> {
  for (const tie of await store.ties.withoutExamples()) {
    const examples = await withNewExamples(store, tie);
    if (examples.length > 0 || tie.version === '') await store.ties.save({ ...tie, examples, version: '' });
  }
}

/**
 * Derives the ties again that were derived under other rules, a few at a time. Until it is `done`, a rule may miss
 * its failures. It is `waiting` while GitLab fails to send a log that a rule needs.
 */
export async function renewTies(sources: Sources & { version: string }): Promise<'done' | 'more' | 'waiting'> {
  const { store, config, now } = sources;
  const clusterer = new Clusterer(config.history.masks, []);
  const version = `${sources.version} ${clusterer.version}`;
  await keepExamples(store);

  let renewed = 0;
  let isWaiting = false;
  for (const tie of await store.ties.notDerivedUnder(version)) {
    if (renewed === TIES_PER_RUN) return 'more';
    const examples = await withNewExamples(store, tie);
    const derived = new Set(tie.derived);
    let waitingSince: Tie['waitingSince'] = null;
    for (const example of examples) {
      const mayWait = now() - (tie.waitingSince ?? now()) < LONGEST_WAIT;
      const read = await readAgain(sources, example);
      if (read === 'unavailable' && mayWait) {
        waitingSince = tie.waitingSince ?? now();
        break;
      }
      const reread = {
        recorded: redactedAgain(sources, example.failure),
        verdict: read === 'unavailable' ? null : read,
      };
      const today = tie.rule ? deriveRules(tie.rule, reread, clusterer) : deriveClusterIds(tie.id, reread, clusterer);
      for (const each of today) derived.add(each);
    }
    const progress = { waitingSince, version: waitingSince === null ? version : tie.version };
    await store.ties.save({ id: tie.id, examples, derived: [...derived], ...progress });
    if (waitingSince === null) renewed++;
    else isWaiting ||= tie.rule !== null;
  }
  return isWaiting ? 'waiting' : 'done';
}

/** The newest come first, since their logs are the likeliest to be there still. */
async function withNewExamples(store: HistoryStore, { id, rule, examples }: Tie): Promise<TieExample[]> {
  const search = (cluster: string) => examplesOf(store, cluster, { since: 0 }, PIPELINES_SEARCHED);
  const ofLogs = rule ? [] : await search(logClusterId(id));
  const found = (ofLogs.length > 0 ? ofLogs : await search(id)).map(({ pipeline, failure }): TieExample => {
    const { origin, testId, reason, reportedAs, log, job } = failure;
    const recorded = { origin, testId, reason, reportedAs, log, job: { name: job.name } };
    return { projectId: pipeline.projectId, jobId: job.id, failure: recorded };
  });
  const namesJobs = rule?.includes('variant.');
  const distinct = new Map<string, TieExample>();
  for (const example of [...found, ...examples]) {
    const { origin, testId, reason, log, job } = example.failure;
    const wordings = [reason, log?.reason].map((each) => each && reasonCluster(each)?.id);
    const key = [...wordings, origin !== 'job' && testId, namesJobs && withoutShard(job.name)].join();
    if (!distinct.has(key)) distinct.set(key, example);
  }
  return [...distinct.values()].slice(0, MOST_EXAMPLES);
}

async function readAgain(sources: Sources, example: TieExample): Promise<Verdict | null | 'unavailable'> {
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

async function download({ gitlab, scope, logs }: Sources, { projectId, jobId }: TieExample): Promise<Verdict | null> {
  const project = await scope.find(projectId);
  const job = project && (await unlessDenied(gitlab.ci.job(projectId, jobId)));
  if (!job) return null;
  const { log, verdict } = await logs.read({ project, job, hasLog: true });
  if (log === 'unavailable') throw new GitLabError(`GitLab failed to send the log of job ${jobId}.`, null);
  return log === 'read' ? verdict : null;
}
