categories:
  dependency_update_failed:
    description: Dependabot or Renovate could not update a dependency.
    family: dependency
    rootCause: unknown
    strength: symptom
    advice: "Read the error for that dependency: its constraints may conflict, or its registry may need credentials."
    patterns:
      - match: '\bERROR (?:<job_\d+> )?(?!<job_|Error processing|Error during file fetching|/home/dependabot|\S+:\d+:in )\S'
        with: ['^updater \| |Dependabot encountered']
      - match: 'Handled error whilst updating |The latest possible version (?:of \S+ )?that can be installed is |No patched version available for'
        with: ['^updater \| |Dependabot encountered']
      - '^\| +(?:\S+ +\| +)?(?:security_update_(?:not_possible|not_found|dependency_not_found)|dependency_file_not_\w+|dependency_not_found|update_not_possible|all_versions_ignored|tool_version_not_supported|unknown_error|git_dependenc\w+|path_dependencies_not_reachable|private_source_\w+|go_module_path_mismatch) '
      - '^\s*(?:ERROR|FATAL): (?!Renovate is exiting).*\(repository='
    summaries:
      - match: 'Dependabot encountered (?:''\d+'' error|an error performing)|The updater encountered one or more errors|Renovate is exiting with a non-zero code'
        strength: generic
    commands:
      - '(?i)\b(?:dependabot|renovate)\b'
    examples:
      match:
        - |-
          updater | 2026/01/02 03:04:05 ERROR <job_1> The lock file has no entry for cart
          Dependabot encountered '1' error(s) during execution
      noMatch:
        - "updater | 2026/01/02 03:04:05 INFO <job_1> Finished job processing"
