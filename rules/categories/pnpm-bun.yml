categories:
  pnpm_lockfile_outdated:
    description: "`pnpm-lock.yaml` is missing, broken or behind `package.json`."
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `pnpm install` with the job's pnpm version, and commit the lockfile.
    patterns:
      - 'ERR_PNPM_(?:OUTDATED_LOCKFILE|NO_LOCKFILE|BROKEN_LOCKFILE|LOCKFILE_\w+|FROZEN_LOCKFILE\w+)'
    examples:
      match:
        - ' ERR_PNPM_OUTDATED_LOCKFILE  Cannot install with "frozen-lockfile" because pnpm-lock.yaml is not up to date'
      noMatch: ["Lockfile is up to date, resolution step is skipped"]
  bun_lockfile_outdated:
    description: Bun's lockfile does not match `package.json`.
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `bun install` with the job's Bun version, and commit the lockfile.
    patterns:
      - "^error: lockfile had changes, but lockfile is frozen"
    examples:
      match: ["error: lockfile had changes, but lockfile is frozen"]
      noMatch: ["Saved lockfile"]
  pnpm_bun_resolution_failed:
    description: pnpm or Bun found no package that satisfies a dependency.
    family: dependency
    rootCause: dependency_upgrade
    advice: Check the name and range printed, and the registry configured for its scope.
    patterns:
      - "ERR_PNPM_(?:FETCH_404|NO_MAT(?:CHING|URE_MATCHING)_VERSION|PEER_DEP_ISSUES|WORKSPACE_PKG_NOT_FOUND|CATALOG_ENTRY_NOT_FOUND|PATCH_(?:FAILED|NOT_APPLIED)|UNUSED_PATCH)"
      - '^error: (?:GET \S+ - 404$|No version matching "|Workspace dependency "\S+" not found)'
    commands: ['\b(?:pnpm|bun) (?:i|install|add|fetch)\b']
    examples:
      match:
        - " ERR_PNPM_FETCH_404  GET https://registry.example.com/cart: Not Found - 404"
        - "error: GET https://registry.example.com/cart - 404"
      noMatch: ["Progress: resolved 404, reused 404, downloaded 0, added 404, done"]
  pnpm_bun_registry_denied:
    description: The registry rejected the credentials of pnpm or Bun.
    family: auth
    rootCause: ci_config
    advice: Check the token in `.npmrc` or `bunfig.toml`, and that its variable is available on this branch.
    patterns:
      - 'ERR_PNPM_FETCH_40[13]|^error: GET \S+ - 40[13]$'
    examples:
      match: [" ERR_PNPM_FETCH_401  GET https://registry.example.com/cart: Unauthorized - 401"]
      noMatch: ["error: GET https://registry.example.com/cart - 404"]
  pnpm_bun_registry_unreachable:
    description: pnpm or Bun could not download from the registry.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry, and cache the package store between jobs.
    patterns:
      - match: 'ERR_PNPM_(?:FETCH_(?:5\d\d|429)|META_FETCH_FAIL)|^error: (?:GET \S+ - (?:5\d\d|429)$|(?:Connection\w+|Timeout|FailedToOpenSocket) downloading )'
        unless: "Will retry"
    examples:
      match: [" ERR_PNPM_FETCH_503  GET https://registry.example.com/cart: Service Unavailable - 503"]
      noMatch: [" WARN  GET https://registry.example.com/cart error (ERR_PNPM_FETCH_503). Will retry in 10 seconds."]
  pnpm_setup_error:
    description: The job's pnpm, Corepack or Node.js does not fit the project's settings.
    family: config
    rootCause: ci_config
    advice: Compare the job's versions with `packageManager` and `engines`, and check `pnpm-workspace.yaml`.
    patterns:
      - "ERR_PNPM_(?:UNSUPPORTED_ENGINE|BAD_PM_VERSION|IGNORED_BUILDS|UNEXPECTED_STORE|ABORTED_REMOVE_MODULES_DIR_NO_TTY|INVALID_WORKSPACE_CONFIGURATION)|This version of pnpm requires at least Node"
      - 'Error: Cannot find matching keyid: |This project is configured to use (?:pnpm|yarn|npm)\b'
      - 'package\.json defines "packageManager": '
    examples:
      match: [" ERR_PNPM_UNSUPPORTED_ENGINE  Unsupported environment (bad pnpm and/or Node.js version)"]
      noMatch: ["Done in 470ms using pnpm v10.4.0"]
  bun_test_failure:
    description: A test run by `bun test` failed.
    family: test
    rootCause: code_change
    advice: Run `bun test -t` with the test's name.
    patterns:
      - match: '^\(fail\) (?<test>.+?)(?: \[[\d.]+m?s\])?$'
        linesBefore: 12
      - "^# Unhandled error between tests"
    summaries:
      - match: '^ [1-9]\d* fail$'
        with: ['^Ran \d+ tests? across ']
    commands: ['\bbun test\b']
    examples:
      match: ["(fail) cart > adds an item [2.09ms]"]
      noMatch: ["(pass) cart > adds an item [0.05ms]"]
