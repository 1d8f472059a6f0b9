import type { Instant } from '../model/time.js';
import { luciRecord } from './records/luci-record.js';
import { currentClusterer, type HistorySources } from './sources.js';
import { BROWSED_KINDS } from './types.js';

/** The stored failures as they are exported, oldest first and a chunk at a time. */
export async function* failureRecords(
  history: HistorySources,
  since: Instant,
): AsyncGenerator<Record<string, unknown>[]> {
  const clusterer = await currentClusterer(history);
  for await (const chunk of history.store.failures.since(since)) {
    const recentResults = await history.store.failures.recentResults(chunk);
    yield chunk.flatMap((stored, index) => {
      const around = recentResults[index];
      const clusters = clusterer.clustersOf(stored.failure).filter(({ kind }) => BROWSED_KINDS.includes(kind));
      return around ? [luciRecord(stored, around, clusters)] : [];
    });
  }
}
