check:
  parallel:
    matrix:
      - NODE_MAJOR: ["20", "22", "24"]
  image: node:$NODE_MAJOR-bookworm
  interruptible: true
  variables:
    npm_config_cache: $CI_PROJECT_DIR/.npm
  cache:
    key:
      files: [package-lock.json]
    paths: [.npm]
  script:
    - bash .ci/run
