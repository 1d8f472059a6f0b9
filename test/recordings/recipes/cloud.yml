tools:
  aws: { from: conda-forge awscli, version: aws --version }
  glab: { from: conda-forge, version: glab --version }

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
      {
        .:
          [
            400,
            {
              __type: AccessDeniedException,
              message: "User: ci is not authorized to perform: ecs:UpdateService on resource: web",
            },
          ],
      }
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
