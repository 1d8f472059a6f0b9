categories:
  git_transfer_failed:
    description: Git could not fetch from the server.
    family: network
    rootCause: infrastructure
    transient: true
    advice: Retry; if it recurs, check the Git server's load and lower `GIT_DEPTH`.
    patterns:
      - "^error: RPC failed|^fatal: early EOF|fetch-pack: unexpected disconnect|GitLab is currently unable to handle this request due to load"
      - match: "^fatal: (?:[Tt]he remote end hung up unexpectedly|unable to access '|unable to connect to |index-pack failed)"
        strength: generic
    examples:
      match: ["fatal: early EOF"]
      noMatch: ["Fetching changes with git depth set to 20..."]
  git_access_denied:
    description: The Git server rejected the job's credentials.
    family: auth
    rootCause: ci_config
    advice: Check the token's expiry and scope, and the other project's job token allowlist.
    patterns:
      - 'HTTP Basic: Access denied|fatal: Authentication failed for|fatal: could not read (?:Username|Password) for|remote: (?:You are not allowed to (?:download|upload|push) code|Permission to \S+ denied|Invalid username or|Write access to repository not granted)'
      - "The project you were looking for could not be found|^(?:remote|ERROR): Repository not found"
      - match: "^fatal: (?:repository '.*' not found|Could not read from remote repository)"
        strength: generic
    examples:
      match: ["fatal: Authentication failed for 'https://example.com/a/b.git/'"]
      noMatch: ["remote: Enumerating objects: 5, done."]
  git_ref_missing:
    description: A branch, tag or commit that the job asks for is not there.
    family: config
    rootCause: ci_config
    strength: symptom
    advice: Check whether the ref was deleted or force-pushed, or lies beyond the clone's `GIT_DEPTH`.
    patterns:
      - '(?i)fatal: (?:couldn''t find remote ref|reference is not a tree|bad (?:object|revision)|ambiguous argument|Not a valid (?:object|commit) name|invalid (?:revision range|symmetric difference)|Remote branch \S+ not found|No names found, cannot describe|\S+ no merge base)'
      - "error: pathspec '.*' did not match any"
      - 'fatal: (?:No (?:annotated )?tags can describe|no tag exactly matches|invalid (?:reference|upstream|object name)|''\S+'' is not a commit|Needed a single revision|refusing to merge unrelated|malformed object name)|error: src refspec \S+ does not match any|A branch or tag with the name ''.*'' could not be found|Unable to (?:find|locate) (?:a )?merge.base|unable to detect version|setuptools-scm was unable to detect'
    examples:
      match: ["fatal: couldn't find remote ref refs/heads/old"]
      noMatch: ["Checking out 1a2b3c4d as main..."]
  git_submodule_failed:
    description: A submodule could not be checked out.
    family: dependency
    rootCause: code_change
    advice: Check that the submodule's commit was pushed, and its URL in `.gitmodules`.
    patterns:
      - 'Fetched in submodule path ''.*'', but it did not contain|(?:No url found for|no submodule mapping found in \.gitmodules for) (?:submodule )?path|Unable to (?:checkout ''\w+''|find current revision) in submodule path|upload-pack: not our ref'
      - match: "clone of '.*' into submodule path '.*' failed"
        strength: generic
    examples:
      match: ["fatal: No url found for submodule path 'vendor/lib' in .gitmodules"]
      noMatch: ["Submodule path 'vendor/lib': checked out '1a2b3c4d'"]
  git_workspace_damaged:
    description: The runner's copy of the repository is locked, corrupt or owned by another user.
    family: runner
    rootCause: infrastructure
    transient: true
    advice: Retry with `GIT_STRATEGY=clone`, or have the build folder on that runner deleted.
    patterns:
      - 'Unable to create ''.*\.lock'': File exists|could not lock config file|error: cannot lock ref|fatal: (?:loose object \w+ .*is corrupt|index file (?:corrupt|smaller than expected)|shallow file has changed)|error: object file \S+ is empty'
      - match: "^fatal: bad object refs/"
        with: ["did not send all necessary objects"]
      - '^fatal: (?:[Uu]nable to write (?:new[ _])?index file|cannot create directory at )|^error: unable to (?:write|create) file \S|^error: unable to unlink old |^error: inflate: data stream error'
      - match: "^warning: failed to remove .*: (?:Permission denied|Directory not empty|Invalid argument)"
        strength: generic
    examples:
      match:
        - "fatal: Unable to create '/builds/a/b/.git/index.lock': File exists."
        - "fatal: unable to write new index file"
        - |
          fatal: bad object refs/remotes/origin/topic
          error: https://example.com/a/b.git did not send all necessary objects
      noMatch: ["Reinitialized existing Git repository in /builds/a/b/.git/"]
  git_not_set_up:
    description: Git lacks a repository or a setting that the job's command needs.
    family: config
    rootCause: ci_config
    strength: symptom
    advice: Run the command inside the checkout, after setting `user.name`, `user.email` or `safe.directory`.
    patterns:
      - "(?i)fatal: (?:detected dubious ownership|unsafe repository|not a git repository|unable to auto-detect email|empty ident name|You are not currently on a branch|destination path '.*' already exists)"
      - match: '^nothing (?:added )?to commit\b'
        command: '\bgit\b|commit'
        strength: generic
      - 'error: remote \S+ already exists|fatal: (?:a branch named ''.*'' already exists|''\S+'' does not appear to be a git repository|No configured push destination|The current branch \S+ has no upstream|pathspec ''.*'' did not match|Need to specify how to reconcile)|^Author identity unknown|cannot (?:pull with )?rebase: You|The following paths are ignored by one of your'
    examples:
      match: ["fatal: detected dubious ownership in repository at '/builds/a/b'"]
      noMatch: ["Initialized empty Git repository in /builds/a/b/.git/"]
  git_push_rejected:
    description: The server rejected the job's push.
    family: deploy
    rootCause: ci_config
    advice: Check whether the branch moved on or is protected, or the tag already exists.
    patterns:
      - '^remote: (?:error: GH0\d\d: |GitLab: (?!You are not allowed to (?:download|upload|push) code\.)\w)'
      - '^ ! \[(?:remote )?rejected\] '
      - match: "^error: failed to push some refs to"
        strength: symptom
        linesBefore: 5
    examples:
      match: [" ! [rejected]        main -> main (fetch first)"]
      noMatch: [" * [new branch]      main -> origin/main"]
  git_conflict:
    description: A merge, rebase or patch did not apply cleanly.
    family: build
    rootCause: code_change
    advice: Resolve the conflict in the files named, or refresh the patch.
    patterns:
      - '^CONFLICT \([\w/ ]+\): |^error: patch failed: (?<file>[^:]+)|Hunk #\d+ FAILED at|Your local changes to the following files would be overwritten'
    summaries: ["^Automatic merge failed; fix conflicts"]
    examples:
      match: ["CONFLICT (content): Merge conflict in app.c"]
      noMatch: ["Auto-merging app.c"]
  git_lfs_failed:
    description: Git LFS could not download a file.
    family: network
    rootCause: infrastructure
    transient: true
    advice: Retry; if it fails again, check that the object was pushed and that the LFS quota is not used up.
    patterns:
      - "Smudge error: Error downloading|smudge filter lfs failed|error: failed to fetch some objects from|over its data quota"
    examples:
      match: ["fatal: logo.png: smudge filter lfs failed"]
      noMatch: ["Downloading LFS objects: 100% (3/3), 1.2 MB"]
  git_push_interrupted:
    description: The job's push broke off before the server could accept or reject it.
    family: deploy
    rootCause: infrastructure
    transient: true
    advice: Retry; if objects are missing from the runner's clone, set `GIT_DEPTH=0` or `GIT_STRATEGY=clone`.
    patterns:
      - match: '^remote: error: cannot lock ref |^ ! \[remote rejected\] .*\((?:cannot lock ref|failed to lock|Internal Server Error|fatal error in commit_refs)'
        strength: decisive
      - match: "^error: failed to push some refs to"
        with: ["fatal: bad object|RPC failed|remote end hung up|cannot lock ref|remote unpack failed"]
        linesBefore: 5
    examples:
      match:
        - |
          error: remote unpack failed: unable to create temporary object directory
          error: failed to push some refs to 'example.com:a/b.git'
      noMatch: ["error: failed to push some refs to 'example.com:a/b.git'"]
  git_lfs_object_missing:
    description: A file tracked by Git LFS was never uploaded to this project.
    family: config
    rootCause: ci_config
    advice: Run `git lfs push --all` from a clone that has the file.
    patterns:
      - match: "Object does not exist on the server"
        strength: decisive
    examples:
      match: ["[4d7a21] Object does not exist on the server: [404] Object does not exist on the server"]
      noMatch: ["Uploading LFS objects: 100% (1/1), done."]
