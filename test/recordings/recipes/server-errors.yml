# A server's 5xx reply, as each client words it.
tools:
  wget: { from: Debian, version: wget --version }
  python: { from: conda-forge, version: python --version }
  ruby: { from: Debian, version: ruby --version }
  node: { from: Node.js, version: node --version }
  php: { from: Debian, version: php --version }
  make: { from: Debian, version: make --version }
  pip: { from: conda-forge, version: pip --version }
  pnpm: { from: npm, version: pnpm --version }
  npm: { from: Node.js, version: npm --version }
  mvn: { from: Debian maven, version: mvn --version }
  nix: { from: Debian nix-bin, version: nix-build --version }
  java: { from: conda-forge openjdk, version: java --version }

projects:
  package:
    files:
      package.json: { name: app, version: 1.4.0 }

recipes:
  wget-503:
    {
      batch: 8,
      tool: wget,
      stub: { .: 503 },
      run: "wget https://downloads.example.com/sdk.tgz",
      family: network,
      transient: true,
      line: ["ERROR 503", "awaiting response... 503"],
    }

  make-curl-500:
    batch: 8
    tool: make
    files:
      Makefile: "tools:\n\tcurl -fsSL https://downloads.example.com/protoc.zip -o protoc.zip\n"
    stub: { .: 500 }
    run: make tools
    family: network
    transient: true
    line: "returned error: 500"

  python-urllib-502:
    batch: 8
    tool: python
    files:
      fetch.py: |
        import urllib.request
        urllib.request.urlopen("https://api.example.com/rates")
    stub: { .: 502 }
    run: python fetch.py
    family: network
    transient: true
    line: "HTTP Error 502"

  ruby-open-uri-503:
    batch: 9
    tool: ruby
    files:
      fetch.rb: |
        require "open-uri"
        URI.open("https://api.example.com/rates")
    stub: { .: 503 }
    run: ruby fetch.rb
    family: network
    transient: true
    line: "503 Service"

  php-stream-504:
    batch: 10
    tool: php
    files:
      fetch.php: |
        <?php exit(file_get_contents("http://api.example.com/rates") === false ? 1 : 0);
    stub: { .: 504 }
    run: php fetch.php
    family: network
    transient: true
    line: "504 Gateway"

  java-connection-502:
    batch: 10
    tool: java
    files:
      Fetch.java: |
        class Fetch { public static void main(String[] a) throws Exception { java.net.URI.create("http://api.example.com/rates").toURL().openStream(); } }
    stub: { .: 502 }
    run: java Fetch.java
    family: network
    transient: true
    line: "response code: 502"

  pip-index-503:
    batch: 8
    tool: pip
    stub: { .: 503 }
    run: pip install --retries 1 https://packages.example.com/money-1.2.0-py3-none-any.whl
    family: network
    transient: true
    line: "too many 503"

  pip-setup-download-502:
    batch: 9
    tool: pip
    files:
      setup.py: |
        import urllib.request
        urllib.request.urlopen("https://downloads.example.com/libgeo.tgz")
    stub: { .: 502 }
    run: pip install --no-build-isolation .
    family: network
    transient: true
    line: "HTTP Error 502"

  pnpm-metadata-500:
    batch: 9
    tool: pnpm
    project: package
    stub: { .: 500 }
    run: pnpm add acme-ui --fetch-retries 0
    family: network
    transient: true
    line: "ERR_PNPM_FETCH_500"

  npm-postinstall-download-504:
    batch: 10
    tool: npm
    files:
      package.json: { name: app, version: 1.4.0, dependencies: { browser: "file:vendor/browser" } }
      vendor/browser/package.json:
        {
          name: browser,
          version: 2.0.0,
          scripts: { postinstall: "curl -fsS https://downloads.example.com/browser.zip" },
        }
    stub: { .: 504 }
    run: npm install
    family: network
    transient: true
    line: "returned error: 504"

  maven-plugin-download-503:
    batch: 9
    tool: mvn
    files:
      pom.xml: |
        <project><modelVersion>4.0.0</modelVersion><groupId>com.example</groupId><artifactId>app</artifactId><version>1</version></project>
      settings.xml: |
        <settings><mirrors><mirror><id>acme</id><mirrorOf>*</mirrorOf><url>http://packages.example.com/maven</url></mirror></mirrors></settings>
    stub: { .: 503 }
    run: mvn -B -s settings.xml compile
    family: network
    transient: true
    line: "ERROR.*503"

  nix-fetch-502:
    batch: 10
    tool: nix
    files:
      default.nix: import (builtins.fetchTarball "http://downloads.example.com/packages.tar.gz")
    env:
      {
        NIX_STORE_DIR: /srv/nix/store,
        NIX_STATE_DIR: /srv/nix/var,
        NIX_CONFIG: "download-attempts = 2\nbuild-users-group =",
      }
    stub: { .: 502 }
    run: nix-build
    family: network
    transient: true
    line: "^error: unable to download"
