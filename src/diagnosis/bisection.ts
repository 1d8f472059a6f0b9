/** `failed` is with the same test and the same error. Any other failure is `unclear`, unless the test itself passed. */
export const PROBE_RESULTS = ['passed', 'failed', 'test_not_run', 'unclear'] as const;
export type ProbeResult = (typeof PROBE_RESULTS)[number];

/** Why a probe cannot run. Each has its sentence in the template `bisect-obstacle`. */
export interface ProbeObstacle {
  kind:
    | 'not_listed'
    | 'no_such_job'
    | 'keyword'
    | 'other_pipeline'
    | 'ships'
    | 'command'
    | 'prerequisite'
    | 'downstream'
    | 'config_elsewhere'
    | 'config_unreadable'
    | 'protected'
    | 'protection_unknown'
    | 'extra_job'
    | 'branch_taken'
    | 'forbidden'
    | 'refused';
  job?: string;
  /** The keyword, the command, the branch or GitLab's own words. */
  detail?: string;
}
