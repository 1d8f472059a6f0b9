categories:
  ansible_task_failed:
    description: An Ansible task failed.
    family: deploy
    rootCause: code_change
    advice: Read the task's `msg`, and run the playbook with `--limit` for the host named.
    patterns:
      # Ignored failures look the same, so the one that ended the play goes first.
      - match: '^(?:fatal: \[[^\]]+\]: FAILED! =>|failed: \[[^\]]+\] \(item=)'
        with: ['unreachable=\d+ +failed=[1-9]']
        followedBy: "^(?:PLAY RECAP|NO MORE HOSTS LEFT) "
        linesBefore: 8
      - match: '^(?:fatal: \[[^\]]+\]: FAILED! =>|failed: \[[^\]]+\] \(item=)'
        with: ['unreachable=\d+ +failed=[1-9]']
        linesBefore: 2
    summaries:
      - ' : ok=\d+ +changed=\d+ +unreachable=\d+ +failed=[1-9]'
    commands: ['\bansible-playbook\b']
    examples:
      match:
        - |
          fatal: [web1]: FAILED! => {"changed": false, "msg": "Could not find the requested service app"}

          PLAY RECAP *********
          web1 : ok=1    changed=1    unreachable=0    failed=1
      noMatch:
        - |
          fatal: [web1]: FAILED! => {"changed": true, "msg": "non-zero return code"}
          ...ignoring

          PLAY RECAP *********
          web1 : ok=1    changed=1    unreachable=0    failed=0
  ansible_host_unreachable:
    description: Ansible could not connect to a host.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry; if it fails again, check that the host is up and takes SSH connections from the runner.
    patterns:
      - match: '^fatal: \[[^\]]+\]: UNREACHABLE! '
        unless: "Permission denied|Host key verification"
    examples:
      match: ['fatal: [web1]: UNREACHABLE! => {"msg": "Failed to connect to the host via ssh: Connection timed out"}']
      noMatch: ["web1 : ok=4    changed=1    unreachable=0    failed=0"]
  ansible_playbook_invalid:
    description: Ansible could not load the playbook, or a role, module or vault that it uses.
    family: config
    rootCause: ci_config
    advice: Install the requirements with `ansible-galaxy`, then run `ansible-playbook --syntax-check`.
    patterns:
      - '^(?:ERROR!|\[ERROR\]:) (?:couldn''t resolve module/action|[Tt]he (?:role ''\S+'' was not found|playbook: \S+ could not be found)|conflicting action statements|no (?:module/)?action detected|Syntax Error while loading YAML|YAML parsing failed|We were unable to read either as JSON nor YAML|''\S+'' is not a valid attribute for a|Attempting to decrypt but no vault|Decryption failed)'
    examples:
      match: ["ERROR! couldn't resolve module/action 'acme.app.deploy'."]
      noMatch: ["[WARNING]: No inventory was parsed, only implicit localhost is available"]
  ansible_lint_findings:
    description: ansible-lint reported violations.
    family: lint
    rootCause: static_analysis
    advice: Run `ansible-lint --fix`, and fix by hand what remains.
    patterns:
      - match: '^(?:(?:yaml|name|fqcn|var-naming|syntax-check|schema|jinja|key-order)\[[\w-]+\]|no-changed-when|risky-[\w-]+|command-instead-of-\w+|package-latest): '
        followedBy: '^\S+\.ya?ml:\d+'
    summaries:
      - '^Failed: [1-9]\d* failure\(s\), \d+ warning\(s\)'
    commands: ['\bansible-lint\b']
    examples:
      match: ["Failed: 2 failure(s), 0 warning(s) on 4 files."]
      noMatch: ["Passed: 0 failure(s), 0 warning(s) on 4 files."]
