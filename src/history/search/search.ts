import { groupedBy } from '../../model/grouped.js';
import type { BreakRecord } from '../break-record.js';
import { examplesOf } from '../cluster-reports.js';
import type { Clusterer } from '../clusters/clusterer.js';
import type { HistoryStore } from '../history-store.js';
import { currentClusterer, type HistorySources } from '../sources.js';
import { BROWSED_KINDS, type Cluster, type ClusterKind, type Place, type StoredFailure } from '../types.js';
import { findByAddress } from './by-address.js';
import { MATCHES, type Match, SearchText } from './search-text.js';
import { latestBreaksOf } from './shown-breaks.js';

/** Of a longer text, the start is used. */
export const SEARCH_LENGTH = 2000;
const FOUND_KINDS: readonly ClusterKind[] = [...BROWSED_KINDS, 'category'];
const CLUSTERS_WITH_BREAKS = 2;
const LOG_WORDINGS_READ = 5;
const FAILURES_OF_JOB = 50;

type Candidate = Pick<Cluster, 'id' | 'kind'> & { match: Match };

export interface SearchResult {
  /** The closest first, and among equally close ones the costliest. */
  clusters: Cluster[];
  /** How many more clusters match. */
  moreClusters: number;
  /** The newest first. */
  breaks: BreakRecord[];
}

/**
 * Finds what is recorded, of any time, for a log's line, a test's name or file, an id, or the address of a pipeline, a job, a
 * merge request or an incident. It finds nothing outside `place`.
 */
export async function searchHistory(
  sources: HistorySources,
  typed: string,
  place: Place,
  limit: number,
): Promise<SearchResult> {
  const { store } = sources;
  const clusterer = await currentClusterer(sources);
  const text = new SearchText(typed.slice(0, SEARCH_LENGTH), clusterer);
  const result = async (candidates: Candidate[], breaks: BreakRecord[], ofClusters = 0): Promise<SearchResult> => {
    const found = await closest(store, candidates, place, limit);
    const shown = await Promise.all(
      found.clusters.slice(0, ofClusters).map(({ id }) => latestBreaksOf(store, id, { ...place, since: 0 })),
    );
    const distinct = new Map([...breaks, ...shown.flat()].map((each) => [each.breakId, each]));
    return { ...found, breaks: [...distinct.values()].sort((a, b) => b.since - a.since).slice(0, limit) };
  };
  if (text.words.length === 0) return result([], []);

  const addressed = await findByAddress(store, text.text, place);
  if (addressed?.failures.length || addressed?.breaks.length)
    return result(clustersOf(clusterer, addressed.failures, 'same'), addressed.breaks);
  // An error may quote an address, but an address alone is not like any error.
  if (addressed && !/\s/.test(text.text)) return result([], []);

  const byId = (await store.clusters.find(text.text)).map(({ id, kind }): Candidate => ({ id, kind, match: 'same' }));
  const breaks = (await store.search.breaksWith(text.words, place)).filter(
    ({ test, job, line, file }) =>
      text.match(test ?? '') ||
      (line && text.matchLine(line)) ||
      (file && text.path?.covers(file)) ||
      (!test && job === text.text),
  );
  return result(
    [...byId, ...(await testsInFile(store, text, place)), ...(await clustersLike(store, clusterer, text, place))],
    [...(await store.breaks.find('breakId', [text.text], place)), ...breaks],
    CLUSTERS_WITH_BREAKS,
  );
}

async function testsInFile(store: HistoryStore, { path }: SearchText, place: Place): Promise<Candidate[]> {
  if (!path) return [];
  const tests = await store.search.testFilesWith(path.name, place);
  return tests.flatMap(({ id, file }) => (path.covers(file) ? { id, kind: 'test', match: 'part' } : []));
}

async function clustersLike(
  store: HistoryStore,
  clusterer: Clusterer,
  text: SearchText,
  place: Place,
): Promise<Candidate[]> {
  const candidates = await store.search.clustersWith(text.isLong ? undefined : text.words);
  const matching = candidates.flatMap(({ id, kind, title }) => {
    const match = text.match(title);
    return match ? { id, kind, match } : [];
  });
  if (matching.some(({ kind, match }) => kind === 'reason' && match !== 'words')) return matching;

  // A test's cluster has the wording of its report, and people paste that of its log.
  const inLogs = matching
    .filter(({ kind }) => kind === 'log')
    .sort((a, b) => MATCHES.indexOf(a.match) - MATCHES.indexOf(b.match));
  for (const { id, match } of inLogs.slice(0, LOG_WORDINGS_READ)) {
    const [example] = await examplesOf(store, id, { ...place, since: 0 }, 1);
    if (!example) continue;
    const ref = { projectId: example.pipeline.projectId, pipelineId: example.pipeline.id };
    const ofJob = await store.failures.find(ref, { jobId: example.failure.job.id, limit: FAILURES_OF_JOB });
    const alike = ofJob.filter(({ failure: { log } }) => {
      const own = log?.ownReason ?? (ofJob.length === 1 ? log?.reason : undefined);
      return own && text.matchLine(own);
    });
    matching.push(...clustersOf(clusterer, alike, match));
  }
  return matching;
}

/** A category stands only for a failure that has no narrower cluster. */
function clustersOf(clusterer: Clusterer, failures: StoredFailure[], match: Match): Candidate[] {
  return failures.flatMap(({ failure }) => {
    const all = clusterer.clustersOf(failure);
    const narrow = all.filter(({ kind }) => BROWSED_KINDS.includes(kind));
    return (narrow.length > 0 ? narrow : all).map(({ id, kind }) => ({ id, kind, match }));
  });
}

async function closest(
  store: HistoryStore,
  candidates: Candidate[],
  place: Place,
  limit: number,
): Promise<Omit<SearchResult, 'breaks'>> {
  const shown = candidates.filter(({ kind }) => FOUND_KINDS.includes(kind));
  const byMatch = groupedBy(shown, ({ match }) => match);
  const taken = new Set<string>();
  const found: Cluster[] = [];
  let total = 0;
  for (const match of MATCHES) {
    const own = (byMatch.get(match) ?? []).filter(({ id }) => !taken.has(id) && taken.add(id));
    if (own.length === 0) continue;
    const [kinds, among] = [[...new Set(own.map(({ kind }) => kind))], own.map(({ id }) => id)];
    const ranked = await store.clusters.ranked({ ...place, since: 0 }, { kinds, among, order: 'impact', limit });
    found.push(...ranked.clusters);
    total += ranked.total;
  }
  return { clusters: found.slice(0, limit), moreClusters: Math.max(0, total - limit) };
}
