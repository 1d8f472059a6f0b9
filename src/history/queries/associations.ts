import { sql } from 'kysely';
import type { Instant } from '../../model/time.js';
import type { Database } from '../../store/tables.js';
import type { Clusterable } from '../clusters/clusterer.js';

/** A real job in which a linked failure happened. */
export interface AssociationExample {
  projectId: number;
  jobId: number;
  /** As it was recorded. */
  failure: Clusterable;
}

/** Something that people said of a failure, and that has to hold when the failure's reason is worded anew. */
export interface Association {
  /** An association rule's id, or the id of a cluster that has an incident or a corrected category. */
  id: string;
  /** Null for a cluster. */
  rule: string | null;
  /** Of the rules and the algorithm under which it was last derived. */
  version: string;
  /** They outlast the history, since a failure may come back after any time. */
  examples: AssociationExample[];
  /** What it has become under later versions: more rules for a rule, and more cluster ids for a cluster. */
  derived: string[];
  /** Since when GitLab has failed to send an example's log. */
  waitingSince: Instant | null;
}

type Row = Pick<Association, 'id' | 'rule'> & {
  version: string | null;
  examples: string | null;
  derived: string | null;
  waiting_since: Instant | null;
};

export class Associations {
  constructor(private readonly db: Database) {}

  /** Those that were never looked at, and the rules that have not matched anything yet. */
  withoutExamples(): Promise<Association[]> {
    return this.#where(sql`version is null or (rule is not null and examples = '[]')`);
  }

  /** Rules come first. */
  notDerivedUnder(current: string): Promise<Association[]> {
    return this.#where(sql`version <> ${current}`);
  }

  async save({ id, version, examples, derived, waitingSince }: Omit<Association, 'rule'>): Promise<void> {
    const row = {
      version,
      examples: JSON.stringify(examples),
      derived: JSON.stringify(derived),
      waiting_since: waitingSince,
    };
    await this.db
      .insertInto('ties')
      .values({ id, ...row })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
      .execute();
  }

  /** These cluster ids, and the linked ones that have become one of them. */
  async withEarlierIds(clusterIds: string[]): Promise<string[]> {
    if (clusterIds.length === 0) return [];
    const rows = await this.db
      .selectFrom('ties')
      .select('id')
      .where((row) => row.or(clusterIds.map((id) => row('derived', 'like', `%"${id}"%`))))
      .execute();
    return [...new Set([...clusterIds, ...rows.map(({ id }) => id)])];
  }

  async #where(condition: ReturnType<typeof sql>): Promise<Association[]> {
    const { rows } = await sql<Row>`
      select id, rule, version, examples, derived, waiting_since from (
        select id, rule from known_issues
        union select cluster_id, null from incident_clusters
        union select cluster_id, null from cluster_corrections where cluster_id not like 'job/%'
      ) as linked left join ties using (id) where ${condition} order by rule is null, id
    `.execute(this.db);
    return rows.map(({ id, rule, version, examples, derived, waiting_since }) => ({
      id,
      rule,
      version: version ?? '',
      examples: JSON.parse(examples ?? '[]'),
      derived: JSON.parse(derived ?? '[]'),
      waitingSince: waiting_since,
    }));
  }
}
