# Root causes: why a failure reached the default branch. Each becomes a label, `labels.prefix` plus its id.
# A transient cause needs no write-up before its thread is resolved.
causes:
  infrastructure:
    title: infrastructure
    description: A runner, its disk or memory, or GitLab itself failed.
    prevention: "Alert on the runners' disk and memory, and add `retry:when: runner_system_failure` to the jobs."
    color: "#6699cc"
    transient: true
  static_analysis:
    title: static analysis
    description: A linter or scanner rejected code that had already been merged.
    prevention: Run the same linters, at pinned versions, on every merge request and on all files.
    color: "#9400d3"
  flaky_test:
    title: flaky test
    description: A test passes and fails on the same commit.
    prevention: Quarantine the flakiest tests, and give each an owner and a date.
    color: "#ed9121"
    transient: true
  state_leak:
    title: state leak
    description: One test left state behind that broke another.
    prevention: Run the tests in random order in merge requests, and reset shared state after each.
    color: "#cd5b45"
  test_selection_gap:
    title: test selection gap
    description: The failing job or test did not run in the merge request.
    prevention: Widen the `rules:changes` or the test mapping that skipped the job, or run everything once before the merge.
    color: "#dc143c"
  pipeline_skipped_before_merge:
    title: pipeline skipped before merge
    description: The change was merged or pushed without a green pipeline.
    prevention: Turn on "Pipelines must succeed", and let nobody push to the branch.
    color: "#c21e56"
  need_merge_train:
    title: merge train needed
    description: Two changes each passed alone and fail together.
    prevention: Turn on merged results pipelines and merge trains, or require a rebase before merging.
    color: "#330066"
  fork_repo_test_gap:
    title: fork test gap
    description: The merge request came from a fork, where the failing job does not run.
    prevention: Run a fork's pipeline in the parent project before merging it.
    color: "#cc338b"
  dependency_upgrade:
    title: dependency upgrade
    description: A dependency or base image changed, pinned or not.
    prevention: Commit lockfiles, pin base images by digest, and let upgrades arrive as merge requests.
    color: "#009966"
  date_passed:
    title: date passed
    description: A date in a test, a fixture or a certificate passed.
    prevention: Give the tests a fixed clock, and generate certificates and other data that expires when they run.
    color: "#b8860b"
  external_dependency_unavailable:
    title: external dependency unavailable
    description: A registry or another remote service was down.
    prevention: Mirror or cache what the jobs download, and retry the downloads.
    color: "#36454f"
    transient: true
  ci_config:
    title: CI configuration
    description: The pipeline's definition, variables or credentials are wrong.
    prevention: Have a change to the CI files run the default branch's jobs in its merge request too.
    color: "#0000ff"
  caching:
    title: caching
    description: A stale or corrupt cache broke the job.
    prevention: Key each cache by its lockfile and tool version, and let only the default branch write it.
    color: "#8fbc8f"
  job_timeout:
    title: job timeout
    description: A job ran into its time limit.
    prevention: Split the slowest jobs with `parallel`, and give each test a time limit of its own.
    color: "#eee600"
    transient: true
  code_change:
    title: code change
    description: A merged change is at fault, and no cause above says how it got through.
    prevention: Read the write-ups for the check that would have caught each one, and add it to merge requests.
    color: "#ff0000"
  unknown:
    title: unknown
    description: You looked and could not tell. This is a valid answer.
    prevention: Remove what stood in the way most often; the list is below.
    color: "#808080"

# What stood in the way when the cause is unknown. Labels are `labels.obstaclePrefix` plus the id.
obstacles:
  lack_of_data: Logs, artifacts or caches were missing.
  lack_of_tooling: No tool could find the failing test or the change behind it.
  lack_of_knowledge: Nobody at hand knew this part of the system.
  pipeline_complexity: The pipeline was too tangled to follow.

# A preset lists every cause that it uses. The others are reported as its unknown.
presets:
  gitlab:
    infrastructure:
      label: master-broken::infrastructure
      aliases:
        - master-broken::infrastructure::failed-to-pull-image
        - master-broken::infrastructure::runner-disk-full
        - master-broken::infrastructure::gitlab-com-overloaded
    flaky_test: master-broken::flaky-test
    state_leak: master-broken::state leak
    test_selection_gap: master-broken::test-selection-gap
    pipeline_skipped_before_merge: master-broken::pipeline-skipped-before-merge
    need_merge_train: master-broken::need-merge-train
    fork_repo_test_gap: master-broken::fork-repo-test-gap
    dependency_upgrade: master-broken::dependency-upgrade
    external_dependency_unavailable: master-broken::external-dependency-unavailable
    ci_config: master-broken::ci-config
    caching: master-broken::caching
    job_timeout: master-broken::job-timeout
    gitaly:
      label: master-broken::gitaly
      title: Gitaly
      description: Gitaly failed or changed its behaviour.
    multi_version_db_upgrade:
      label: master-broken::multi-version-db-upgrade
      title: multi-version database upgrade
      description: Upgrading the database across several versions failed.
    missing_test_coverage:
      label: master-broken::missing-test-coverage
      description: No test covered the change.
    unknown: master-broken::undetermined
