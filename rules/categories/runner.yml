categories:
  image_pull_failed:
    description: The runner could not pull the job's image from its registry.
    family: runner
    rootCause: infrastructure
    transient: true
    advice: Retry the job; if it fails again, check the registry's status and the runner's network.
    patterns:
      - match: "^ERROR: (?:Job failed|Preparation failed).*(?:failed to pull image|image pull failed|ErrImagePull|ImagePullBackOff|pulling image )"
        unless: 'manifest unknown|: not found|manifest for \S+ not found|pull access denied|[Uu]nauthorized|denied: |403 Forbidden|no basic auth|no match for platform|name unknown|invalid reference format|no matching manifest'
      - match: "^WARNING: Failed to pull image with policy"
        strength: generic
      - match: "Docker pull failed with exit code"
        strength: generic
    failureReasons: [image_pull_failure]
    examples:
      match: ['ERROR: Job failed: failed to pull image "app:1" with specified policies [always]: unexpected EOF']
      noMatch: ["Pulling docker image app:1 ..."]
  job_image_unavailable:
    description: The job's image does not exist, or the runner may not pull it.
    family: config
    rootCause: ci_config
    advice: Check the name and tag under `image:`, that it was pushed, and that this project may read it.
    strength: decisive
    patterns:
      - '^ERROR: (?:Job failed|Preparation failed).*(?:manifest unknown|manifest for \S+ not found|pull access denied|invalid reference format|no matching manifest|InvalidImageName)'
      - "^ERROR: (?:Job failed|Preparation failed).*(?:pull image|image pull failed).*(?:: not found|[Uu]nauthorized|denied: |403 Forbidden|no basic auth credentials|no match for platform|name unknown|ErrImageNeverPull)"
    examples:
      match: ['ERROR: Job failed: failed to pull image "app:9" with specified policies [always]: manifest unknown']
      noMatch: ['ERROR: Job failed: failed to pull image "app:9": unexpected EOF']
  runner_system_failure:
    description: The runner itself failed, whatever the job's script did.
    family: runner
    rootCause: infrastructure
    transient: true
    advice: Retry the job; if the same runner fails again, tell whoever operates it.
    failureReasons: [runner_system_failure, runner_external_dependency_failure]
    patterns:
      - '^ERROR: Job failed \(system failure\)'
      - match: "^ERROR: Preparation failed: "
        strength: symptom
      - "An error occurred while generating the build script"
      - match: '^ERROR: Job failed: (?!exit (?:code|status)|command terminated|(?:context )?canceled|execution took|script timeout|step "|.{0,40}exceeded timeout)\w'
        strength: symptom
      - match: '^(?:##\[error\])?(?:System\.IO\.IOException|Internal server error occurred while resolving|An error occurred while provisioning resources)'
        strength: symptom
    examples:
      match:
        - "ERROR: Job failed (system failure): unexpected EOF"
        - "ERROR: Job failed: preparing environment: dialing host: exit code 127"
      noMatch: ["ERROR: Job failed: exit code 1"]
  runner_docker_unavailable:
    description: The runner's Docker daemon did not answer, or lost the job's container.
    family: runner
    rootCause: infrastructure
    transient: true
    strength: decisive
    advice: Retry the job, and have the runner's operator check the Docker daemon on that host.
    patterns:
      - match: "^ERROR: (?:Job failed|Preparation failed).*(?:Cannot connect to the Docker daemon|error during connect|No such container|Error response from daemon: (?:container|failed to create|Conflict|driver failed))"
        unless: "error gathering device|executable file not found|exec format error|bind source path|invalid mount|unable to find user|could not select device"
      - '^ERROR: (?:Job failed|Preparation failed).*(?:getting docker info|creating docker (?:client|connection|volume|tunnel)|(?:create|starting|waiting for) permission container|bootstrap container|Container "\S+" not found or removed|Execution attempts exceeded)'
    examples:
      match:
        - "ERROR: Job failed (system failure): Cannot connect to the Docker daemon at unix:///var/run/docker.sock."
      noMatch: ["Using Docker executor with image alpine ..."]
  runner_pod_not_started:
    description: The cluster did not start the job's pod in time.
    family: runner
    rootCause: infrastructure
    transient: true
    strength: decisive
    advice: Retry when the cluster has room, and compare the job's CPU and memory requests with its nodes.
    patterns:
      - match: "^ERROR: Job failed.*(?:timed out waiting for pod to start|setting up build pod|exceeded quota|pod sandbox creation failed|pod failed to (?:enter running state|become attachable)|pod to become attachable|setting up (?:credentials|build namespace|trapping scripts)|unable to acquire instance)"
        unless: "is forbidden: (?!exceeded quota)|is invalid|admission webhook"
      - match: '^\s*Unschedulable: "'
        strength: symptom
    examples:
      match:
        - "ERROR: Job failed (system failure): prepare environment: waiting for pod running: timed out waiting for pod to start."
      noMatch: ["Waiting for pod ci/job-1 to be running, status is Pending"]
  runner_lost:
    description: The machine or pod that ran the job went away before the job ended.
    family: runner
    rootCause: infrastructure
    transient: true
    strength: decisive
    advice: Retry the job; if it recurs, look for spot-instance reclaims, node scale-downs and runner restarts.
    failureReasons: [runner_interrupted]
    patterns:
      - '^ERROR: Job failed.*(?:pods? "[^"]+" (?:not found|is disrupted|is (?:being )?deleted|failed)|aborted: (?:terminated|interrupt)|TerminationByKubelet|node shutdown|error dialing backend|unable to upgrade connection|pod \S+ status is "?Failed|output log file deleted|instance unexpectedly removed|remote command exited without exit status)'
      - "The runner has received a shutdown signal"
      - "runner.{0,80} lost communication with the server"
      - "We stopped hearing from agent "
      - 'hudson\.remoting\.(?:ChannelClosedException|RequestAbortedException)|Agent went offline during the build'
    examples:
      match: ['ERROR: Job failed (system failure): pods "job-1" not found']
      noMatch: ["Running on job-1 via runner-manager..."]
  process_terminated:
    description: The job was told to stop from outside, as when its machine shuts down or is reclaimed.
    family: runner
    rootCause: unknown
    transient: true
    strength: generic
    advice: Retry; if it recurs, check the runner for restarts, and the job for a `timeout` or `kill` of its own.
    summaries:
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) 143\b'
        linesBefore: 8
    examples:
      match: ["ERROR: Job failed: exit code 143"]
      noMatch: ["ERROR: Job failed: exit code 14"]
  gpu_unavailable:
    description: The job needs a GPU, and the runner gave it none that works.
    family: runner
    rootCause: infrastructure
    advice: Check the job's runner tags, and that runner's driver against the image's CUDA version.
    patterns:
      - match: "Found no NVIDIA driver|no CUDA-capable device is detected|CUDA driver version is insufficient|NVIDIA-SMI has failed|Failed to initialize NVML|could not select device driver .{0,20} with capabilities"
        strength: symptom
    examples:
      match: ["RuntimeError: Found no NVIDIA driver on your system."]
      noMatch: ["NVIDIA-SMI 550.54  Driver Version: 550.54"]
  runner_misconfigured:
    description: The runner cannot run this job as it is set up.
    family: runner
    rootCause: ci_config
    strength: decisive
    advice: Compare the job's image, shell and tags with the runner's `config.toml`.
    failureReasons: [runner_unsupported, runner_configuration_error]
    patterns:
      - "^ERROR: (?:Job failed|Preparation failed).*(?:disallowed image|not present on list of allowed|invalid pull policy|executable file not found in|executor not supported|invalid volume specification)"
      - '^ERROR: Job failed.*prepare environment: exit status 1\. Check '
      - match: "^shell not found$"
      - '^ERROR: (?:Job failed|Preparation failed).*(?:error gathering device information|failed to parse device string|parsing gpus string|could not select device driver|unknown (?:or invalid )?runtime|invalid mount config|bind source path does not exist|volume for container path "\S+" is already defined|build directory needs to be|is not an allowed user|unable to find user|seccomp profile|invalid (?:DNS server|MAC) address|unsupported os type|too many services requested|client version [\d.]+ is too|network \S+ not found|[Rr]ange of CPUs is from)'
      - '^ERROR: (?:Job failed|Preparation failed).*(?:no (?:Docker )?image specified|missing docker configuration|custom executor (?:not configured|is missing)|executor not found|shell \S+ not found|doesn''t support shells|GIT_CLONE_PATH|the (?:builds|cache)_dir is not configured|unknown GIT_(?:SUBMODULE_)?STRATEGY|invalid service image name|exec format error|is not one of the allowed)'
      - '^ERROR: (?:Job failed|Preparation failed).*(?:couldn''t prepare (?:explicit service )?overwrites|is higher than limit allowed|provided value "\S*" does not match|getting Kubernetes config|is forbidden: (?!exceeded quota)|" is invalid: |admission webhook|container configuration error|CreateContainerConfigError|is in CrashLoopBackOff|(?:secret|configmap|serviceaccount|namespaces?|persistentvolumeclaim) "\S+" not found|x509: certificate)'
      - '^(?:##\[error\])?.{0,80}(?:The runner version is not supported|''using: node\d+'' is not supported)'
    examples:
      match:
        - "ERROR: Preparation failed: disallowed image"
        - 'ERROR: Job failed (system failure): prepare environment: setting up build pod: pods is forbidden: User "ci" cannot create resource "pods"'
        - 'ERROR: Preparation failed: couldn''t prepare overwrites: the resource "memory" requested "64Gi" is higher than limit allowed "8Gi"'
      noMatch: ['Preparing the "docker" executor']
  no_runner_available:
    description: No runner picked the job up.
    family: runner
    rootCause: infrastructure
    advice: Check that a runner with all the job's `tags` is online and may run this branch.
    failureReasons: [no_matching_runner, stuck_pending_no_matching_runners]
    patterns:
      - "This job is stuck because|No runner matching the specified labels was found|The job was not acquired by Runner"
    examples:
      match: ["This job is stuck because the project has no runners online assigned to it."]
      noMatch: ["Waiting for a runner to pick up this job..."]
  gitlab_internal_failure:
    description: GitLab could not schedule or record the job.
    family: runner
    rootCause: infrastructure
    transient: true
    advice: Retry the job, and check the GitLab instance's health if others fail too.
    failureReasons: [api_failure, scheduler_failure, data_integrity_failure, stale_schedule]
  ci_quota_exceeded:
    description: The namespace has used up its compute minutes.
    family: resources
    rootCause: infrastructure
    advice: Buy more compute minutes, or run the job on a runner of your own.
    failureReasons: [ci_quota_exceeded]
    patterns:
      - "No more (?:CI|compute) minutes available|The job was not started because recent account payments have failed"
    examples:
      match: ["No more compute minutes available"]
      noMatch: ["Job took 3 minutes"]
  job_canceled:
    description: The job was canceled before it ended.
    family: runner
    rootCause: unknown
    transient: true
    advice: Look for a newer pipeline or a failed sibling job that canceled it, then retry.
    patterns:
      - "^ERROR: Job failed: (?:context )?canceled"
      - match: '^(?:##\[error\]|Error: )The operation was canceled\.'
        strength: symptom
      - "^(?:ERROR: Job failed|WARNING): script canceled externally"
    examples:
      match: ["ERROR: Job failed: canceled"]
      noMatch: ["ok 4 request is canceled"]
  service_container_failed:
    description: One of the job's service containers did not start.
    family: runner
    rootCause: infrastructure
    transient: true
    advice: Read the service's log at the top of the job, and check the variables that its image requires.
    patterns:
      - match: '\*\*\* WARNING: Service \S+ probably didn''t start properly'
        strength: generic
      - "Failed to initialize(?:,| container) |One or more containers failed to start"
    lasting:
      when: "Health check error|database is uninitialized|You must specify"
      advice: Read the service's log at the top of the job, and set the variables that its image requires.
    examples:
      match: ["*** WARNING: Service job-1-cache-0 probably didn't start properly."]
      noMatch: ["Waiting for services to be up and running (timeout 30 seconds)..."]
  wrong_architecture:
    description: A program or image was built for another processor than the runner's.
    family: config
    rootCause: ci_config
    advice: Use a multi-architecture image, or pin the job to matching runners with `tags`.
    patterns:
      - "(?i)exec format error|Bad CPU type in executable|cannot execute binary file"
    examples:
      match: ["exec /bin/sh: exec format error"]
      noMatch: ["checking executable format... ELF"]
  pipeline_config_invalid:
    description: A pipeline or workflow definition is invalid, or names something that does not exist.
    family: config
    rootCause: ci_config
    advice: Validate the CI configuration at this commit, included and generated files too.
    failureReasons:
      - downstream_pipeline_creation_failed
      - invalid_bridge_trigger
      - downstream_bridge_project_not_found
      - reached_max_descendant_pipelines_depth
      - pipeline_loop_detected
      - reached_max_pipeline_hierarchy_size
    patterns:
      - 'jobs:[\w:. -]+ config (?:contains unknown keys|should )|This GitLab CI configuration is invalid'
      - 'Unable to resolve action |Input required and not supplied: |The (?:workflow|template) is not valid|Can''t find ''action\.yml'''
      - "This request has been automatically failed because it uses a deprecated version"
    examples:
      match: ["jobs:build config contains unknown keys: scripts"]
      noMatch: ["CI configuration is valid"]
  job_not_permitted:
    description: GitLab did not let the job run with this user's rights.
    family: auth
    rootCause: ci_config
    advice: Check the pipeline user's access to the protected environment, the downstream project or the secrets provider.
    failureReasons:
      - insufficient_bridge_permissions
      - insufficient_upstream_permissions
      - protected_environment_failure
      - user_blocked
      - ip_restriction_failure
      - secrets_provider_not_found
    patterns:
      - "^ERROR: Job failed.*resolving secrets"
    strength: decisive
    examples:
      match: ["ERROR: Job failed (system failure): resolving secrets: reading secret: api error: status code 403"]
      noMatch: ["Resolving secrets"]
  deployment_job_refused:
    description: GitLab refused to start the deployment job.
    family: deploy
    rootCause: ci_config
    advice: Check whether a newer deployment has already run, and the environment's name and approvals.
    failureReasons:
      - forward_deployment_failure
      - failed_outdated_deployment_job
      - deployment_rejected
      - environment_creation_failure
      - unmet_prerequisites
  device_missing:
    description: The job needs a device or a privilege that the runner does not give it.
    family: runner
    rootCause: infrastructure
    strength: symptom
    advice: Pin the job with `tags` to runners that have it, or add it to the runner's `devices`.
    patterns:
      - match: '/dev/(?:kvm|fuse|loop[\w-]*|net/tun|dri\S*|tty(?:USB|ACM)\d|video\d|vhost\S+|bus/usb\S*)[''"]?:? .{0,40}(?:[Nn]o such (?:file|device)|not found|[Pp]ermission denied|does not exist|not permitted)|Could not access KVM kernel module|failed to initialize kvm|failed to set ?up loop device|cannot find an unused loop device|error gathering device information|No (?:such|ST-?Link|USB|serial) device(?:s? (?:found|detected))?$'
        strength: specific
      - match: 'mount: .{0,100}(?:[Pp]ermission denied|must be superuser|not permitted)|unshare failed: Operation not permitted|No permissions to creat\w+ new namespace|System has not been booted with systemd'
        strength: specific
    examples:
      match:
        - "Could not access KVM kernel module: No such file or directory"
      noMatch:
        - "Using device /dev/kvm"
