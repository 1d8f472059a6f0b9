import { type RawBuilder, sql } from 'kysely';
import type { CiLink, PipelineRef } from '../../model/pipeline.js';
import type { Viewer } from '../../model/viewer.js';
import { CamelCaseRows } from '../../store/rows.js';
import type { Database } from '../../store/tables.js';
import type { BreakRecord } from '../break-record.js';
import type { Cluster, Place } from '../types.js';
import { placeOf } from './filters.js';
import { breaksSeenBy, mayReadRules } from './seen-by.js';

const PIPELINES_OF_MERGE_REQUEST = 10;
const BREAKS_COMPARED = 200;

/** An underscore in a word stands for any character here, which only lets a few more candidates through. */
function hasWord(text: RawBuilder<unknown>, word: string): RawBuilder<unknown> {
  return sql`lower(${text}) like lower(${`%${word}%`})`;
}

/** Finds the candidates among which `history/search/` chooses. */
export class SearchQueries {
  constructor(
    private readonly db: Database,
    private readonly viewer?: Viewer,
  ) {}

  /** Those whose title has any of the words, or without words all. */
  async clustersWith(words?: string[]): Promise<Omit<Cluster, 'rule'>[]> {
    const conditions = words?.map((word) => hasWord(sql`title`, word)) ?? [sql`true`];
    const { rows } = await sql<Omit<Cluster, 'rule'>>`
      select id, kind, title from clusters where kind <> 'tracked' and (${sql.join(conditions, sql` or `)})
    `.execute(this.db);
    return rows.filter(({ kind }) => kind !== 'rule' || mayReadRules(this.viewer));
  }

  /** The tests' clusters, each with any file of theirs whose path has this in it. */
  async testFilesWith(part: string, { projectIds }: Place): Promise<{ id: string; file: string }[]> {
    const { rows } = await sql<{ id: string; file: string }>`
      select cluster_id as id, file from test_files where ${placeOf({ projectIds })} and ${hasWord(sql`file`, part)}
    `.execute(this.db);
    return rows;
  }

  /** Those whose test, error and file have most of the words, and among them the newest. */
  async breaksWith(words: string[], place: Place): Promise<BreakRecord[]> {
    const text = sql`coalesce(test, job, '') || ' ' || coalesce(line, '') || ' ' || coalesce(file, '')`;
    const shared = sql.join(
      words.map((word) => sql`case when ${hasWord(text, word)} then 1 else 0 end`),
      sql` + `,
    );
    const { rows } = await sql<BreakRecord>`
      select * from break_records where break_id in (
        select break_id from break_records where ${placeOf(place)} order by ${shared} desc, since desc limit ${BREAKS_COMPARED}
      ) order by since desc, break_id
    `.execute(this.db.withPlugin(new CamelCaseRows()));
    return breaksSeenBy(this.viewer, rows);
  }

  /** Only a job with a failure is recorded. */
  pipelineOfJob(projectId: number, jobId: number): Promise<PipelineRef[]> {
    return this.db
      .selectFrom('test_failures')
      .select(['project_id as projectId', 'pipeline_id as pipelineId'])
      .where('job_id', '=', jobId)
      .limit(1)
      .execute()
      .then((found) => found.filter((each) => each.projectId === projectId));
  }

  /** The projects that have a recorded pipeline or a failed job with this id. */
  async linksWithId(id: number, place: Place): Promise<{ kind: CiLink['kind']; projectId: number }[]> {
    const { rows } = await sql<{ kind: CiLink['kind']; projectId: number }>`
      select kind, project_id as "projectId" from (
        select 'pipeline' as kind, project_id from pipelines where pipeline_id = ${id}
        union select 'job', project_id from test_failures where job_id = ${id}
      ) as found where ${placeOf({ projectIds: place.projectIds })}
    `.execute(this.db);
    return rows;
  }

  /** The recorded pipelines that this one triggered. */
  async pipelinesBelow(pipelineId: number, place: Place): Promise<PipelineRef[]> {
    const { rows } = await sql<PipelineRef>`
      select project_id as "projectId", pipeline_id as "pipelineId" from pipelines where ${placeOf(place)}
        and pipeline_id in (select pipeline_id from triggered_pipelines where top_pipeline_id = ${pipelineId})
    `.execute(this.db);
    return rows;
  }

  /** Its latest. */
  pipelinesOfMergeRequest(projectId: number, iid: number): Promise<PipelineRef[]> {
    return this.db
      .selectFrom('pipelines')
      .select(['project_id as projectId', 'pipeline_id as pipelineId'])
      .where('project_id', '=', projectId)
      .where('record', 'like', `%"ref":"refs/merge-requests/${iid}/%`)
      .orderBy('pipeline_id', 'desc')
      .limit(PIPELINES_OF_MERGE_REQUEST)
      .execute();
  }
}
