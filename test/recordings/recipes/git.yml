tools:
  git: { from: Debian, version: git --version }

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
    line: ['^\$ git diff', "^diff --git"]
