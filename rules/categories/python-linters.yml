categories:
  ruff_violations:
    description: Ruff reported violations.
    family: lint
    rootCause: static_analysis
    advice: Run `ruff check --fix`, and fix by hand what remains.
    patterns:
      - match: '^(?:[A-Z]{1,5}\d{3,4} \[\*\]|invalid-syntax:|F8(?:11|21|41)|E(?:402|501|711|712|722|741)) '
        followedBy: '^ +--> \S+\.(?:pyi?|ipynb):'
      # Flake8 prints the same lines, but no count.
      - match: '^(?<file>\S+\.pyi?):\d+:\d+: [A-Z]{1,5}\d{3,4} '
        with: ['^Found [1-9]\d* errors?(?: \(\d+ fixed, [1-9]\d* remaining\))?\.$']
      - match: '^ +--> (?<file>\S+\.(?:pyi?|ipynb)):'
        with: ['^Found [1-9]\d* errors?(?: \(\d+ fixed, [1-9]\d* remaining\))?\.$']
        linesBefore: 1
    summaries:
      - match: '^Found [1-9]\d* errors?(?: \(\d+ fixed, [1-9]\d* remaining\))?\.$'
        with: ['\.pyi?:\d+:\d+(?:$|: [A-Z]{1,5}\d{3})']
      - '^\[\*\] \d+ fixable with the `--fix` option|^No fixes available \(\d+ hidden fix'
    commands: ['\bruff\b']
    examples:
      match:
        - |
          F401 [*] `os` imported but unused
           --> cart.py:1:8
        - |
          cart.py:4:5: F821 Undefined name `total`
          Found 1 error.
      noMatch: ["All checks passed!", "cart.py:4:80: E501 line too long (91 > 79 characters)"]
  ruff_unformatted:
    description: Python files are not formatted as Ruff would format them.
    family: lint
    rootCause: static_analysis
    advice: Run `ruff format` in the version that the job uses.
    patterns:
      - '^Would reformat: (?<file>\S+)'
      - match: '^ +--> (?<file>[^\s:]+):'
        with: ["^unformatted: File would be reformatted"]
        linesBefore: 1
        quote: "^unformatted: "
        title: "^ +--> "
    summaries:
      - '^\d+ files? would be reformatted(?:, \d+ files? already formatted)?$'
    examples:
      match: ["Would reformat: src/cart.py", "1 file would be reformatted, 4 files already formatted"]
      noMatch: ["5 files already formatted", "1 file would be reformatted, 4 files would be left unchanged."]
  python_type_errors:
    description: mypy or Pyright reported type errors.
    family: lint
    rootCause: static_analysis
    advice: Run the type checker on this commit with the job's dependencies installed.
    patterns:
      - '^(?<file>\S+\.pyi?):\d+(?::\d+)?: error: '
      - '^\s+(?<file>\S+\.pyi?):\d+:\d+ - error: '
    summaries:
      - '^Found [1-9]\d* errors? in \d+ files? \((?:checked \d+ source|errors prevented)|^[1-9]\d* errors?, \d+ warnings?, \d+ (?:informations?|notes?)'
    commands: ['\b(?:mypy|(?:based)?pyright)\b']
    examples:
      match:
        - 'cart.py:3: error: Incompatible return value type (got "int", expected "str")  [return-value]'
        - '  /builds/acme/app/cart.py:4:5 - error: "total" is not defined (reportUndefinedVariable)'
      noMatch: ["Success: no issues found in 12 source files", "0 errors, 2 warnings, 0 informations"]
