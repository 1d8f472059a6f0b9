tools:
  npm: { from: Node.js, version: npm --version }
  pnpm: { from: npm, version: pnpm --version }
  yarn: { from: npm, version: yarn --version }
  bun: { from: npm @oven/bun-linux-x64, version: bun --version }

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
