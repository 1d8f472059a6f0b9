import type { Kysely } from 'kysely';

/** Times are milliseconds since the epoch, and flags are 0 or 1. */
export interface Tables {
  tasks: {
    key: string;
    kind: string;
    task: string;
    /** Lower goes first. */
    priority: number;
    run_at: number;
    failures: number;
    lease_id: string | null;
    leased_until: number;
    /** An event came while the task was running. */
    rerun: number;
  };
  checkpoints: { name: string; value: string };
  incident_pipelines: {
    incident_project_id: number;
    incident_iid: number;
    project_id: number;
    pipeline_id: number;
    seen_at: number;
  };
  note_writes: { written_at: number };
}

export type Database = Kysely<Tables>;
