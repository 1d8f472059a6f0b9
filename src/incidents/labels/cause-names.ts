/** What teams call each root cause, beside its id and title. Case, plurals and separators make no difference. */
interface CauseNames {
  /** On an incident, these can only mean the cause. */
  specific: string;
  /** These could also name a team or a component, so the label's prefix or its siblings must say that it is a cause. */
  generic?: string;
  /** These fit other causes too, so they are only suggested. */
  vague?: string;
}

export const CAUSE_NAMES: Record<string, CauseNames> = {
  infrastructure: {
    specific: 'ci infra, ci infrastructure, runner outage, runner system, runner disk full',
    generic: 'infrastructure, infra, runner, ci runner, gitlab runner',
  },
  static_analysis: {
    specific: 'static code analysis',
    generic: 'static analysis, lint, linter, linting, static check',
  },
  flaky_test: {
    specific:
      'flaky, flakey, flake, flakiness, flakey test, flaky spec, test flake, test flakiness, intermittent test, unstable test',
    generic: 'intermittent',
  },
  state_leak: {
    specific:
      'leaked state, leaky state, leaky test, state leakage, test state leak, test pollution, test order, order dependent, order dependent test, order dependency, test order dependency',
    generic: 'test isolation',
  },
  test_selection_gap: {
    specific: 'selection gap, test not run, test not selected, job not run',
    generic: 'test selection',
  },
  pipeline_skipped_before_merge: {
    specific: 'pipeline skipped, skipped pipeline, skipped ci, ci skipped, merged without pipeline, merged without ci',
    generic: 'direct push',
  },
  need_merge_train: {
    specific: 'semantic conflict, semantic merge conflict, logical conflict, merge race, merge skew, no merge train',
    generic: 'merge train',
  },
  fork_repo_test_gap: { specific: 'fork gap', generic: 'fork' },
  dependency_upgrade: {
    specific: 'dependency update, dependency bump, dependency change, dep upgrade, dep update, dep bump',
    vague: 'dependency, dep, upgrade',
  },
  date_passed: { specific: 'time bomb, date dependent, date dependent test, expired date' },
  external_dependency_unavailable: {
    specific:
      'external dependency down, external dependency outage, external service down, external service unavailable, external service outage, external outage, third party outage, upstream outage, registry outage, registry down',
    generic: 'external, external dependency, external dep, external service, third party, 3rd party',
    vague: 'network, registry, upstream',
  },
  ci_config: {
    specific:
      'ci misconfiguration, ci cd config, ci yaml, ci yml, gitlab ci config, pipeline config, pipeline configuration',
    vague: 'config, configuration',
  },
  caching: { specific: 'stale cache, corrupt cache, bad cache, ci cache', generic: 'caching, cache' },
  job_timeout: {
    specific: 'job timed out, ci timeout, pipeline timeout, build timeout',
    generic: 'timeout, timed out',
  },
  code_change: {
    specific: 'bad merge, bad commit, bad change, bad code',
    generic: 'code, code bug, code defect, code regression, regression, bug, real bug',
  },
  unknown: {
    specific: 'unknown cause, unknown root cause',
    generic: 'unknown, undetermined, unclear, unexplained, unidentified, inconclusive',
  },
};
