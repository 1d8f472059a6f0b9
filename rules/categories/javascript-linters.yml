categories:
  biome_findings:
    description: Biome reported lint or formatting errors.
    family: lint
    rootCause: static_analysis
    advice: Run `biome check --write`, and fix by hand what remains.
    patterns:
      - match: '^(?<file>[^\s:]+)(?::\d+:\d+)? (?:lint/\S+|assist/\S+|format|parse|organizeImports) (?: FIXABLE  )?━'
        followedBy: "^ {2}[×✖] "
      - match: '^(?<file>[^\s:]+):\d+:\d+ lint/\S+ (?: FIXABLE  )?━'
        with: ["Some warnings were emitted while "]
    summaries:
      - "^ {2}[×✖] Some (?:errors|warnings) were emitted while "
    commands: ['\bbiome (?:ci|check|lint|format)\b']
    examples:
      match:
        - |
          src/cart.js:1:1 lint/suspicious/noDebugger  FIXABLE  ━━━━━━━━━━

            × This is an unexpected use of the debugger statement.
      noMatch:
        - |
          src/cart.js:1:11 lint/style/useConst  FIXABLE  ━━━━━━━━━━

            ! This let declares a variable that is only assigned once.
  oxlint_findings:
    description: Oxlint reported errors.
    family: lint
    rootCause: static_analysis
    advice: Run `oxlint --fix`, and fix by hand what remains.
    patterns:
      - match: '^ {2}[×x] (?:eslint[\w-]*|typescript[\w-]*|oxc|unicorn|react[\w-]*|import|jest|vitest|promise)\([\w/-]+\): '
        with: ['^Found \d+ warnings? and [1-9]']
    summaries:
      - '^Found \d+ warnings? and [1-9]\d* errors?\.'
    commands: ['\boxlint\b']
    examples:
      match: ["Found 0 warnings and 1 error."]
      noMatch: ["Found 2 warnings and 0 errors."]
  knip_findings:
    description: Knip found unused or undeclared files, exports or dependencies.
    family: lint
    rootCause: static_analysis
    advice: Remove what is listed, or declare it in the Knip configuration.
    patterns:
      - '^(?:Unused (?:files|dependencies|devDependencies|exports|exported types)|Unlisted (?:dependencies|binaries)|Unresolved imports) \(\d+\)$'
    commands: ['\bknip\b']
    examples:
      match: ["Unused exports (2)"]
      noMatch: ["Configuration hints (2)"]
