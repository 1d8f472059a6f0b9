import { expect, it } from 'vitest';
import { SeededRandom } from '../../src/demo/seeded-random.js';
import { Clusterer } from '../../src/history/clusters/clusterer.js';
import { DAY, HOUR } from '../../src/model/time.js';
import { onEachDatabase, storeAt } from '../support/databases.js';

const START = Date.parse('2026-12-01T00:00:00Z');
const TESTS = ['cart', 'login', 'search'];
const clusterer = new Clusterer([], []);

/** Pipeline `id` runs 5 hours after the one before, and two in a row belong to one merge request. */
function save(store, id: number, tests: string[]) {
  const createdAt = START + id * 5 * HOUR;
  const pipeline = {
    projectId: 1,
    projectPath: 'acme/app',
    id,
    branch: 'main',
    createdAt,
    updatedAt: createdAt,
    mergeRequest: { iid: Math.ceil(id / 2) },
  };
  const job = { id, name: 'rspec', failed: true, seconds: 60 };
  const failures = tests.map((testId) => ({
    origin: 'log',
    testId,
    reason: '',
    job,
    log: null,
    inPipeline: { blocked: true },
  }));
  return store.pipelines.save(pipeline, { failures, runs: [] }, clusterer);
}

onEachDatabase("a cluster's figures", (newDatabase) => {
  it('are those of the pipelines in the period, however these were ingested and replaced', async () => {
    const store = await storeAt(await newDatabase());
    const random = new SeededRandom(4);
    const failing = new Map<number, string[]>();
    for (let step = 1; step <= 70; step++) {
      const id = random.between(1, 40);
      failing.set(
        id,
        TESTS.filter(() => random.chance(0.6)),
      );
      await save(store, id, failing.get(id));
    }

    const clusters = await store.clusters.top(['test'], { since: 0 }, 'impact', 9);
    expect(clusters.map(({ title }) => title).sort()).toEqual(TESTS);
    for (const [from, to] of [
      [0, 999],
      [24, 96],
      [7, 20],
      [30, 60],
      [50, 145],
    ]) {
      const filter = { since: START + from * HOUR, until: START + to * HOUR };
      const impacts = await store.clusters.impact(clusters, filter);
      for (const { id, title } of clusters) {
        const hit = [...failing.keys()]
          .filter((each) => each * 5 >= from && each * 5 < to && failing.get(each).includes(title))
          .sort((a, b) => b - a);
        const occurrences = await store.clusters.occurrences(id, filter, 99);

        expect(occurrences.map(({ pipelineId }) => pipelineId)).toEqual(hit);
        expect((await store.clusters.lostJobs(id, filter)).jobs).toBe(hit.length);
        expect(impacts.get(id)?.minutesWasted ?? 0).toBe(hit.length);
        expect(impacts.get(id)?.mergeRequestsBlocked ?? 0).toBe(new Set(hit.map((each) => Math.ceil(each / 2))).size);
      }
    }
  });

  it('go with the last pipeline that had the cluster', async () => {
    const store = await storeAt(await newDatabase());
    await save(store, 1, ['cart', ...Array.from({ length: 600 }, (_, index) => `case${index}`)]);
    await save(store, 9, ['login']);
    const [cart, login] = ['cart', 'login'].map(
      (testId) => clusterer.clustersOf({ origin: 'log', testId, log: null, job: {} })[0],
    );
    expect((await store.clusters.impact([cart, login], { since: 0 })).size).toBe(2);

    await store.pipelines.forgetBefore(START / DAY + 1, 10);

    expect(await store.clusters.top(['test'], { since: 0 }, 'impact', 9)).toEqual([login]);
    expect(await store.clusters.find(cart.id)).toEqual([]);
  });
});
