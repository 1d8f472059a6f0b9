categories:
  typescript_error:
    description: The TypeScript compiler reported errors.
    family: build
    rootCause: code_change
    advice: Run `tsc --noEmit` on this commit, and start with the first error.
    patterns:
      - '(?:^|\s)(?<file>[^\s(:]+)(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+: '
      - '\berror TS\d+: |\berror NG\d+: '
      - match: '^\s*TS\d{4,5}: '
        with: ['\[tsl\] ERROR|^ERROR in |Failed to compile|TypeScript error']
        linesBefore: 1
    summaries:
      - match: '^Found [1-9]\d* errors?(?: in \S+| in the same file.*| in \d+ files)?\.$'
        strength: wrapper
    commands: ['\b(?:vue-)?tsc\b']
    examples:
      match: ["src/cart.ts(4,7): error TS2322: Type 'string' is not assignable to type 'number'."]
      noMatch: ["Found 0 errors. Watching for file changes."]
  eslint_errors:
    description: ESLint reported problems.
    family: lint
    rootCause: static_analysis
    advice: Run `eslint --fix` on the files named, and fix by hand what remains.
    patterns:
      - match: '^\s+\d+:\d+ +error +\S'
        linesBefore: 1
      - '^(?<file>\S+): line \d+, col \d+, Error - '
      - match: '^\s+(?<file>/\S+\.[jt]sx?):\d+:\d+: .*'
        with: ["standard: Use JavaScript Standard Style|semistandard: "]
      - match: '^\s+\d+:\d+ +warning +\S'
        with: ["ESLint found too many warnings"]
        linesBefore: 1
      # XO
      - match: '^\s+✖ +\d+:\d+ +\S.*  [@a-z][\w/@-]+$'
        unless: "remark-lint"
        linesBefore: 1
      # Create React App
      - match: '^  Line \d+:\d+: +\S.*  [@a-z][\w/@-]+$'
        with: ['^Failed to compile\.']
        linesBefore: 1
    summaries:
      - '^✖ \d+ problems? \([1-9]\d* errors?|ESLint found too many warnings'
    commands: ['\b(?:eslint|xo|standard)\b']
    examples:
      match:
        - |
          /app/cart.js
            4:7  error  'total' is not defined  no-undef
      noMatch: ["✖ 2 problems (0 errors, 2 warnings)"]
  eslint_config_error:
    description: ESLint could not load its configuration or a plugin.
    family: config
    rootCause: ci_config
    advice: Install the plugin or shared configuration named, in a version that fits this ESLint.
    patterns:
      - 'ESLint couldn''t (?:find|determine) |Failed to load (?:plugin|config|parser) [''"]|ESLint configuration in \S+ is invalid|Configuration for rule "\S+" is invalid'
    summaries:
      - match: '^Oops! Something went wrong! :\('
        strength: generic
    examples:
      match: ['ESLint couldn''t find the plugin "eslint-plugin-x".']
      noMatch: ["Using ESLint 9.0.0"]
  legacy_js_lint_errors:
    description: JSHint, JSCS or TSLint reported problems.
    family: lint
    rootCause: static_analysis
    advice: Run the linter on the files named.
    patterns:
      - '^(?:ERROR: )(?:\([\w-]+\) )?(?<file>\S+\.tsx?)(?:\[\d+, \d+\]:|:\d+:\d+ -) |^ERROR: \S*\d+:\d+ +[\w-]+ +\S'
      - '^(?<file>\S+\.js): line \d+, col \d+, (?!Warning|Error)'
      - match: '^\s+\^ [A-Z\x27].*\.$'
        with: ['Task "jshint[:\w]*" failed']
        linesBefore: 2
    summaries:
      - '\b\d+ code style errors? found|Task "(?:jshint|jscs|tslint|eslint)[:\w]*" failed'
    commands: ['\b(?:jshint|jscs|tslint)\b']
    examples:
      match: ["src/cart.js: line 4, col 9, Missing semicolon."]
      noMatch: ["12 files lint free."]
  prettier_unformatted:
    description: Files are not formatted as Prettier would format them.
    family: lint
    rootCause: static_analysis
    advice: Run `prettier --write` on the files named.
    patterns:
      - match: '^\[warn\] (?<file>\S+\.\w+)$'
        with: ["Code style issues"]
      - match: '^\[error\] (?<file>[^\s:]+): \w*SyntaxError: '
        with: ['Error occurred when checking code style|^Checking formatting\.\.\.']
    summaries:
      - "Code style issues (?:were )?found in "
    commands: ['\bprettier\b']
    examples:
      match:
        - |
          [warn] src/cart.js
          [warn] Code style issues found in the above file.
      noMatch: ["All matched files use Prettier code style!"]
  stylelint_errors:
    description: Stylelint reported problems.
    family: lint
    rootCause: static_analysis
    advice: Run `stylelint --fix` on the files named.
    patterns:
      - match: '^\s+\d+:\d+ +[✖×] +\S'
        linesBefore: 1
    commands: ['\bstylelint\b']
    examples:
      match:
        - |
          src/app.css
            3:5  ✖  Unknown property "colr"  property-no-unknown
      noMatch: ["  3:5  ⚠  Unexpected empty block  block-no-empty"]
  webpack_failed:
    description: Webpack or Babel could not build the bundle.
    family: build
    rootCause: code_change
    advice: Run the production build on this commit, and start with the first module named.
    patterns:
      - 'Module not found: (?:Error: )?Can(?:''t|not) resolve|^Module (?:build|parse) failed|^Attempted import error: |\[BABEL\] \S+: '
      - match: '^ERROR(?:\[\w+\])? in (?<file>[^\s:]*[./][^\s:]+)'
        strength: generic
    summaries:
      - match: 'compiled with [1-9]\d* errors?|Failed to compile(?:\.$| with \d)|^Treating warnings as errors because process\.env\.CI'
        strength: generic
    commands: ['\b(?:webpack|babel|ng build|react-scripts build)\b|\b(?:npm|yarn|pnpm)(?: run)? build\b']
    examples:
      match: ["Module not found: Error: Can't resolve './cart' in '/app/src'"]
      noMatch: ["webpack 5.90.0 compiled successfully in 900 ms"]
  stylesheet_error:
    description: A Sass or Less stylesheet does not compile.
    family: build
    rootCause: code_change
    advice: Compile the stylesheet with the job's compiler version, and fix the line named.
    patterns:
      - 'Invalid CSS after "|\bSassError: |Sass(?:C)?::SyntaxError|Error: (?:Undefined (?:variable|mixin)[.:]|Can''t find stylesheet to import|File to import not found)|\bCssSyntaxError\b|^\w+Error: .* in \S+\.less on line \d+'
      - match: "^Error: .*"
        followedBy: '^\s+╷$|on line \d+(?::\d+)? of \S+\.s[ac]ss'
    commands: ['\b(?:sass|lessc)\b']
    examples:
      match: ["Error: Undefined variable."]
      noMatch: ["Compiled app.scss to app.css."]
  bundle_too_large:
    description: The built bundle is over its size budget.
    family: lint
    rootCause: static_analysis
    advice: Find what the change added to the bundle, or raise the budget on purpose.
    patterns:
      - match: "size limit has exceeded by|exceeded maximum budget|FAIL .* > maxSize "
        unless: '^\W*Warning'
    wording: ['\d ?[kKM]i?B\b.{0,40}\b(?:over|exceeds?) (?:the|its) (?:size )?budget\b']
    commands: ['\b(?:size-limit|bundlesize|bundlewatch)\b']
    examples:
      match: ["Error: bundle initial exceeded maximum budget."]
      noMatch: ["Size limit: 10 kB"]
  node_module_not_found:
    description: Node.js could not load a module.
    family: dependency
    rootCause: unknown
    strength: symptom
    advice: Check that the package is in `package.json` and installed, and the path's letter case.
    patterns:
      - 'Error(?: \[\w+\])?: Cannot find (?:module|package) ''|\[ERR_(?:REQUIRE_ESM|PACKAGE_PATH_NOT_EXPORTED)\]|Local Npm module "\S+" not found'
    traits: [missingOutput]
    examples:
      match: ["Error: Cannot find module 'express'"]
      noMatch: ["Found module express"]
  javascript_exception:
    description: A Node.js program ended with an uncaught error.
    family: build
    familyFromCommand: true
    rootCause: unknown
    strength: generic
    advice: Start at the first frame of the stack that is in the project.
    patterns:
      - match: '^(?:Uncaught )?(?:Type|Reference|Syntax|Range)Error(?: \[\w+\])?: '
        followedBy: '^\s+at |^\s*>? +\d+ \|'
        linesBefore: 4
    examples:
      match:
        - |
          TypeError: cart.add is not a function
              at main (/app/build.js:4:8)
      noMatch: ["Checking for TypeError handling"]
  javascript_syntax_error:
    description: A JavaScript file does not parse.
    family: build
    rootCause: code_change
    strength: symptom
    advice: Run `node --check` on the file with the job's Node.js version; the syntax may be too new for it.
    patterns:
      - match: '^SyntaxError: (?:Unexpected (?:token|identifier|reserved word|string|number|end of input)|Invalid or unexpected token|Cannot use import statement|missing \) after|Block-scoped declarations|Use of const in strict|The requested module)'
        unless: "JSON"
        linesBefore: 4
    examples:
      match: ["SyntaxError: Unexpected token '??='"]
      noMatch: ['SyntaxError: Unexpected token ''<'', "<html>" is not valid JSON']
