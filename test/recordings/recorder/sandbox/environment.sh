# All that a job's environment holds.
set -a
HOME=/home/ci LANG=C.UTF-8 TZ=UTC
PATH=$(printf '%s:' "$TOOLS"/*/bin)$PATH:$TOOLS/npm/node_modules/.bin
CI=true GITLAB_CI=true CI_PROJECT_DIR=/builds/acme/app CI_COMMIT_SHORT_SHA=4f2a9c1e
CI_REGISTRY=registry.example.com CI_REGISTRY_IMAGE=registry.example.com/acme/app CI_JOB_TOKEN=example
GIT_CONFIG_NOSYSTEM=1 GIT_AUTHOR_NAME=CI GIT_COMMITTER_NAME=CI EMAIL=ci@example.com

# No telemetry, update checks or cloud metadata.
DO_NOT_TRACK=1 CHECKPOINT_DISABLE=1 AWS_EC2_METADATA_DISABLED=true NO_UPDATE_NOTIFIER=1
NEXT_TELEMETRY_DISABLED=1 TURBO_TELEMETRY_DISABLED=1 TURBO_NO_UPDATE_NOTIFIER=1 YARN_ENABLE_TELEMETRY=0
REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true SENTRY_DISABLE_UPDATE_CHECK=true
DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DENO_NO_UPDATE_CHECK=1
GLAB_CHECK_UPDATE=false GLAB_SEND_TELEMETRY=false TRIVY_DISABLE_TELEMETRY=true TRIVY_SKIP_VERSION_CHECK=true
npm_config_update_notifier=false npm_config_audit=false npm_config_fund=false PIP_DISABLE_PIP_VERSION_CHECK=1
SOPS_DISABLE_VERSION_CHECK=1 GOTOOLCHAIN=local GOSUMDB=off UV_PYTHON_DOWNLOADS=never
NO_GCE_CHECK=true CLOUDSDK_CORE_CHECK_GCE_METADATA=false CLOUDSDK_CORE_DISABLE_USAGE_REPORTING=true
CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK=true CKV_SKIP_PACKAGE_UPDATE_CHECK=true SYFT_CHECK_FOR_APP_UPDATE=false

# Every registry and cloud is the stub.
npm_config_registry=https://packages.example.com/ YARN_REGISTRY=https://packages.example.com/
PIP_INDEX_URL=https://packages.example.com/simple UV_DEFAULT_INDEX=https://packages.example.com/simple
GOPROXY=https://packages.example.com AWS_ENDPOINT_URL=https://aws.example.com AWS_DEFAULT_REGION=eu-west-1
TUF_MIRROR=https://packages.example.com VAULT_ADDR=https://api.example.com
SSL_CERT_FILE=/run/ca.crt NODE_EXTRA_CA_CERTS=/run/ca.crt REQUESTS_CA_BUNDLE=/run/ca.crt AWS_CA_BUNDLE=/run/ca.crt

GOCACHE=$TOOLS/go-cache CGO_ENABLED=0
set +a
