categories:
  aws_credentials_invalid:
    description: The job's AWS credentials are missing, wrong or expired.
    family: auth
    rootCause: ci_config
    advice: Check that the key variables or the ID token reach this branch, and that the key was not rotated.
    patterns:
      - 'Unable to locate credentials|The security token included in the request is (?:invalid|expired)|\((?:ExpiredToken\w*|InvalidClientTokenId|InvalidAccessKeyId|SignatureDoesNotMatch|InvalidIdentityToken|AuthFailure)\) when calling|Access Key Id you provided does not exist|Partial credentials found in'
      - "No valid credential sources found|NoCredentialProviders: |Could not load credentials from any providers|Unable to load (?:AWS )?credentials from any "
      - 'Credentials could not be loaded, please check your action inputs|Could not assume role with OIDC|Unable to resolve AWS account to use|failed to refresh cached credentials|The config profile \(\S+\) could not be found'
    examples:
      match: ['Unable to locate credentials. You can configure credentials by running "aws configure".']
      noMatch: ["Found credentials in environment variables."]
  aws_access_denied:
    description: AWS denied the job an action.
    family: auth
    rootCause: ci_config
    advice: Allow the action named in the role's policy, or this branch in its trust policy.
    patterns:
      - 'is not authorized to perform:? [\w-]+:\w|Not authorized to perform sts:|\((?:AccessDenied\w*|UnauthorizedOperation)\) when calling|api error (?:AccessDenied\w*|UnauthorizedOperation): '
    examples:
      match: ["An error occurred (AccessDenied) when calling the PutObject operation: Access Denied"]
      noMatch: ["upload: dist/index.html to s3://assets/index.html"]
  gcp_access_denied:
    description: Google Cloud rejected the job's credentials, or they lack a permission.
    family: auth
    rootCause: ci_config
    advice: Check the service account's key or identity federation, and grant it the permission named.
    patterns:
      - '^ERROR: \(gcloud\.[\w.-]+\) .{0,400}(?:PERMISSION_DENIED|UNAUTHENTICATED|do not currently have an active account|problem refreshing your current auth|does not have permission|Could not read json file|code=403)'
      - '(?:[Cc]ould not (?:find|load the)|Your) default credentials|invalid_grant: Invalid JWT|does not have storage\.\w+\.\w+ access|Permission \\?''[a-z]+\.[\w.]+\\?'' denied on resource|rejected by the attribute condition'
      - match: "googleapi: Error 40[13]: "
        unless: "[Qq]uota|[Rr]ate ?[Ll]imit"
    examples:
      match: ["ERROR: (gcloud.run.deploy) You do not currently have an active account selected."]
      noMatch: ["Activated service account credentials for: [deploy@example.com]"]
  azure_access_denied:
    description: Azure rejected the job's credentials, or they lack a role.
    family: auth
    rootCause: ci_config
    advice: Check the service principal's secret or federated credential, and its role on the scope named.
    patterns:
      - '\bAADSTS\d{5,7}: |Please run ''az login'' to setup account|does not have authorization to perform action|\bAuthorizationPermissionMismatch\b|DefaultAzureCredential failed to retrieve a token|^ERROR: No subscriptions found for'
      - 'Login failed with Error: |No credentials found\. Add an Azure login action'
    examples:
      match: ["ERROR: AADSTS7000222: The provided client secret keys for app 'deploy' are expired."]
      noMatch: ['    "environmentName": "AzureCloud",']
  secrets_unavailable:
    description: The job could not get its secrets from Vault or another secret store.
    family: auth
    rootCause: ci_config
    advice: Check the secret's path, and that the role's bound claims and policy cover this project and branch.
    patterns:
      - match: 'error validating (?:claims|token): |^\s*\* (?:permission denied|missing client token|invalid role (?:or secret )?ID|role "\S+" could not be found|Vault is sealed)'
        with: ['Code: \d+\. Errors:']
        linesBefore: 4
      - '^No value found at \S+/|Secrets Manager can''t find the specified secret'
    examples:
      match:
        - |
          Error reading secret/data/app: Error making API request.

          Code: 403. Errors:

          * permission denied
      noMatch: ["Resolving secrets"]
  cloud_quota_exceeded:
    description: The cloud account reached a quota, or the region is out of capacity.
    family: resources
    rootCause: infrastructure
    advice: Delete what earlier jobs left behind, or ask for a higher quota.
    patterns:
      - '\b(?:Vcpu|Vpc|Address|Instance)LimitExceeded\b|\bInsufficientInstanceCapacity\b|\bServiceQuotaExceededException\b|\bTooManyBuckets\b|Quota ''\w+'' exceeded|ZONE_RESOURCE_POOL_EXHAUSTED|results in exceeding approved .{1,80} quota'
    examples:
      match:
        - "An error occurred (VpcLimitExceeded) when calling the CreateVpc operation: The maximum number of VPCs has been reached."
      noMatch: ["Checking quotas"]
  cloud_api_throttled:
    description: A cloud API throttled the job's requests.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry, and lower the parallelism or raise the client's retries if this recurs.
    patterns:
      - '\((?:Throttling\w*|RequestLimitExceeded|TooManyRequestsException|SlowDown)\) when calling|Throttling(?:Exception)?: Rate exceeded|googleapi: Error 429: |Quota exceeded for quota metric .{1,200} per minute'
    examples:
      match: ["An error occurred (Throttling) when calling the DescribeStacks operation: Rate exceeded"]
      noMatch: ["Throttling is disabled"]
  cloudformation_failed:
    description: A CloudFormation stack could not be deployed.
    family: deploy
    rootCause: code_change
    advice: Find the first failed resource in the stack's events; the later ones follow from it.
    patterns:
      - match: '\b(?:CREATE|UPDATE)_FAILED\b.{1,200}\bAWS::'
        unless: "cancelled"
        strength: symptom
      - "ROLLBACK_(?:COMPLETE|FAILED) state and can ?not be updated"
    summaries:
      - match: 'Failed to create/update the stack|Waiter (?:Stack|ChangeSet)\w+ failed|The stack named \S+ failed (?:to deploy|creation)'
        strength: symptom
    commands: ['\b(?:cdk|sam|serverless|sls|cloudformation) deploy\b']
    examples:
      match: ["app | 2/5 | 10:00:00 | CREATE_FAILED | AWS::S3::Bucket | Assets assets already exists"]
      noMatch: ["app | 5/5 | 10:00:00 | UPDATE_COMPLETE | AWS::CloudFormation::Stack | app"]
  cloud_deployment_unhealthy:
    description: The new version did not start on the hosting platform.
    family: deploy
    rootCause: code_change
    advice: Read the new revision's start-up logs on the platform, and check its port and health check.
    patterns:
      - 'Waiter (?:ServicesStable|DeploymentSuccessful|EnvironmentUpdated) failed|ECS Deployment Circuit Breaker was triggered|container failed to start and listen on the port|Revision ''\S+'' is not ready and cannot serve traffic|timeout reached waiting for health checks to pass|target failed to become healthy|^Start (?:unsuccessful|app timeout)$'
    examples:
      match: ["Waiter ServicesStable failed: Max attempts exceeded"]
      noMatch: ["Service [web] revision [web-00042] has been deployed and is serving 100 percent of traffic."]
  cloud_command_failed:
    description: A cloud provider rejected a request from its command-line tool.
    family: deploy
    rootCause: unknown
    strength: generic
    advice: Check that the resource named exists in the account, project and region that the job uses.
    patterns:
      - 'An error occurred \([\w.]+\) when calling the \w+ operation|^ERROR: \(gcloud\.[\w.-]+\) |^ERROR: \([A-Z]\w+\) |^You must specify a region\.|The user-provided path \S+ does not exist'
    commands: ['(?:^|[\s;&])(?:aws|gcloud|gsutil|az) [a-z]']
    examples:
      match:
        - "An error occurred (NoSuchBucket) when calling the ListObjectsV2 operation: The specified bucket does not exist"
      noMatch: ["Updated property [core/project]."]
