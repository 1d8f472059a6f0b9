spec:
  inputs:
    run:
      description: What a scheduled pipeline runs. Pass on an input that each schedule sets, or set the variable RCA_RUN there.
      default: ""
      options: ["", sweep, summary]
    package:
      description: A git URL or a tarball of rca-bot for npm to install. Leave it empty if the image has the command.
      default: ""
    command:
      description: How to run rca-bot.
      default: rca-bot
    image:
      description: An image with Node.js 20.19 or later, and git if the package is a git URL.
      default: node:22-bookworm
    stage:
      default: test
---
.rca-bot:
  image: $[[ inputs.image ]]
  stage: $[[ inputs.stage ]]
  needs: []
  # Without a shared database, two passes at once could both post.
  resource_group: rca-bot
  interruptible: false
  before_script:
    - |
      work=$(mktemp -d)
      export RCA_DATA_DIR="$work/data" PATH="$work/node_modules/.bin:$PATH"
      if [ -n '$[[ inputs.package ]]' ]; then
        # Git gets the job's token for this GitLab alone, so that the repository can be private.
        GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="credential.$CI_SERVER_URL.helper" \
          GIT_CONFIG_VALUE_0='!f() { echo username=gitlab-ci-token; echo "password=$CI_JOB_TOKEN"; }; f' \
          npm install --no-audit --no-fund --loglevel=error --prefix "$work" '$[[ inputs.package ]]'
      fi
  after_script: []

rca-bot-sweep:
  extends: .rca-bot
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && ($RCA_RUN == "sweep" || "$[[ inputs.run ]]" == "sweep")
  script:
    - $[[ inputs.command ]] sweep --no-history

rca-bot-summary:
  extends: .rca-bot
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && ($RCA_RUN == "summary" || "$[[ inputs.run ]]" == "summary")
  script:
    - $[[ inputs.command ]] summary
