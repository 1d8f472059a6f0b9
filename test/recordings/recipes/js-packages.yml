tools:
  npm: { from: Node.js, version: npm --version }
  pnpm: { from: npm, version: pnpm --version }
  yarn: { from: npm, version: yarn --version }
  bun: { from: npm @oven/bun-linux-x64, version: bun --version }
  yarn-berry: { from: npm @yarnpkg/cli-dist linked under this name, version: yarn-berry --version }
  turbo: { from: npm, version: turbo --version }
  semantic-release: { from: npm, version: jq .version $TOOLS/npm/node_modules/semantic-release/package.json }

projects:
  app:
    files:
      package.json: { name: app, version: 1.4.0, dependencies: { acme-ui: ^2.0.0 } }
    setup: publish_npm acme-ui 2.1.0

recipes:
  npm-peer-conflict:
    batch: 1
    tool: npm
    project: app
    setup: |
      publish_npm acme-charts 1.0.0 '"peerDependencies":{"acme-ui":"^1.0.0"}'
      npm pkg set dependencies.acme-charts=^1.0.0
    stub: {}
    run: npm install
    family: dependency
    line: ["ERESOLVE unable", "peer acme-ui"]

  npm-registry-503:
    batch: 1
    tool: npm
    project: app
    env: { npm_config_fetch_retries: "0" }
    stub: { tgz: 503 }
    run: npm install --cache .npm --prefer-offline
    family: network
    transient: true
    line: "503 Service"

  npm-publish-forbidden:
    batch: 1
    tool: npm
    project: app
    setup: npm config set //packages.example.com/:_authToken example
    stub: { ^PUT: [403, { message: 403 Forbidden }] }
    run: npm publish
    family: auth
    line: "403 Forbidden - PUT"

  pnpm-frozen-lockfile:
    batch: 1
    tool: pnpm
    project: app
    stub: {}
    setup: publish_npm acme-dates 1.0.0
    run:
      - pnpm install --lockfile-only --silent
      - npm pkg set dependencies.acme-dates=^1.0.0
      - pnpm install --frozen-lockfile
    family: dependency
    line: "ERR_PNPM_OUTDATED"

  npm-ci-out-of-sync:
    batch: 2
    tool: npm
    project: app
    stub: {}
    setup: |
      publish_npm acme-dates 1.0.0
      npm install --package-lock-only
      npm pkg set dependencies.acme-dates=^1.0.0
    run: npm ci
    family: dependency
    line: ["can only install", "Missing: acme"]

  npm-missing-script:
    batch: 2
    tool: npm
    project: app
    run: npm run test:e2e
    family: config
    line: "Missing script"

  yarn-registry-reset:
    batch: 2
    tool: yarn
    project: app
    stub: { tgz: reset }
    run: yarn install --non-interactive
    family: network
    transient: true
    line: "^error.*(ECONNRESET|hang up)"

  bun-version-missing:
    batch: 2
    tool: bun
    project: app
    stub: {}
    setup: npm pkg set dependencies.acme-ui=^3.0.0
    run: bun install
    family: dependency
    line: "No version matching"

  npm-engine-strict:
    batch: 3
    tool: npm
    project: app
    stub: {}
    setup: publish_npm acme-ui 2.1.0 '"engines":{"node":">=24"}'
    run: npm install --engine-strict
    family: dependency
    line: ["Not compatible with your version", "engine Unsupported engine"]

  npm-dns-failure:
    batch: 3
    tool: npm
    project: app
    env: { npm_config_fetch_retries: "0" }
    run: npm install --registry https://mirror.example.com/
    family: network
    transient: true
    line: "request to .* failed"

  pnpm-private-package:
    batch: 3
    tool: pnpm
    project: app
    stub: { .: 401 }
    run: pnpm install --no-frozen-lockfile
    family: auth
    line: "ERR_PNPM_FETCH_401"

  yarn-berry-quarantined:
    batch: 3
    tool: yarn-berry
    project: app
    env: { YARN_NPM_REGISTRY_SERVER: "https://packages.example.com" }
    stub: {}
    setup: |
      unset YARN_REGISTRY
      touch yarn.lock
    run: yarn-berry install --immutable
    family: dependency
    line: ["│.*are quarantined", "YN0016: acme"]

  npm-integrity-mismatch:
    batch: 4
    tool: npm
    project: app
    stub: {}
    setup: |
      npm install --package-lock-only
      echo rebuilt | gzip >>/srv/www/acme-ui-2.1.0.tgz
    run: npm ci
    family: dependency
    line: ["npm error sha512.*integrity checksum", "code EINTEGRITY"]

  npm-node-gyp:
    batch: 4
    tool: npm
    project: app
    files:
      binding.gyp: { targets: [{ target_name: addon, sources: [addon.cc] }] }
      addon.cc: |
        #include <vips/vips8>
    env: { npm_config_nodedir: /usr }
    stub: {}
    run: npm install
    family: [dependency, build]
    line: "fatal error"

  pnpm-rate-limited:
    batch: 4
    tool: pnpm
    project: app
    env: { npm_config_fetch_retries: "1", npm_config_fetch_retry_mintimeout: "500" }
    stub: { tgz: 429 }
    run: pnpm install --no-frozen-lockfile
    family: network
    transient: true
    line: '^\s*ERR_PNPM_FETCH_429'

  turbo-task-failed:
    batch: 4
    tool: turbo
    files:
      package.json: { name: app, packageManager: npm@11.0.0, workspaces: [packages/*] }
      turbo.json: { tasks: { build: {} } }
      packages/ui/package.json: { name: ui, scripts: { build: echo built } }
      packages/web/package.json: { name: web, scripts: { build: tsc index.ts --lib es5 } }
      packages/web/index.ts: |
        const port: number = '80';
    setup: npm install
    run: turbo run build
    family: build
    line: "error TS"

  semantic-release-no-push:
    batch: 4
    tool: semantic-release
    env: { CI_COMMIT_REF_NAME: main }
    files:
      package.json: { name: app, release: { branches: [main], plugins: [] } }
    setup: |
      start_git_remote
      git config --global url.guest@gitlab.example.com:.pushInsteadOf deploy@gitlab.example.com:
    run: semantic-release
    family: auth
    line: "EGITNOPERMISSION"

  npm-package-404:
    batch: 5
    tool: npm
    project: app
    stub: {}
    setup: npm pkg set dependencies.@acme/tokens=^1.0.0
    run: npm install
    family: dependency
    line: ["404 Not Found - GET", "is not in this registry|could not be found"]

  npm-idle-timeout:
    batch: 5
    tool: npm
    project: app
    env: { npm_config_fetch_retries: "0", npm_config_fetch_timeout: "1500" }
    stub: { tgz: hang }
    run: npm install
    family: network
    transient: true
    line: "network timeout|Idle timeout"

  yarn-frozen-lockfile:
    batch: 5
    tool: yarn
    project: app
    stub: {}
    setup: |
      yarn install
      publish_npm acme-dates 1.0.0
      npm pkg set dependencies.acme-dates=^1.0.0
    run: yarn install --frozen-lockfile
    family: dependency
    line: "lockfile needs to be updated"

  npm-version-exists:
    batch: 5
    tool: npm
    project: app
    setup: |
      npm config set //packages.example.com/:_authToken example
      publish_npm app 1.4.0
    stub: {}
    run: npm publish
    family: deploy
    line: "cannot publish over"

  npm-cache-permissions:
    batch: 6
    tool: npm
    project: app
    user: nobody
    stub: {}
    setup: mkdir -m 755 .npm
    run: npm install --cache .npm
    family: config
    line: ["code EACCES", "root-owned files"]

  pnpm-workspace-package-missing:
    batch: 6
    tool: pnpm
    project: app
    files:
      pnpm-workspace.yaml: |
        packages: [packages/*]
    setup: npm pkg set 'dependencies.acme-ui=workspace:*'
    run: pnpm install --no-frozen-lockfile
    family: [dependency, config]
    line: "ERR_PNPM_WORKSPACE"

  bun-registry-502:
    batch: 6
    tool: bun
    project: app
    stub: { tgz: 502 }
    run: bun install
    family: network
    transient: true
    line: "^error.*502"

  yarn-berry-socket-hang-up:
    batch: 6
    tool: yarn-berry
    project: app
    env: { YARN_NPM_REGISTRY_SERVER: "https://packages.example.com", YARN_HTTP_RETRY: "0" }
    stub: { .: close }
    setup: unset YARN_REGISTRY
    run: yarn-berry install --no-immutable
    family: network
    transient: true
    line: "hang up"

  npm-lockfile-absent:
    batch: 7
    tool: npm
    project: app
    run: npm ci
    family: [dependency, config]
    line: "can only install"

  npm-package-json-broken:
    batch: 7
    tool: npm
    files:
      package.json: |
        { "name": "app", "version": "1.4.0", }
    run: npm run build
    family: config
    line: ["JSON.parse (Unexpected|Expected|Invalid)", "EJSONPARSE"]

  yarn-engine:
    batch: 7
    tool: yarn
    project: app
    stub: {}
    setup: npm pkg set 'engines.node=>=24'
    run: yarn install
    family: [dependency, config]
    line: "is incompatible"

  yarn-registry-500:
    batch: 7
    tool: yarn
    project: app
    stub: { tgz: 500 }
    run: yarn install --non-interactive
    family: network
    transient: true
    line: "^error.*500"
