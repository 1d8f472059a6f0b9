tools:
  git: { from: Debian, version: git --version }
  git-lfs: { from: Debian, version: git-lfs --version }

projects:
  clone:
    files:
      README.md: |
        # App
    setup: start_git_remote

recipes:
  git-push-behind:
    batch: 1
    tool: git
    project: clone
    setup: |
      commit 'Release 1.4.0'
      git push -q origin main
      git reset -q --hard HEAD~
    run:
      - git commit --allow-empty -m "Bump the version"
      - git push origin HEAD:main
    family: deploy
    line: ['\[rejected\]', "failed to push"]

  git-clone-502:
    batch: 1
    tool: git
    stub: { .: 502 }
    run: git clone https://gitlab.example.com/acme/deployments.git
    family: network
    transient: true
    line: "fatal: unable"

  git-identity-unknown:
    batch: 2
    tool: git
    project: clone
    setup: |
      unset EMAIL GIT_AUTHOR_NAME GIT_COMMITTER_NAME
      echo 1.4.0 >VERSION
    run:
      - git add VERSION
      - git commit -m "Release 1.4.0"
    family: config
    line: ["Author identity", "fatal:"]

  git-diff-exit-code:
    batch: 2
    tool: git
    project: clone
    run:
      - echo "Generated from the schema." >> README.md
      - git diff --exit-code
    family: lint
    line: ['^\$ git diff', '^\+Generated']

  git-protected-branch:
    batch: 3
    tool: git
    project: clone
    setup: |
      printf '#!/bin/sh\necho "GitLab: You are not allowed to push code to protected branches on this project."; exit 1\n' | install /dev/stdin /srv/git/app.git/hooks/pre-receive
    run:
      - git commit --allow-empty -m "Bump the version"
      - git push origin HEAD:main
    family: [auth, deploy]
    line: "not allowed to push"

  git-shallow-revision:
    batch: 3
    tool: git
    project: clone
    run: git diff --name-only origin/develop...HEAD
    family: config
    line: "fatal: ambiguous"

  git-submodule-commit-missing:
    batch: 4
    tool: git
    project: clone
    setup: |
      git submodule add -q deploy@gitlab.example.com:/srv/git/app.git vendor/theme
      git update-index --cacheinfo 160000,4f2a9c1e4f2a9c1e4f2a9c1e4f2a9c1e4f2a9c1e,vendor/theme
    run: git submodule update --init --recursive
    family: [dependency, config]
    line: ["unadvertised object", "did not contain"]

  git-index-lock:
    batch: 4
    tool: git
    project: clone
    setup: touch .git/index.lock
    run: git add -A
    family: runner
    transient: true
    line: "Unable to create"

  git-no-username:
    batch: 4
    tool: git
    stub: { .: [401, Unauthorized, { www-authenticate: Basic realm="GitLab" }] }
    run: git clone https://gitlab.example.com/acme/deployments.git
    family: auth
    line: "could not read Username"

  git-merge-conflict:
    batch: 5
    tool: git
    project: clone
    setup: |
      git checkout -qb release
      echo '# App 1.3' >README.md && commit
      git checkout -q main
      echo '# App 1.4' >README.md && commit
    run: git merge release
    family: [build, config]
    line: "^CONFLICT"

  git-dubious-ownership:
    batch: 5
    tool: git
    project: clone
    setup: chown -R deploy .
    run: git describe --tags
    family: config
    line: "dubious"

  git-lfs-batch-503:
    batch: 5
    tool: git-lfs
    files:
      .gitattributes: |
        *.bin filter=lfs
    setup: |
      printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%064d\nsize 9\n' 1 >model.bin
      commit
      git remote add origin https://gitlab.example.com/acme/app.git
      git lfs install
    stub: { .: 503 }
    run: git lfs pull
    family: network
    transient: true
    line: "batch response"

  git-tag-exists:
    batch: 6
    tool: git
    project: clone
    setup: git tag v1.4.0
    run:
      - git tag -a v1.4.0 -m "Release 1.4.0"
      - git push origin v1.4.0
    family: deploy
    line: "already exists"

  git-fetch-cut:
    batch: 6
    tool: git
    stub:
      info/refs:
        - 200
        - "001e# service=git-upload-pack

          0000000eversion 2

          000cls-refs

          000afetch

          0000"
        - { content-type: application/x-git-upload-pack-advertisement }
      .: reset
    run: git clone https://gitlab.example.com/acme/assets.git
    family: network
    transient: true
    line: "RPC failed"

  git-branch-missing:
    batch: 6
    tool: git
    project: clone
    run: git clone --branch release-1.4 deploy@gitlab.example.com:/srv/git/app.git /tmp/release
    family: config
    line: "fatal: Remote branch"

  git-ref-lock-race:
    batch: 7
    tool: git
    project: clone
    setup: touch /srv/git/app.git/refs/heads/main.lock
    run:
      - git commit --allow-empty -m "Update the image tag"
      - git push origin HEAD:main
    family: deploy
    transient: true
    line: ["cannot lock ref", "remote rejected"]

  git-nothing-to-commit:
    batch: 7
    tool: git
    project: clone
    run:
      - git add -A
      - git commit -m "Update the translations"
    family: config
    line: "nothing to commit"
