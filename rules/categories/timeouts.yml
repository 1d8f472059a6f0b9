categories:
  job_timeout:
    description: The job ran into its time limit.
    family: timeout
    rootCause: job_timeout
    transient: true
    strength: decisive
    advice: See what was running when the log stops; retry if it was merely slow, else fix the hang or raise `timeout`.
    failureReasons:
      - job_execution_timeout
      - job_execution_server_timeout
      - server_timeout_running
      - server_timeout_canceling
    patterns:
      - match: 'execution took longer than \S+'
        linesBefore: 12
      - match: '^The job exceeded the maximum time limit for jobs|has exceeded the maximum execution time of|ran longer than the maximum time of \d+ minutes'
        linesBefore: 12
      - match: 'The action (?:''.*'' )?has timed out|^Build timed out \(after \d+ minutes\)|^Timeout has been exceeded$|^Timeout \(\d+ minutes\) reached\. Terminating'
        linesBefore: 12
      - match: "^WARNING: step_script could not run to completion because the timeout was exceeded"
        linesBefore: 12
      - "^ERROR: Job failed.*(?:script timeout|prepare timeout|get sources timeout|exceeded timeout of )"
    examples:
      match: ["ERROR: Job failed: execution took longer than 45m0s seconds"]
      noMatch: ["Job timeout is 45m0s"]
  job_stalled:
    description: The job was stopped because it made no progress.
    family: timeout
    rootCause: job_timeout
    transient: true
    strength: decisive
    advice: Retry the job; if it stops at the same place, look there for a hang or a prompt that waits for input.
    failureReasons:
      - stuck_or_timeout_failure
      - stuck_pending_with_matching_runners
      - no_updates_running
      - no_updates_canceling
    patterns:
      - match: '^No output has been received in the last \S+|^Too long with no output'
        linesBefore: 12
    examples:
      match: ["Too long with no output (exceeded 10m0s): context deadline exceeded"]
      noMatch: ["No output file was given"]
  command_timeout:
    description: A command was stopped by its own time limit.
    family: timeout
    rootCause: job_timeout
    transient: true
    strength: symptom
    advice: Find out what the command was waiting for before you raise its limit.
    patterns:
      - '^timeout: sending signal \w+ to command'
      - 'subprocess\.TimeoutExpired: |(?:Command|Process|Script) .{0,200}timed out after \d|The process ".*" exceeded the timeout of \d+ seconds'
      - 'timeout occurred after waiting \d+ seconds for '
      - "Timeout waiting for emulator to boot"
      - 'Timed out after \d+ minutes|Timeout of \d+ms hit|ERROR: Job exceeded|Terminated after \d+ (?:s|min)'
    summaries:
      - match: '^ERROR: Job failed: (?:command terminated with )?exit (?:code|status) 124\b'
        command: '\btimeout\s'
        strength: generic
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) 124\b'
        strength: generic
        linesBefore: 8
    lasting:
      when: 'waiting \d+ seconds for (?:localhost|127\.0\.0\.1)'
      advice: Nothing listens at that address in this job. A service goes by its alias, not by localhost.
    examples:
      match: ["ERROR: Job failed: exit code 124"]
      noMatch: ["ERROR: Job failed: exit code 12"]
