tools:
  tsc: { from: npm typescript, version: tsc --version }
  vite: { from: npm, version: vite --version }
  eslint: { from: npm, version: eslint --version }
  prettier: { from: npm, version: prettier --version }
  webpack: { from: npm, version: jq .version node_modules/webpack/package.json }
  stylelint: { from: npm, version: stylelint --version }
  biome: { from: npm @biomejs/biome, version: biome --version }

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
