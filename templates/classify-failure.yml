spec:
  inputs:
    name:
      description: The name of the hidden job that your jobs extend.
      default: .classify-failure
    command:
      description: How to run rca-bot in the job's image.
      default: rca-bot
    rules:
      description: A rule file or folder in the repository, besides those that rca-bot.yml names.
      default: ""
    wait:
      description: How many seconds to wait for GitLab's copy of the log to catch up.
      type: number
      default: 90
    track:
      description: Also push the category as GitLab's internal event glci_job_failed.
      type: boolean
      default: false
---
"$[[ inputs.name ]]":
  after_script:
    # The status is tested here too, so that a job that passed never pays for a command that installs something.
    - |
      if [ "$CI_JOB_STATUS" = failed ]; then (
        set -- --wait '$[[ inputs.wait ]]'
        if [ -n '$[[ inputs.rules ]]' ]; then set -- "$@" --rules '$[[ inputs.rules ]]'; fi
        if [ '$[[ inputs.track ]]' = true ]; then set -- "$@" --track; fi
        if [ -z "${NO_COLOR:-}" ]; then export FORCE_COLOR=1; fi
        $[[ inputs.command ]] job "$@"
      ) || echo 'rca-bot could not be started. Check the input "command" of the component.'; fi
