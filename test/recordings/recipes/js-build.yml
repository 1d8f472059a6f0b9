tools:
  tsc: { from: npm typescript, version: tsc --version }
  vite: { from: npm, version: vite --version }
  eslint: { from: npm, version: eslint --version }
  prettier: { from: npm, version: prettier --version }
  webpack: { from: npm, version: jq .version node_modules/webpack/package.json }
  stylelint: { from: npm, version: stylelint --version }
  biome: { from: npm @biomejs/biome, version: biome --version }
  next: { from: npm, version: next --version }
  sass: { from: npm, version: sass --version }
  esbuild: { from: npm, version: esbuild --version }
  knip: { from: npm, version: knip --version }
  babel: { from: npm @babel/cli, version: babel --version }
  deno: { from: conda-forge, version: deno --version }
  node: { from: Node.js, version: node --version }
  oxlint: { from: npm, version: oxlint --version }
  rollup: { from: npm, version: rollup --version }
  vue-tsc: { from: npm, version: jq .version node_modules/vue-tsc/package.json }
  sentry-cli: { from: npm @sentry/cli, version: sentry-cli --version }

projects:
  web:
    files:
      package.json: { name: app, version: 1.4.0, type: module, scripts: { build: vite build, lint: eslint src } }
      index.html: |
        <script type="module" src="/src/main.js"></script>
      src/main.js: |
        import { greet } from './greet.js';
        document.title = greet('you');
      src/greet.js: |
        export const greet = (name) => `Hello, ${name}`;
    setup: node_modules

recipes:
  tsc-type-error:
    batch: 1
    tool: tsc
    project: web
    files:
      src/user.ts: |
        interface User { id: number; email?: string }
        export const domain = (user: User): number => user.email.split('@')[1];
      tsconfig.json: { compilerOptions: { strict: true, types: [], lib: [es2020], skipLibCheck: true }, include: [src] }
    run: tsc --noEmit
    family: build
    line: "error TS"

  vite-unresolved-import:
    batch: 1
    tool: vite
    project: web
    files:
      src/greet.js: |
        export { greet } from './Greeting.js';
    run: npm run build
    family: build
    line: "Could not resolve"

  eslint-errors:
    batch: 1
    tool: eslint
    project: web
    files:
      eslint.config.js: |
        export default [{ rules: { 'no-console': 'warn', 'no-unused-vars': 'error' } }];
      src/debug.js: |
        console.log('connection timed out');
        const retries = 3;
    run: npm run lint
    family: lint
    line: "no-unused-vars"

  prettier-check:
    batch: 1
    tool: prettier
    project: web
    run: prettier --check src
    family: lint
    line: ['\[warn\] src', "Code style issues"]

  webpack-missing-loader:
    batch: 2
    tool: webpack
    project: web
    files:
      src/main.js: |
        import './logo.svg';
      src/logo.svg: |
        <svg></svg>
    run: webpack --mode production ./src/main.js
    family: build
    line: ["Module parse failed", "^ERROR.* in"]

  stylelint-unknown-property:
    batch: 2
    tool: stylelint
    project: web
    files:
      .stylelintrc.json: { rules: { property-no-unknown: true } }
      src/app.css: |
        a { colr: red; }
    run: stylelint "src/**/*.css"
    family: lint
    line: "property-no-unknown"

  biome-ci:
    batch: 2
    tool: biome
    project: web
    files:
      src/debug.js: |
        debugger;
    run: biome ci src/debug.js
    family: lint
    line: ["noDebugger", "unexpected use"]

  next-prerender-error:
    batch: 3
    tool: next
    project: web
    files:
      pages/index.js: |
        export default function Home({ user }) {
          return <h1>{user.name}</h1>;
        }
    run: next build
    family: build
    line: ["Error occurred prerendering", "TypeError"]

  sass-undefined-variable:
    batch: 3
    tool: sass
    project: web
    files:
      src/app.scss: |
        .half { width: (10px/2); }
        a { color: $brand; }
    run: sass src/app.scss dist/app.css
    family: build
    line: "Undefined variable"

  eslint-config-missing:
    batch: 3
    tool: eslint
    project: web
    files:
      .eslintrc.json: { root: true }
    run: npm run lint
    family: config
    line: "couldn't find"

  esbuild-missing-export:
    batch: 4
    tool: esbuild
    project: web
    files:
      src/greet.js: |
        export const welcome = () => 'Hello';
    run: esbuild src/main.js --bundle --outdir=dist
    family: build
    line: "No matching export"

  knip-unused:
    batch: 4
    tool: knip
    project: web
    files:
      src/legacy.js: |
        export const old = 1;
    run: knip --include files
    family: lint
    line: "^src/legacy"

  node-module-missing:
    batch: 4
    tool: node
    files:
      scripts/sitemap.mjs: |
        import { globby } from 'globby';
    run: node scripts/sitemap.mjs
    family: dependency
    line: "Cannot find package"

  oxlint-denied:
    batch: 5
    tool: oxlint
    project: web
    files:
      src/debug.js: |
        debugger;
    run: oxlint --deny-warnings src
    family: lint
    line: "no-debugger"

  babel-syntax-error:
    batch: 5
    tool: babel
    project: web
    files:
      src/banner.js: |
        <<<<<<< HEAD
        export const banner = 'Sale';
    run: babel src -d dist
    family: build
    line: "^SyntaxError"

  deno-check:
    batch: 5
    tool: deno
    files:
      main.ts: |
        const port: number = Deno.env.get("PORT");
    run: deno check main.ts
    family: build
    line: "TS2322"

  rollup-unresolved-entry:
    batch: 6
    tool: rollup
    project: web
    run: rollup src/index.js --dir dist
    family: [build, config]
    line: "Could not resolve entry"

  vue-tsc-template:
    batch: 6
    tool: vue-tsc
    project: web
    files:
      src/App.vue: |
        <script setup lang="ts">const user = { name: 'Ada' };</script>
        <template>{{ user.email }}</template>
      tsconfig.json:
        compilerOptions: { types: [], skipLibCheck: true, module: esnext, moduleResolution: bundler, target: es2020 }
        include: [src/*.vue]
    run: vue-tsc --noEmit
    family: build
    line: "error TS"

  sentry-cli-invalid-token:
    batch: 6
    tool: sentry-cli
    env: { SENTRY_URL: "https://api.example.com", SENTRY_AUTH_TOKEN: example, SENTRY_ORG: acme, SENTRY_PROJECT: app }
    stub: { .: [401, { detail: Invalid token }] }
    run: sentry-cli releases new $CI_COMMIT_SHORT_SHA
    family: auth
    line: "Invalid token"

  next-module-not-found:
    batch: 7
    tool: next
    project: web
    files:
      pages/index.js: |
        import Header from '../components/Header';
        export default Header;
    run: next build
    family: [build, dependency]
    line: "Module not found"

  prettier-syntax-error:
    batch: 7
    tool: prettier
    project: web
    files:
      src/settings.json: |
        { "mode": "live" "debug": true }
    run: prettier --check src/settings.json
    family: [lint, build]
    line: "SyntaxError"

  deno-lint:
    batch: 7
    tool: deno
    files:
      main.ts: |
        export const port: any = 80;
    run: deno lint
    family: lint
    line: "no-explicit-any"
