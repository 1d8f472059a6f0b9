categories:
  vite_build_failed:
    description: Vite, Rollup or Rolldown could not build the bundle.
    family: build
    rootCause: code_change
    advice: Run the production build on this commit, and check the letter case of any import named.
    patterns:
      - 'Roll(?:up|down) failed to resolve import "|\bRollupError: |^\[!\] (?:\(plugin |\w{0,20}Error: )'
      - match: '^\s*(?:Error: )?(?:\[(?:MISSING_EXPORT|PARSE_ERROR|UNRESOLVED_[A-Z]+|UNLOADABLE_DEPENDENCY|vite[:\w-]*|commonjs--resolver)\]:? |Could not resolve (?:entry module )?")|" is not exported by "'
        with: ["^error during build:"]
      - '^failed to load config from \S+vite'
    summaries:
      - match: '^error during build:|^[✗x] Build failed in \d'
        strength: generic
        quote: '^(?!error during build)\S'
    commands: ['\b(?:vite|astro|nuxt|nuxi) build\b|\b(?:rollup|rolldown)\b']
    examples:
      match:
        - '[vite]: Rollup failed to resolve import "cart" from "/builds/acme/app/src/main.js".'
        - |
          error during build:
            [MISSING_EXPORT] "total" is not exported by "src/cart.js".
      noMatch: ["✓ built in 1.20s"]
  esbuild_failed:
    description: esbuild could not build the bundle.
    family: build
    rootCause: code_change
    advice: Run the build on this commit, and start with the first file and line printed.
    patterns:
      - match: '^[✘X] \[ERROR\] '
        followedBy: '^ {4}\S+:\d+:\d+:$'
        unless: '\[ERROR\] (?:TS|NG)\d+'
      - '^✘ \[ERROR\] Could not resolve "'
      - match: '^(?<file>[^\s:]+):\d+:\d+: ERROR: '
        with: ['(?:Build|Transform) failed with \d+ errors?:']
    commands: ['\b(?:esbuild|tsup)\b']
    examples:
      match:
        - |
          ✘ [ERROR] Could not resolve "cart"

              src/main.js:1:16:
      noMatch: ['▲ [WARNING] Duplicate key "a" in object literal [duplicate-object-key]']
  angular_template_error:
    description: The Angular compiler rejected a template or a module.
    family: build
    rootCause: code_change
    advice: Run `ng build`; an unknown element or property usually means a missing import.
    patterns:
      - '(?:\[ERROR\]|\berror) NG\d{4}: '
    commands: ['\bng build\b']
    examples:
      match: ["✘ [ERROR] NG8001: 'app-cart' is not a known element:"]
      noMatch: ["▲ [WARNING] NG8107: The left side of this optional chain operation does not include 'null'"]
  metro_bundle_failed:
    description: Metro could not bundle the React Native app.
    family: build
    rootCause: code_change
    advice: Check the import's path and letter case, and that the package is installed.
    patterns:
      - 'Unable to resolve module \S+ from (?<file>[^\s:]+)'
    examples:
      match: ["error Unable to resolve module ./Cart from /app/index.js:"]
      noMatch: ["info Writing bundle output to: main.jsbundle"]
  next_build_failed:
    description: Next.js could not compile, type-check or lint the app.
    family: build
    rootCause: code_change
    advice: Run `next build` on this commit; the development server checks less.
    patterns:
      - match: "^Type error: "
        with: ['^Failed to (?:compile|type check)\.']
        linesBefore: 1
      - match: '^\d+:\d+ {2}Error: '
        with: ['^Failed to compile\.']
        linesBefore: 1
      - match: '^\./(?<file>[^\s:]+\.(?:tsx?|jsx?|css)):\d+:\d+$'
        with: ['Turbopack build failed with \d+ error']
      - "You're importing a (?:component|module) that (?:needs|depends on) "
      - match: '^(?:\w*Error|\[Error): '
        with: ["^> Build error occurred"]
        strength: generic
    summaries:
      - 'Turbopack build failed with \d+ error'
      - match: "^> Build error occurred"
        strength: wrapper
    commands: ['\bnext build\b']
    examples:
      match:
        - |
          Failed to compile.

          ./app/page.tsx:4:9
          Type error: Type 'string' is not assignable to type 'number'.
      noMatch: [" ✓ Compiled successfully"]
  next_prerender_failed:
    description: A Next.js page threw an error while it was rendered at build time.
    family: build
    rootCause: code_change
    advice: Check the page named for browser-only code, and for variables or services that the job lacks.
    patterns:
      - 'Error occurred prerendering page "|Error: Failed to collect (?:page data|configuration) for /'
    summaries:
      - "Export encountered (?:an error on|errors on following paths)"
    examples:
      match: ['Error occurred prerendering page "/cart".']
      noMatch: ["   Generating static pages (0/5) ..."]
