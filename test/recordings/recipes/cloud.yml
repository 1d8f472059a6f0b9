tools:
  aws: { from: conda-forge awscli, version: aws --version }
  glab: { from: conda-forge, version: glab --version }
  rclone: { from: conda-forge, version: rclone --version }
  sops: { from: conda-forge go-sops, version: sops --version }
  s3cmd: { from: Debian, version: s3cmd --version }
  gcloud: { from: conda-forge google-cloud-sdk, version: gcloud --version }
  vault: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep vault }

projects:
  account:
    env: { AWS_ACCESS_KEY_ID: example, AWS_SECRET_ACCESS_KEY: example, AWS_MAX_ATTEMPTS: "2" }
    files:
      public/index.html: |
        <h1>App</h1>

recipes:
  aws-no-credentials:
    batch: 1
    tool: aws
    run: aws ecr get-login-password
    family: auth
    line: "Unable to locate"

  aws-s3-slow-down:
    batch: 1
    tool: aws
    project: account
    stub: { .: [503, <Error><Code>SlowDown</Code><Message>Please reduce your request rate.</Message></Error>] }
    run: aws s3 cp public/index.html s3://acme-site/
    family: network
    transient: true
    line: "SlowDown"

  aws-access-denied:
    batch: 2
    tool: aws
    project: account
    stub:
      .:
        - 400
        - __type: AccessDeniedException
          message: "User: ci is not authorized to perform: ecs:UpdateService on resource: web"
    run: aws ecs update-service --cluster staging --service web --force-new-deployment
    family: auth
    line: "AccessDenied"

  glab-release-forbidden:
    batch: 2
    tool: glab
    env: { GITLAB_HOST: gitlab.example.com, GITLAB_TOKEN: example }
    stub: { .: [403, { message: 403 Forbidden }] }
    run: glab release create v1.4.0 -R acme/app --notes "Bug fixes"
    family: auth
    line: "403"

  aws-token-expired:
    batch: 3
    tool: aws
    project: account
    stub:
      .:
        - 403
        - <ErrorResponse><Error><Code>ExpiredToken</Code><Message>The security token included in the request is expired</Message></Error></ErrorResponse>
    run: aws sts get-caller-identity
    family: auth
    line: "ExpiredToken"

  sops-no-key:
    batch: 3
    tool: sops
    files:
      secrets.yml: |
        greeting: hello
    setup: sops -e -i --age "$(age-keygen | age-keygen -y)" secrets.yml
    run: sops -d secrets.yml > values.yml
    family: auth
    line: "Failed to get the data key"

  aws-stack-rollback:
    batch: 4
    tool: aws
    project: account
    files:
      stack.yml: |
        Resources: {}
    stub:
      .:
        - 400
        - "<ErrorResponse><Error><Code>ValidationError</Code><Message>Stack:app is in ROLLBACK_COMPLETE state and can not be updated.</Message></Error></ErrorResponse>"
    run: aws cloudformation update-stack --stack-name app --template-body file://stack.yml
    family: deploy
    line: "ROLLBACK_COMPLETE"

  rclone-webdav-502:
    batch: 4
    tool: rclone
    project: account
    stub: { .: 502 }
    run: rclone copy public :webdav:site --webdav-url https://deploy.example.com --retries 1 --low-level-retries 1
    family: network
    transient: true
    line: "502"

  aws-no-such-bucket:
    batch: 5
    tool: aws
    project: account
    stub: { .: [404, <Error><Code>NoSuchBucket</Code><Message>The specified bucket does not exist</Message></Error>] }
    run: aws s3 sync public s3://acme-site-staging --delete
    family: [deploy, config]
    line: "NoSuchBucket"

  aws-throttled:
    batch: 5
    tool: aws
    project: account
    stub: { .: [400, { __type: ThrottlingException, message: Rate exceeded }] }
    run: aws ssm get-parameter --name /app/release
    family: network
    transient: true
    line: "Throttling"

  aws-waiter-failed:
    batch: 6
    tool: aws
    project: account
    stub: { .: [200, { services: [], failures: [{ arn: web, reason: MISSING }] }] }
    run: aws ecs wait services-stable --cluster staging --services web
    family: deploy
    line: "Waiter"

  aws-argument-missing:
    batch: 6
    tool: aws
    project: account
    run: aws cloudfront create-invalidation --distribution-id $DISTRIBUTION --paths "/*"
    family: config
    line: "expected one argument"

  glab-api-502:
    batch: 6
    tool: glab
    env: { GITLAB_HOST: gitlab.example.com, GITLAB_TOKEN: example }
    stub: { .: 502 }
    run: glab api projects/7/releases
    family: network
    transient: true
    line: "502"

  gcloud-no-account:
    batch: 7
    tool: gcloud
    env: { CLOUDSDK_API_ENDPOINT_OVERRIDES_CONTAINER: "https://api.example.com/" }
    run: gcloud container clusters get-credentials staging --region europe-west1 --project acme
    family: auth
    line: "^ERROR"

  vault-permission-denied:
    batch: 7
    tool: vault
    env: { VAULT_TOKEN: example }
    stub: { .: [403, { errors: [permission denied] }] }
    run: vault read secret/app/production
    family: auth
    line: ["permission denied", "Code: 403"]

  s3cmd-access-denied:
    batch: 7
    tool: s3cmd
    project: account
    stub: { .: [403, <Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>] }
    run: s3cmd --host aws.example.com --host-bucket aws.example.com put public/index.html s3://acme-site/
    family: auth
    line: "AccessDenied"

  aws-endpoint-unreachable:
    batch: 7
    tool: aws
    project: account
    run: aws lambda update-function-code --function-name app --image-uri $CI_REGISTRY_IMAGE:1.4
    family: network
    transient: true
    line: "Could not connect"
