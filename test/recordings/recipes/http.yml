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
