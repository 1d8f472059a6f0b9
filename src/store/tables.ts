import type { Kysely } from 'kysely';

export interface ImpactColumns {
  failures: number;
  jobs_lost: number;
  seconds_wasted: number;
  pipelines_broken: number;
  mr_pipelines_blocked: number;
  flakes: number;
}

interface Subscription {
  project_id: number;
  incident_project_id: number;
  incident_iid: number;
  seen_at: number;
}

interface OfPipeline {
  project_id: number;
  pipeline_id: number;
  branch: string;
  /** When the pipeline was created. */
  at: number;
}

/** What one cluster cost one pipeline. */
export interface HitRow extends OfPipeline, ImpactColumns {
  day: number;
  cluster_id: string;
  kind: string;
  /** Set where the cluster blocked one. */
  merge_request: number | null;
  example: number;
  variants: string;
  teams: string;
  /** `[position, blocking]` for each job. Empty until an earlier release's pipeline is clustered again. */
  jobs: string;
}

/** Times are milliseconds since the epoch, flags are 0 or 1, and `record`s are JSON. Tables of plain records are typed with their queries. */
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
  incident_pipelines: Subscription & { pipeline_id: number };
  incident_branches: Subscription & { branch: string; watch: string };
  /** It is to be read again while `events` differs from `seen`. */
  branch_pipelines: OfPipeline & {
    failed_at: number;
    running: number;
    events: number;
    seen: number;
    digest: string;
    record: string;
  };
  waiting_merge_requests: {
    project_id: number;
    iid: number;
    branch: string;
    seen_at: number;
    signatures: string;
    state: string;
  };
  cluster_corrections: { project_id: number; cluster_id: string; category: string };
  triggered_pipelines: { pipeline_id: number; top_pipeline_id: number; at: number };
  investigations: { break_id: string; pipeline_id: number; record: string };
  note_writes: { written_at: number };

  pipelines: OfPipeline & { project_path: string; updated_at: number; cluster_version: string; record: string };
  test_failures: OfPipeline & {
    position: number;
    job_id: number;
    test_key: number;
    merge_request: number | null;
    blocked: number;
    sameness: number;
    record: string;
  };
  variant_runs: {
    at: number;
    pipeline_id: number;
    run_key: number;
    passed: number;
    finished_at: number;
    test_set: string | null;
  };
  /** Shared by the runs that passed the same tests, which most runs of a job do. */
  test_sets: { id: string; used_at: number; hashes: string };
  red_spans: OfPipeline & { run_key: number; red_from: number; red_until: number | null; ends_at: number };
  clusters: { id: string; kind: string; title: string; rule: string };
  /** Where the tests of a cluster have failed, for searching by a path. */
  test_files: { cluster_id: string; project_id: number; file: string };
  cluster_hits: HitRow;
  /** The sums of `cluster_hits` per UTC day. */
  cluster_days: ImpactColumns &
    Pick<HitRow, 'kind' | 'day' | 'cluster_id' | 'project_id' | 'branch' | 'teams'> & {
      /** The blocked ones, each after a space. They are listed since their number cannot be added up over days. */
      merge_requests: string;
    };
  known_issues: { id: string; rule: string; issue_url: string };
  /** Associations. */
  ties: { id: string; version: string; examples: string; derived: string; waiting_since: number | null };
  /** How a test report worded the failure that a log words in the way of `log_key`. */
  report_messages: { log_key: number; message: string; at: number };
  log_readings: { job_id: number; read_at: number; rules_version: string; verdict: string };
  incident_records: {
    project_id: number;
    iid: number;
    title: string;
    url: string;
    created_at: number;
    closed_at: number | null;
    confidential: number;
    excused: number;
    assignees: string;
    cause: string | null;
    labelled_at: number | null;
    labelled_by_person: number;
    obstacle: string | null;
    guess: string | null;
    guess_confidence: string | null;
    guess_seen: number;
    thread_note_id: number | null;
    write_up_note_id: number | null;
    category: string | null;
    broken_project_id: number | null;
    branch: string | null;
  };
  incident_clusters: { project_id: number; iid: number; cluster_id: string; broken_project_id: number; leads: number };
}

export type Database = Kysely<Tables>;
