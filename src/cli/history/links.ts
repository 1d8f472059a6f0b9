import { findIssueLink } from '../../gitlab/ci-links.js';
import { keepExamples } from '../../history/associations/renew.js';
import { knownIssueId } from '../../history/clusters/clusterer.js';
import { parseRule } from '../../history/clusters/rule-language/parse.js';
import { currentClusterer } from '../../history/sources.js';
import { UsageError } from '../../model/errors.js';
import { table } from '../output/table.js';
import { counted, jsonLine, print, printable, warn } from '../output/terminal.js';
import { findCluster } from './clusters.js';
import { type History, withHistory } from './with-history.js';

const CLUSTER_ID = /^(?:[\w-]+\/[\w/:.-]+|[0-9a-f]{4,})$/;
const CHUNK = 1000;

export function link(subject: string, issueUrl: string): Promise<void> {
  return withHistory(async (history) => {
    if (!findIssueLink(issueUrl)) {
      throw new UsageError(
        `Expected the address of an issue, such as https://gitlab.example.com/acme/app/-/issues/88, not ${issueUrl}`,
      );
    }
    const rule = CLUSTER_ID.test(subject) ? (await findCluster(history.store, subject)).rule : subject.trim();
    parseRule(rule);
    const id = knownIssueId(rule);
    await history.store.knownIssues.save({ id, rule, issueUrl });
    await recluster(history);
    const failures = (await history.store.clusters.impact([{ id, kind: 'rule' }], { since: 0 })).get(id)?.failures ?? 0;
    print(`${id}: ${printable(rule)}\nIt matches ${counted(failures, 'recorded failure')}, now tracked in ${issueUrl}`);
  });
}

export function listLinks(options: { json?: boolean }): Promise<void> {
  return withHistory(async ({ store }) => {
    const links = await store.knownIssues.all();
    if (links.length === 0) return warn('There are no association rules. `rca-bot clusters link` writes one.');
    print(
      options.json
        ? links.map(jsonLine).join('\n')
        : table(
            links.map(({ id, issueUrl, rule, derivedRules = [] }) => [
              id,
              issueUrl,
              [rule, ...derivedRules].join(' OR '),
            ]),
          ),
    );
  });
}

export function unlink(id: string): Promise<void> {
  return withHistory(async (history) => {
    if (!(await history.store.knownIssues.remove(id)))
      throw new Error(`There is no rule ${id}. \`rca-bot clusters links\` lists them.`);
    await recluster(history);
    print(`Removed ${id}.`);
  });
}

export function refresh(): Promise<void> {
  return withHistory(async (history) => print(`Re-clustered ${counted(await recluster(history), 'pipeline')}.`));
}

/** If this is interrupted, the next sweep goes on from where it stopped. */
async function recluster(history: History): Promise<number> {
  await keepExamples(history.store);
  const clusterer = await currentClusterer(history);
  for (let total = 0; ; ) {
    const count = await history.store.pipelines.recluster(clusterer, CHUNK);
    total += count;
    // A pipeline that is re-clustered can make others stale.
    if (count === 0) return total;
    if (count === CHUNK) process.stderr.write(`Re-clustered ${total} pipelines\n`);
  }
}
