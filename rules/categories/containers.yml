categories:
  docker_daemon_unreachable:
    description: The job's script could not reach a Docker daemon.
    family: runner
    rootCause: infrastructure
    transient: true
    advice: Retry; if it fails again, check the `dind` service, `DOCKER_HOST` and that the runner is privileged.
    patterns:
      - match: "Cannot connect to the Docker daemon at |failed to connect to the docker API at |error during connect: |Couldn't connect to Docker daemon at |Error while fetching server API version"
        unless: '^ERROR: (?:Job failed|Preparation failed|Failed to (?:remove|cleanup))| at (?:unix://|npipe:|http\+docker:|tcp://(?:localhost|127\.0\.0\.1|docker:2375))|\.sock: connect: no such file'
    examples:
      match:
        - "Cannot connect to the Docker daemon at tcp://build-7.example.com:2376. Is the docker daemon running?"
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
      - 'could not create a builder instance with TLS data|[Mm]ultiple platforms feature is currently not supported|docker exporter does not currently support exporting manifest lists|no builder "\S+" found|existing instance for "\S+" but no append mode|failed to find driver "|additional privileges requested|granting entitlement \S+ is not allowed|''(?:buildx|compose)'' is not a docker command|unknown command: docker (?:buildx|compose)'
      - 'cannot clone: Operation not permitted|cannot re-exec process|(?:newuidmap|uid_map): .{0,60}(?:not permitted|failed)|cannot set up namespace using|potentially insufficient UIDs or GIDs|fuse: device not found|failed to open /dev/(?:fuse|net/tun)|\[rootlesskit:\w+ ?\] error: |failed to share mount point|short-name (?:"\S+" did not resolve|resolution enforced)|server gave HTTP response to HTTPS client|error getting credentials - err: |Error saving credentials: '
      - "^Error: (?:you must provide --destination|cache flags invalid|error resolving source context|error resolving relative paths)|tag is needed when pushing to registry"
      - match: 'failed to initialize builder |^ERROR: (?:context "\S+" does not exist|unable to parse docker host)|cgroup mountpoint does not exist'
        strength: symptom
    examples:
      match:
        - "Error response from daemon: client version 1.41 is too old. Minimum supported API version is 1.44"
        - "the input device is not a TTY"
        - "ERROR: could not create a builder instance with TLS data loaded from environment."
        - "Error: you must provide --destination, or use --no-push"
      noMatch: [" API version:  1.47 (minimum version 1.24)"]
  dockerfile_invalid:
    description: The Dockerfile is missing or does not parse, or an image name is malformed.
    family: config
    rootCause: ci_config
    advice: Check the file's path and the line named, and that no variable in a name or tag is empty.
    patterns:
      - match: '[Dd]ockerfile parse error|failed to read dockerfile: |unable to prepare context: |error resolving dockerfile path|target stage "?\S+ could not be found|base name \(\S+\) should not be blank|invalid reference format|repository name must be lowercase'
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: Failed to pull)"
      - 'is not a valid target build stage|parsing dockerfile: |getting tag for destination|invalid tag "|can only contain the characters `abc|could not parse reference: |NAME_INVALID: |TAG_INVALID: |failed to parse (?:stage name|platform)|circular dependency detected on stage|requires exactly 1 argument|file with no instructions|[Uu]nknown instruction: '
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
        unless: "httpReadSeeker|from remote"
      - "copy failed: no source files specified|failed to get files used from context"
    examples:
      match:
        - 'ERROR: failed to solve: failed to compute cache key: failed to calculate checksum of ref a::b: "/dist": not found'
      noMatch: ["#7 [3/4] COPY dist /app"]
  image_build_step_failed:
    description: A command in the image build failed.
    family: build
    rootCause: unknown
    strength: wrapper
    advice: Build the image on this commit; the cause is in the output of the step named.
    summaries:
      - 'process ".{1,2000}" did not complete successfully: exit code|executor failed running \[|^The command ''.{1,2000}'' returned a non-zero code: '
      - '^error building image: error building stage: |^Error: building at STEP "|error building at STEP "'
      - "^ERROR: (?:failed to build: )?failed to solve: "
    commands:
      - '\b(?:docker|podman)(?: buildx| compose)? (?:build|bake)\b|\bbuildah (?:bud|build)\b|kaniko/executor|\bbuildctl\b'
    examples:
      match:
        - 'ERROR: failed to solve: process "/bin/sh -c ./setup" did not complete successfully: exit code: 1'
        - "error building image: error building stage: failed to execute command: waiting for process to exit: exit status 1"
      noMatch: ["#9 exporting to image"]
  image_not_found:
    description: An image that the script uses is not in its registry.
    family: dependency
    rootCause: unknown
    advice: Check the name, tag and platform, and that the job which pushes it ran first.
    patterns:
      - match: 'failed to resolve (?:source metadata for|reference) \S+ .{0,300}not found$|no match for platform in manifest|no matching manifest for \S+ in the manifest list'
        unless: '^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )|cache importer|^#\d+ ERROR: failed to configure'
      # `docker pull … || true` warms the cache, and may fail.
      - match: 'manifest for \S+ not found|MANIFEST_UNKNOWN: |: manifest unknown|pull access denied(?: for \S+)?, repository does not exist|Error response from daemon: No such image: |An image does not exist locally with the tag'
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )|cache importer|from cache"
        strength: symptom
      - match: ': image not known$|tag does not exist: |image not found on any configured|unable to find the specified image|could not find the image "|reading manifest \S+ in \S+: (?!unauth|requested)'
        strength: symptom
      - "no image found in (?:image index|manifest list) for arch|no child with platform "
    traits: [missingOutput]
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
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )|pull access denied|cache importer|upper limit|quota|storage limit|protected tag"
      - '[Cc]annot perform an interactive login from a non[ -]TTY|^Must provide --username with --password-stdin|logging into "\S+": invalid username/password'
      - match: "^error checking push permissions"
        unless: 'dial tcp|timeout|x509|\b50\d\b'
      - '^(?:##\[error\]|Error: )Username and password required'
      - match: '^(?:unauthorized|denied)(?::|$)|: (?:unauthorized|denied)(?:: \S|$)|\b(?:UNAUTHORIZED|DENIED): \S|failed to fetch (?:oauth|anonymous) token: .{0,300}\b40[13]\b|requested access to the resource is denied|Your authorization token has expired|: authentication required$|insufficient_scope: authorization failed'
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )|pull access denied|cache importer|upper limit|quota|storage limit|protected tag"
        strength: symptom
      - '^(?:Error: )?(?:[Pp]assword [Rr]equired|username is empty|password is empty)|login attempt to \S+ failed with status: 40[13]'
      - match: "error from registry: (?:access forbidden|denied|unauthorized|insufficient)|error parsing HTTP 40[13] response body"
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )"
    examples:
      match:
        - "denied: requested access to the resource is denied"
        - 'Error response from daemon: Get "https://registry.example.com/v2/": unauthorized: HTTP Basic: Access denied.'
        - "unauthorized: access to the requested resource is not authorized"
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
      - match: 'could not fetch content descriptor |httpReadSeeker: failed open|(?:DIGEST|SIZE)_INVALID: |UNAVAILABLE: service unavailable|blob unknown to registry|MANIFEST_BLOB_UNKNOWN|unknown blob$|filesystem layer verification failed|unexpected status(?: from \w+ request to \S+| code \S+)?:? 5\d\d|short read: expected \d+ bytes|error reading from server: EOF'
        unless: '^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )| 40[13]\b|429|cache importer'
      - match: "^(?:unexpected )?EOF$"
        command: '\b(?:docker|podman) (?:image )?pu(?:sh|ll)\b'
        with: [": (?:Retrying in|Preparing|Pulling fs layer)"]
    commands: ['\b(?:docker|podman|buildah) pu(?:sh|ll)\b|\b(?:skopeo|crane) (?:copy|cp)\b']
    examples:
      match:
        - "received unexpected HTTP status: 502 Bad Gateway"
        - "ERROR: failed to solve: failed to copy: httpReadSeeker: failed open: could not fetch content descriptor sha256:0a1b from remote: not found"
      noMatch: ["5f70bf18a086: Layer already exists"]
  compose_file_invalid:
    description: The Compose file is missing or invalid.
    family: config
    rootCause: ci_config
    advice: Run `docker compose config` with the job's variables.
    patterns:
      - '^validating (?<file>\S+\.ya?ml): |The Compose file ''\S+'' is invalid|error while interpolating \S+: |invalid compose project|^no configuration file provided: not found|^env file \S+ not found'
      - match: '^no such service: |^yaml: (?:unmarshal errors|line \d+)|refers to undefined (?:network|volume|secret)|depends on undefined service|declared as external, but could not be found|has neither an image nor a build context'
        command: "compose|stack"
    examples:
      match: ["validating /builds/acme/app/compose.yml: services.web additional properties 'imag' not allowed"]
      noMatch: ["compose.yml: the attribute `version` is obsolete, it will be ignored"]
  container_start_failed:
    description: A container that the script started exited, or never became healthy.
    family: test
    familyFromCommand: true
    rootCause: unknown
    strength: symptom
    advice: Print the container's logs in `after_script`, and check its command and health check.
    patterns:
      - 'dependency failed to start: container |^container \S+ (?:is unhealthy|exited \([1-9]\d*\))|service "\S+" didn''t complete successfully|ContainerLaunchException: '
      - match: "Error response from daemon: .{0,200}OCI runtime create failed"
        unless: "^ERROR: (?:Job failed|Preparation failed)|executable file not found"
    examples:
      match: ["dependency failed to start: container app-db-1 is unhealthy"]
      noMatch: [" Container app-db-1  Healthy"]
  docker_service_missing:
    description: The job uses Docker, and has no Docker daemon that it can use.
    family: config
    rootCause: ci_config
    advice: Add the `docker:dind` service on a privileged runner, and make `DOCKER_HOST` and `DOCKER_TLS_CERTDIR` agree with it.
    patterns:
      - match: 'lookup docker(?: on \S+)?: (?:no such host|server misbehaving)|Could not resolve host: docker$|UnknownHostException: docker\b'
        strength: decisive
      - match: '(?:Cannot connect to the Docker daemon|failed to connect to the docker API|Couldn''t connect to Docker daemon) at (?:unix://|npipe:|http\+docker:|tcp://(?:localhost|127\.0\.0\.1)|tcp://docker:2375)|dial unix \S*(?:docker|podman|buildkitd)\.sock: connect: no such file'
        unless: "^ERROR: (?:Job failed|Preparation failed|Failed to (?:remove|cleanup))"
      - match: 'open /certs/client/\w+\.pem: no such file|Could not load X509 key pair|Could not find a (?:valid Docker environment|working container runtime strategy)|Error while fetching server API version: .*No such file'
        strength: decisive
      - match: "Cannot connect to the Docker daemon at |error during connect: "
        with: ['AppArmor detection and --privileged mode might break|mount: permission denied \(are you root\?\)']
        strength: decisive
      - match: "^error: attempting to run rootless dockerd but"
        strength: symptom
    examples:
      match:
        - 'error during connect: Get "http://docker:2375/v1.47/info": dial tcp: lookup docker on 10.0.0.2:53: no such host'
        - "Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?"
        - |
          java.lang.IllegalStateException: Could not find a valid Docker environment.
          [ERROR] Tests run: 1, Failures: 0, Errors: 1, Skipped: 0
      noMatch:
        - "Cannot connect to the Docker daemon at tcp://build-7.example.com:2376. Is the docker daemon running?"
  image_push_rejected:
    description: The registry refused the image, though the job could log in.
    family: deploy
    rootCause: ci_config
    advice: "Read the registry's reply: the repository may not exist, or not allow this tag to be overwritten."
    patterns:
      - match: 'NAME_UNKNOWN: |name unknown: |MANIFEST_INVALID|manifest invalid|UNSUPPORTED: The operation is unsupported|tag invalid: |configured as immutable|[Ii]mmutable tag|denied: .{0,80}protected tag|unknown: (?:Tag \S+ was deleted|repository|invalid repository|Not Found|Bad Request)|repository with name ''\S+'' does not exist in the registry'
        unless: "^(?:ERROR: (?:Job failed|Preparation failed)|WARNING: )"
      - match: "413:? (?:Request Entity|Payload|Content) Too Large"
        command: '(?:docker|podman|buildah|crane|skopeo|kaniko|helm|oras)\b'
        strength: symptom
      - 'error parsing HTTP 4(?:00|04|05|13) response body|The image tag ''\S+'' already exists'
    examples:
      match:
        - "name unknown: The repository with name 'cart' does not exist in the registry with id '1'"
      noMatch:
        - "latest: digest: sha256:0a1b size: 528"
  container_command_failed:
    description: The Docker daemon refused a command about a container, network or volume.
    family: config
    rootCause: unknown
    strength: generic
    advice: Check that the script creates what it names, and that a job before it on this runner left nothing behind.
    patterns:
      - match: 'Error response from daemon: (?:Conflict\. |network \S+ not found|[Nn]o such (?:container|network|volume)|[Cc]ontainer \S+ is (?:not running|restarting)|invalid (?:mount|volume)|create \S+: |pull access|network with name)|^Error: No such (?:container|object): |^service "\S+" is not running'
        unless: "^ERROR: (?:Job|Preparation) failed"
    examples:
      match:
        - "Error response from daemon: network ci not found"
      noMatch:
        - "Network ci Created"
