import type { BreakSources } from '../../../breaks/gather/sources.js';
import type { AnalysisRequest } from '../../../diagnosis/gather/analysis-request.js';
import { currentClusterer } from '../../../history/sources.js';
import type { Instant } from '../../../model/time.js';
import type { Store } from '../../store.js';
import type { FirstDiagnosis } from '../decide/first-diagnoses.js';
import { incidentAsOf, type PastIncident } from '../decide/labels.js';
import type { Flakes } from './read-branch.js';

type Sameness = NonNullable<FirstDiagnosis['sameness']>;

export interface PastHistory extends Pick<AnalysisRequest, 'earlierIncidents'> {
  store: Store;
}

/** The history that a bot would have gathered by a time: which tests had been flaky, and what people had labelled. */
export class HistorySoFar {
  readonly #toCome: Flakes[];
  readonly #incidents: (Sameness & { incident: PastIncident })[] = [];

  /** `store` is empty. */
  constructor(
    private readonly sources: BreakSources,
    private readonly store: Store,
    flakes: Flakes[],
  ) {
    this.#toCome = flakes.toSorted((a, b) => b.curedAt - a.curedAt);
  }

  /** Oldest first. */
  addIncident(sameness: Sameness, incident: PastIncident): void {
    this.#incidents.unshift({ ...sameness, incident });
  }

  /** Time only moves forward. */
  async at(at: Instant): Promise<PastHistory> {
    const { store, sources } = this;
    const clusterer = await currentClusterer({ ...sources, store });
    for (let next = this.#toCome.at(-1); next && next.curedAt <= at; next = this.#toCome.at(-1)) {
      await store.pipelines.save(next.record, { failures: next.failures, runs: [] }, clusterer);
      this.#toCome.pop();
    }
    const earlierIncidents: PastHistory['earlierIncidents'] = async (_, { clusterIds, brokenProjectId }, limit) =>
      this.#incidents
        .filter((each) => clusterIds.includes(each.clusterId) && each.brokenProjectId === brokenProjectId)
        .filter(({ incident }) => incident.issue.createdAt <= at)
        .slice(0, limit)
        .map(({ incident }) => ({ ...incidentAsOf(at, incident, sources.scheme), leads: true }));
    return { store, earlierIncidents };
  }
}
