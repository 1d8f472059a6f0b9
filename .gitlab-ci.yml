check:
  image: node:20-bookworm
  interruptible: true
  variables:
    npm_config_cache: $CI_PROJECT_DIR/.npm
  cache:
    key:
      files: [package-lock.json]
    paths: [.npm]
  script:
    - bash .ci/run
