tools:
  curl: { from: Debian, version: curl --version }
  wget: { from: Debian, version: wget --version }

recipes:
  curl-502:
    batch: 1
    tool: curl
    stub: { .: 502 }
    run:
      - curl -fsSL -o tool.tar.gz https://downloads.example.com/tool/1.8.2/tool-linux-amd64.tar.gz
      - tar xzf tool.tar.gz
    family: network
    transient: true
    line: 'curl: \(22\)'

  curl-localhost-refused:
    batch: 1
    tool: curl
    run:
      - echo "Running smoke tests"
      - curl --fail http://localhost:8080/health
    family: [config, network]
    line: 'curl: \(7\)'

  curl-reset:
    batch: 1
    tool: curl
    stub: { .: reset }
    run: curl -fL -O https://downloads.example.com/sdk/sdk-4.2.zip
    family: network
    transient: true
    line: 'curl: \(56\)'

  wget-404:
    batch: 2
    tool: wget
    stub: {}
    run: wget https://downloads.example.com/tool/1.8.3/tool-linux-amd64.tar.gz
    family: dependency
    line: "ERROR 404"

  curl-empty-url:
    batch: 4
    tool: curl
    run: curl --fail -X POST -d "text=Deployed" $CHAT_WEBHOOK
    family: config
    line: "no URL specified"

  curl-certificate-name:
    batch: 4
    tool: curl
    stub: {}
    setup: echo '127.0.9.9 files.eu.example.com' >>/etc/hosts
    run: curl -fsS -O https://files.eu.example.com/fixtures.zip
    family: [network, config]
    line: 'curl: \(60\)'

  curl-too-many-requests:
    batch: 5
    tool: curl
    stub: { .: 429 }
    run: curl --fail --silent --show-error --retry 2 https://api.example.com/repos/acme/tool/releases/latest
    family: network
    transient: true
    line: 'curl: \(22\)'

  curl-trigger-forbidden:
    batch: 5
    tool: curl
    stub: { .: [403, { message: 403 Forbidden }] }
    run: 'curl --fail-with-body -sS -X POST -H "JOB-TOKEN: $CI_JOB_TOKEN" https://gitlab.example.com/api/v4/projects/9/pipeline'
    family: auth
    line: 'curl: \(22\)'

  curl-timeout:
    batch: 6
    tool: curl
    stub: { .: hang }
    run: curl -fsS --max-time 2 -o fixtures.zip https://downloads.example.com/fixtures.zip
    family: network
    transient: true
    line: 'curl: \(28\)'

  wget-connection-cut:
    batch: 7
    tool: wget
    stub: { .: cut }
    run: wget --tries 2 https://downloads.example.com/sdk/sdk-4.2.zip
    family: network
    transient: true
    line: "Connection closed|Read error"
