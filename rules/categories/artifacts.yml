categories:
  artifact_upload_failed:
    description: The job's artifacts could not be uploaded.
    family: artifacts
    rootCause: infrastructure
    transient: true
    advice: Retry; if it recurs, check GitLab's object storage and the runner's connection to it.
    patterns:
      - match: '^(?:ERROR|WARNING): Uploading artifacts .*to coordinator\.\.\. '
        unless: 'too large|413|\.\.\. 30\d '
      - "Failed to (?:Create|Finalize)Artifact|Artifact upload failed"
    summaries:
      - match: "^FATAL: invalid argument"
        with: ['^(?:ERROR|WARNING): Uploading artifacts .*to coordinator\.\.\. ']
    examples:
      match: ['WARNING: Uploading artifacts as "archive" to coordinator... 502 Bad Gateway  id=1 status=502']
      noMatch: ['Uploading artifacts as "archive" to coordinator... 201 Created  id=1']
  artifact_too_large:
    description: The job's artifacts are over the size limit.
    family: artifacts
    rootCause: ci_config
    advice: Narrow `artifacts:paths`, or have the maximum artifact size raised.
    patterns:
      - "Uploading artifacts .*(?:too large archive|413 (?:Request Entity|Payload) Too Large)|Artifact storage quota has been hit"
    summaries: ["^FATAL: too large"]
    examples:
      match: ['ERROR: Uploading artifacts as "archive" to coordinator... 413 Request Entity Too Large  id=1']
      noMatch: ['Uploading artifacts as "archive" to coordinator... 201 Created  id=1']
  artifact_missing:
    description: Artifacts that the job needs have expired, or were never made.
    family: artifacts
    rootCause: unknown
    advice: Rerun the job that makes them, and check its `artifacts:paths` and `expire_in`.
    failureReasons: [missing_dependency_failure]
    patterns:
      - 'Downloading artifacts from coordinator\.\.\. (?:not found|forbidden|40[134])|could not retrieve the needed artifacts'
      - 'Unable to (?:download artifact\(s\): Artifact not found|find any artifacts for)|^(?:##\[error\]|Error: )No files were found with the provided path'
      - match: "^ERROR: No files to upload"
        strength: wrapper
      - match: 'Unable to find an artifact with the name|no (?:matching workflow run|downloadable artifacts|artifacts) found|No artifacts named "|No test report files were found|No test results found|Artifact has expired'
        unless: "(?i)warning"
    traits: [missingOutput]
    examples:
      match: ["ERROR: Downloading artifacts from coordinator... not found  id=1"]
      noMatch: ["Downloading artifacts from coordinator... ok  id=1"]
  artifact_download_failed:
    description: The artifacts of an earlier job could not be downloaded.
    family: artifacts
    rootCause: infrastructure
    transient: true
    advice: Retry, and set `ARTIFACT_DOWNLOAD_ATTEMPTS` if this recurs.
    patterns:
      - match: '^(?:ERROR|WARNING): Downloading artifacts from coordinator\.\.\. '
        unless: '\.\.\. (?:not found|forbidden|40[134])'
      - match: 'Unable to download artifact\(s\): '
        unless: "Artifact not found"
    examples:
      match: ["ERROR: Downloading artifacts from coordinator... error  id=1"]
      noMatch: ["Downloading artifacts from coordinator... ok  id=1"]
  cache_failed:
    description: The job's cache could not be restored or saved.
    family: artifacts
    rootCause: caching
    transient: true
    strength: generic
    advice: Clear the runner caches or change the cache key, then retry.
    patterns:
      - "zip: not a valid zip file|^(?:WARNING: )?Failed to (?:extract|create) cache|Cache service responded with [45]|Failed to restore cache entry"
    examples:
      match: ["Failed to extract cache"]
      noMatch: ["Successfully extracted cache"]
  build_cache_broken:
    description: The compiler's cache is corrupt or does not answer.
    family: artifacts
    rootCause: caching
    transient: true
    advice: Retry with an empty build cache, or without the cache wrapper.
    patterns:
      - match: '^error\[E0786\]: found invalid metadata files for crate|has been modified since the precompiled header|Could not read workspace metadata from |Failed to load cache entry \w+ for task'
        strength: decisive
      - "^sccache: error: |^ccache: error: |error reading compile response from server"
    examples:
      match:
        - "error[E0786]: found invalid metadata files for crate `serde`"
        - "sccache: error: Timed out waiting for server startup"
      noMatch: ["sccache: Starting the server..."]
  artifact_name_taken:
    description: The run already has an artifact of that name, or the name is not allowed.
    family: artifacts
    rootCause: ci_config
    advice: Give each job of the matrix its own artifact name, or set `overwrite`.
    patterns:
      - match: 'an artifact with this name already exists|The (?:artifact name|path for one of the files in artifact) is not valid|Multiple artifacts named "'
        strength: decisive
    examples:
      match:
        - "Error: Failed to CreateArtifact: (409) Conflict: an artifact with this name already exists on the workflow run"
      noMatch:
        - "Artifact name is valid!"
