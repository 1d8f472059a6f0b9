spec:
  inputs:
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
        npm install --no-audit --no-fund --loglevel=error --prefix "$work" '$[[ inputs.package ]]'
      fi
  after_script: []

rca-bot-sweep:
  extends: .rca-bot
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $RCA_RUN == "sweep"
  script:
    - $[[ inputs.command ]] sweep --no-history

rca-bot-summary:
  extends: .rca-bot
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $RCA_RUN == "summary"
  script:
    - $[[ inputs.command ]] summary
