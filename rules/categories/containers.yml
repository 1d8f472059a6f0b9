categories:
  docker_daemon_unreachable:
    description: The job's script could not reach a Docker daemon.
    family: runner
    rootCause: infrastructure
    transient: true
    advice: Retry; if it fails again, check the `dind` service, `DOCKER_HOST` and that the runner is privileged.
    patterns:
      - match: "Cannot connect to the Docker daemon at |failed to connect to the docker API at |error during connect: |Couldn't connect to Docker daemon at |Error while fetching server API version"
        unless: "^ERROR: (?:Job failed|Preparation failed|Failed to (?:remove|cleanup))"
      # Testcontainers reports it as the error of a test.
      - match: "Could not find a (?:valid Docker environment|working container runtime strategy)"
        strength: decisive
    examples:
      match:
        - "Cannot connect to the Docker daemon at tcp://docker:2375. Is the docker daemon running?"
        - |
          java.lang.IllegalStateException: Could not find a valid Docker environment.
          [ERROR] Tests run: 1, Failures: 0, Errors: 1, Skipped: 0
      noMatch: ["ERROR: Preparation failed: Cannot connect to the Docker daemon at unix:///var/run/docker.sock."]
  container_engine_misconfigured:
    description: The job's container tools lack a privilege, or do not fit the daemon.
    family: config
    rootCause: ci_config
    advice: Pin the client and the `dind` service to one version, on a runner that allows container builds, and leave out `-it`.
    patterns:
      - 'client version [\d.]+ is too (?:old|new)|permission denied while trying to connect to the [Dd]ocker|Client sent an HTTP request to an HTTPS server\.$|BuildKit is enabled but the buildx component is missing|option requires BuildKit|is not supported for the docker driver'
      - 'Error during unshare\(CLONE_NEWUSER\)|''overlay'' is not supported over |kaniko should only be run inside of a container'
      - "^the input device is not a TTY"
    examples:
      match:
        - "Error response from daemon: client version 1.41 is too old. Minimum supported API version is 1.44"
        - "the input device is not a TTY"
      noMatch: [" API version:  1.47 (minimum version 1.24)"]
  dockerfile_invalid:
    description: The Dockerfile is missing or does not parse, or an image name is malformed.
    family: config
    rootCause: ci_config
    advice: Check the file's path and the line named, and that no variable in a name or tag is empty.
    patterns:
      - match: '[Dd]ockerfile parse error|failed to read dockerfile: |unable to prepare context: |error resolving dockerfile path|target stage "?\S+ could not be found|base name \(\S+\) should not be blank|invalid reference format|repository name must be lowercase'
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: Failed to pull)"
    examples:
      match:
        - "ERROR: failed to solve: dockerfile parse error on line 4: unknown instruction: RUNN"
        - 'ERROR: invalid tag "registry.example.com/acme/app:": invalid reference format'
      noMatch: ["#1 [internal] load build definition from Dockerfile"]
  image_build_file_missing:
    description: The image build copies a file that is not in its context.
    family: build
    rootCause: code_change
    advice: Check the path, `.dockerignore`, and that the job receives the artifacts that it copies.
    patterns:
      - match: 'failed to (?:compute cache key|calculate checksum of ref).{0,400}(?:not found|no such file or directory)$|^(?:COPY|ADD) failed: |failed to get fileinfo for \S+: |checking on sources under "'
        linesBefore: 8
    examples:
      match:
        [
          'ERROR: failed to solve: failed to compute cache key: failed to calculate checksum of ref a::b: "/dist": not found',
        ]
      noMatch: ["#7 [3/4] COPY dist /app"]
  image_build_step_failed:
    description: A command in the image build failed.
    family: build
    rootCause: code_change
    strength: wrapper
    advice: Build the image on this commit; the cause is in the output of the step named.
    summaries:
      - 'process ".{1,2000}" did not complete successfully: exit code|executor failed running \[|^The command ''.{1,2000}'' returned a non-zero code: '
      - '^error building image: error building stage: |^Error: building at STEP "|error building at STEP "'
      - "^ERROR: (?:failed to build: )?failed to solve: "
    commands:
      [
        '\b(?:docker|podman)(?: buildx| compose)? (?:build|bake)\b|\bbuildah (?:bud|build)\b|kaniko/executor|\bbuildctl\b',
      ]
    examples:
      match:
        - 'ERROR: failed to solve: process "/bin/sh -c ./setup" did not complete successfully: exit code: 1'
        - "error building image: error building stage: failed to execute command: waiting for process to exit: exit status 1"
      noMatch: ["#9 exporting to image"]
  image_not_found:
    description: An image that the script uses is not in its registry.
    family: dependency
    rootCause: dependency_upgrade
    advice: Check the name, tag and platform, and that the job which pushes it ran first.
    patterns:
      - match: 'failed to resolve (?:source metadata for|reference) \S+ .{0,300}not found$|no match for platform in manifest|no matching manifest for \S+ in the manifest list'
        unless: '^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )|cache importer|^#\d+ ERROR: failed to configure'
      # `docker pull … || true` warms the cache, and may fail.
      - match: 'manifest for \S+ not found|MANIFEST_UNKNOWN: |: manifest unknown|pull access denied(?: for \S+)?, repository does not exist|Error response from daemon: No such image: |An image does not exist locally with the tag'
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )|cache importer|from cache"
        strength: symptom
    examples:
      match:
        - "ERROR: failed to solve: base:9: failed to resolve source metadata for registry.example.com/base:9: registry.example.com/base:9: not found"
        - "Error response from daemon: manifest for app:9 not found: manifest unknown: manifest unknown"
      noMatch: ["#4 ERROR: failed to configure registry cache importer: registry.example.com/acme/app:cache: not found"]
  container_registry_denied:
    description: A container registry rejected the job's credentials.
    family: auth
    rootCause: ci_config
    advice: Check that the job logs in to this registry, with a token that may pull or push this path.
    patterns:
      - match: '^denied: |: denied: (?:access forbidden|requested access)|unauthorized: (?:authentication required|incorrect username|HTTP Basic|access token has insufficient)|\b(?:UNAUTHORIZED|DENIED): (?:authentication required|requested access|access forbidden|HTTP Basic|unauthorized|Permission)|no basic auth credentials|push access denied|failed to authorize: .{0,400}\b40[13]\b'
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )|pull access denied|cache importer"
      - '[Cc]annot perform an interactive login from a non[ -]TTY|^Must provide --username with --password-stdin|logging into "\S+": invalid username/password'
      - match: "^error checking push permissions"
        unless: 'dial tcp|timeout|x509|\b50\d\b'
      - '^(?:##\[error\]|Error: )Username and password required'
    examples:
      match:
        - "denied: requested access to the resource is denied"
        - 'Error response from daemon: Get "https://registry.example.com/v2/": unauthorized: HTTP Basic: Access denied.'
      noMatch: ["Login Succeeded"]
  container_registry_rate_limited:
    description: A container registry's pull limit was reached.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Log in before pulling, or pull through GitLab's dependency proxy.
    patterns:
      - match: '(?i)\btoomanyrequests: '
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )|vulnerability DB|vulndb"
    examples:
      match: ["Error response from daemon: toomanyrequests: You have reached your unauthenticated pull rate limit."]
      noMatch: ["Status: Image is up to date for app:1"]
  image_transfer_failed:
    description: A container registry failed while an image was pushed or pulled.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry; if it fails again, check the registry's status and storage.
    patterns:
      - match: '^received unexpected HTTP status: 5\d\d|: received unexpected HTTP status: 5\d\d|blob upload (?:unknown|invalid)|BLOB_UPLOAD_(?:UNKNOWN|INVALID)|^error pulling image configuration: |failed to (?:push \S+|copy): .{0,400}(?:EOF|connection reset by peer|broken pipe|: 5\d\d )'
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )"
    commands: ['\b(?:docker|podman|buildah) pu(?:sh|ll)\b|\b(?:skopeo|crane) (?:copy|cp)\b']
    examples:
      match: ["received unexpected HTTP status: 502 Bad Gateway"]
      noMatch: ["5f70bf18a086: Layer already exists"]
  compose_file_invalid:
    description: The Compose file is missing or invalid.
    family: config
    rootCause: ci_config
    advice: Run `docker compose config` with the job's variables.
    patterns:
      - '^validating (?<file>\S+\.ya?ml): |The Compose file ''\S+'' is invalid|error while interpolating \S+: |invalid compose project|^no configuration file provided: not found|^env file \S+ not found'
    examples:
      match: ["validating /builds/acme/app/compose.yml: services.web additional properties 'imag' not allowed"]
      noMatch: ["compose.yml: the attribute `version` is obsolete, it will be ignored"]
  container_start_failed:
    description: A container that the script started exited, or never became healthy.
    family: test
    familyFromCommand: true
    rootCause: code_change
    strength: symptom
    advice: Print the container's logs in `after_script`, and check its command and health check.
    patterns:
      - 'dependency failed to start: container |^container \S+ (?:is unhealthy|exited \([1-9]\d*\))|service "\S+" didn''t complete successfully|ContainerLaunchException: '
      - match: "Error response from daemon: .{0,200}OCI runtime create failed"
        unless: "^ERROR: (?:Job failed|Preparation failed)|executable file not found"
    examples:
      match: ["dependency failed to start: container app-db-1 is unhealthy"]
      noMatch: [" Container app-db-1  Healthy"]
