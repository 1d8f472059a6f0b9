categories:
  workspace_task_failed:
    description: A task run by Nx, Turborepo, pnpm or Bun failed.
    family: unknown
    rootCause: unknown
    strength: wrapper
    advice: Run the task named on this commit; the cause is in its output above.
    summaries:
      - 'ERROR:? +command (?:finished with error: command )?\(\S+\) .{1,200} exited \(\d+\)|^Failed: +\S+#\S|ERROR +run failed: command +exited'
      - '^\W{0,4}NX +(?:Running|Ran) targets? .{1,300} failed$'
      - 'ERR_PNPM_RECURSIVE_(?:RUN_FIRST_FAIL|FAIL)|^\W{0,2}ELIFECYCLE\W{1,3}(?:Command|Test) failed|^error: script "\S+" exited with code'
    examples:
      match:
        - " NX   Running target build for project web failed"
        - " ERROR  run failed: command  exited (2)"
        - " ELIFECYCLE  Command failed with exit code 2."
      noMatch: [" NX   Successfully ran target build for project web"]
  workspace_misconfigured:
    description: The workspace's task runner could not find the task, or work out what to run.
    family: config
    rootCause: ci_config
    advice: Check the task's name and the workspace configuration; comparing with a base branch needs a deeper clone.
    patterns:
      - '^\W{0,4}NX +(?:Cannot find (?:configuration for task|project)|Failed to process project graph|Could not execute command because the task graph has a circular|The workspace is out of sync|Command failed: git )'
      - 'Could not find task `\S+` in project|Could not find turbo\.json|Cyclic dependency detected:|Missing `packageManager` field|Found `pipeline` field instead of `tasks`|No package found with name ''\S+'' in workspace'
      - 'ERR_PNPM_(?:NO_SCRIPT|RECURSIVE_RUN_NO_SCRIPT|NO_PKG_MANIFEST|NO_IMPORTER_MANIFEST_FOUND)|^error: Script not found "'
    examples:
      match: [" NX   Cannot find configuration for task web:lint", " ERR_PNPM_NO_SCRIPT  Missing script: lint"]
      noMatch: [" NX   No tasks were run"]
