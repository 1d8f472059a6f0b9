categories:
  pytest_failure:
    description: A pytest test failed.
    family: test
    rootCause: code_change
    advice: Run `pytest` with the id from the short test summary.
    patterns:
      - match: "Fatal Python error: (?:Segmentation fault|Aborted|Bus error|Illegal instruction)"
        with: ["crashed while running"]
      - match: '^ *E {3,}\S'
        with: ["^ *=+ (?:FAILURES|ERRORS) =+$|^_+ .* _+$"]
        linesBefore: 12
      - '^(?:FAILED|ERROR) (?<test>(?<file>[^\s:]+\.py)::\S+)'
      - '^(?<test>(?<file>\S+\.py)::\S+) (?:FAILED|ERROR)\b'
      - match: '^(?<file>\S+\.py):\d+: (?:assert |\w*(?:Error|Exception|Failed): )|^worker ''\w+'' crashed while running ''(?<test>[^'']+)'''
        with: ["^=+ FAILURES =+$"]
      - match: '^(?:Expected(?::| nothing)$|UNEXPECTED EXCEPTION: |Differences \()'
        with: ['^_+ \[doctest\] ']
        linesBefore: 8
    summaries:
      - '^=+ FAILURES =+$|^=* ?[1-9]\d* failed(?:, \d+ \w+)* in [\d.]+ ?s'
    commands: ['\bpy\.?test\b|\b(?:tox|nox|nosetests)\b']
    examples:
      match: ["FAILED tests/test_cart.py::test_total - assert 2 == 3"]
      noMatch: ["========= 12 passed, 1 xfailed in 0.31s ========="]
  pytest_collection_error:
    description: pytest could not import a test file, so its tests did not run.
    family: test
    rootCause: code_change
    advice: Import the file named in the job's environment, and fix that error first.
    patterns:
      - match: '^E {3,}\w+(?:Error|Exception)\b'
        with: ["ERROR collecting |ImportError while loading conftest"]
        linesBefore: 12
      - '^_+ ERROR collecting (?<file>\S+)|^ImportError while loading conftest'
      - match: '^INTERNALERROR> [\w.]+(?:Error|Exception)\b'
        linesBefore: 12
    summaries:
      - 'Interrupted: \d+ errors? during collection'
    examples:
      match:
        - |
          ___ ERROR collecting tests/test_cart.py ___
          E   ImportError: cannot import name 'Cart'
          !!! Interrupted: 1 error during collection !!!
      noMatch: ["collected 12 items"]
  unittest_failure:
    description: A Python `unittest` or doctest test failed.
    family: test
    rootCause: code_change
    advice: Run the test named with `python -m unittest`, or the project's test command.
    patterns:
      - match: '^(?:FAIL|ERROR)(?: \[[\d.]+s\])?: (?<test>\S.*)'
        followedBy: "^-{60,}$"
      # Twisted's trial
      - match: '^\[(?:FAIL|ERROR)\]$'
        followedBy: '^Traceback \(most recent call last\):'
      - match: "^Failed example:$"
        linesBefore: 1
    summaries:
      - '^FAILED \((?:\w+=\d+, )*(?:failures|errors)=\d+|^\*\*\*Test Failed\*\*\* \d+'
    commands: ['\bunittest\b|(?:manage|setup)\.py test\b|runtests']
    examples:
      match: ["FAILED (failures=2)"]
      noMatch: ["OK (skipped=2)"]
  pip_resolution_failed:
    description: pip found no versions that satisfy the requirements.
    family: dependency
    rootCause: dependency_upgrade
    advice: Check the pins named against the job's Python version and package index.
    patterns:
      - match: 'Could not find a version that satisfies the requirement|^ERROR: Cannot install .* conflicting dependencies|requires a different Python: |requires Python ''.*'' but the running Python|pkg_resources\.(?:DistributionNotFound|(?:Contextual)?VersionConflict)|is not a supported wheel on this platform'
        unless: '\(from versions: none\)'
      - match: "No matching distribution found for |ResolutionImpossible|Could not find a version that satisfies"
        strength: symptom
      - '^ERROR: (?:Invalid requirement: |In --require-hashes mode|Double requirement given|\S+ is not a valid editable requirement)|error: resolution-too-deep|uninstall-no-record-file'
    commands: ['\bpip3? install\b|\bpipenv (?:install|sync)\b']
    examples:
      match: ["ERROR: No matching distribution found for flask==99"]
      noMatch: ["Requirement already satisfied: flask"]
  pip_build_failed:
    description: A Python package could not be built from source.
    family: dependency
    traits: [wrapsOutput]
    rootCause: dependency_upgrade
    advice: Install the compiler and headers that it needs, or pin a release with a wheel for this Python.
    patterns:
      - match: '^\s*(?:ERROR: )?(?:Could not build wheels for|Failed to build installable wheels)|error: metadata-generation-failed|Command "python setup\.py egg_info" failed|× (?:Getting requirements to build|Building wheel for|Preparing metadata|python setup\.py \w+).* did not run successfully|ERROR: Command errored out with exit status'
      - match: "Failed building wheel for |error: subprocess-exited-with-error"
        strength: symptom
    examples:
      match: ["ERROR: Could not build wheels for lxml, which is required to install pyproject.toml-based projects"]
      noMatch: ["Successfully built lxml"]
  python_environment_unusable:
    description: The job's Python interpreter is missing, or may not be installed into.
    family: config
    rootCause: ci_config
    advice: Create a virtual environment, with a Python version that the image has.
    patterns:
      - 'error: externally-managed-environment|InterpreterNotFound: |could not find python interpreter (?:with spec|matching (?:spec|any of))|pyenv: version `\S+ is not installed|ensurepip is not available|version ''[\d.]+'' with architecture ''\w+'' was not found'
    examples:
      match: ["error: externally-managed-environment"]
      noMatch: ["created virtual environment CPython3.12"]
  conda_solve_failed:
    description: Conda could not find packages that fit together.
    family: dependency
    rootCause: dependency_upgrade
    advice: Loosen the pins named, and check the channel list.
    patterns:
      - "^(?:PackagesNotFoundError|ResolvePackageNotFound|(?:LibMamba)?UnsatisfiableError)|Could not solve for environment specs"
    commands: ['\b(?:conda|mamba|micromamba) (?:env|install|create)\b']
    examples:
      match: ["PackagesNotFoundError: The following packages are not available from current channels:"]
      noMatch: ["Solving environment: done"]
  python_import_error:
    description: Python could not import a module.
    family: dependency
    rootCause: unknown
    strength: symptom
    advice: Add the package to the requirements, or check whether a new release moved the name.
    patterns:
      - match: '^(?:ModuleNotFoundError|ImportError): |python[\d.]*: No module named '
        linesBefore: 8
    examples:
      match: ["ModuleNotFoundError: No module named 'yaml'"]
      noMatch: ["except ImportError:"]
  python_syntax_error:
    description: A Python file does not parse.
    family: build
    rootCause: code_change
    advice: Compile the file with the job's Python version; the syntax may be too new for it.
    patterns:
      - match: "^(?:SyntaxError|IndentationError|TabError): (?:invalid |unexpected (?:EOF|indent)|expected |unindent|inconsistent|unterminated|EOL |Missing parenth|f-string|positional arg|'.' was never|unmatched|Non-ASCII|future feature)"
        linesBefore: 4
        strength: symptom
    examples:
      match: ["SyntaxError: invalid syntax"]
      noMatch: ["SyntaxWarning: invalid escape sequence"]
  python_exception:
    description: A Python program ended with an exception.
    family: test
    familyFromCommand: true
    rootCause: unknown
    strength: generic
    advice: Start at the last frame of the traceback that is in the project.
    patterns:
      - match: '^(?:[a-z_][\w.]*\.)?[A-Z]\w*(?:Error|Exception)(?:: |$)'
        with: ['^Traceback \(most recent call last\)']
        linesBefore: 14
      - match: '^ +\| (?:[a-z_][\w.]*\.)?[A-Z]\w*(?:Error|Exception)(?:: |$)'
        with: ["Exception Group Traceback"]
        linesBefore: 14
    examples:
      match:
        - |
          Traceback (most recent call last):
            File "job.py", line 2, in <module>
          KeyError: 'name'
        - |
          + Exception Group Traceback (most recent call last):
            | ValueError: bad rate
      noMatch: ["KeyError is handled below"]
  flake8_violations:
    description: Flake8 or pycodestyle reported violations.
    family: lint
    rootCause: static_analysis
    advice: Run the linter on the files named.
    patterns:
      - '^(?<file>\S+\.pyi?):\d+:\d+: [A-Z]{1,3}\d{3} (?!\[\*\])'
      - '^(?<file>\S+\.py):\d+ (?:in (?:public|private) \w+|at module level)'
      # As a plug-in of pytest, which counts each file as a failed test
      - match: '^(?<file>\S+\.py):\d+:\d+: [A-Z]{1,3}\d{3} '
        with: ["^_+ (?:FLAKE8|PEP8)-check"]
        strength: decisive
    commands: ['\b(?:flake8|pycodestyle|pep8|pyflakes|pydocstyle)\b']
    examples:
      match: ["./cart.py:4:80: E501 line too long (91 > 79 characters)"]
      noMatch: ["cart.py:4: DeprecationWarning: old call"]
  pylint_violations:
    description: Pylint reported messages.
    family: lint
    rootCause: static_analysis
    advice: Run `pylint` on the modules named.
    patterns:
      - '^(?<file>\S+\.py):\d+:\d+: [EF]\d{4}: '
      - '^(?<file>\S+\.py):\d+:(?:\d+:)? \[?[CRWEF]\d{4}[:(]'
      - match: '^[CRWEF]: *\d+, *\d+: '
        with: ['^\*{13} Module ']
    summaries:
      - '^\*{13} Module '
    commands: ['\bpylint\b']
    examples:
      match: ["cart.py:4:0: W0611: Unused import os (unused-import)"]
      noMatch: ["Your code has been rated at 10.00/10"]
  python_unformatted:
    description: Python files are not formatted as Black or isort would format them.
    family: lint
    rootCause: static_analysis
    advice: Run the formatter in the version that the job uses.
    patterns:
      - '^would reformat (?<file>\S+)|^ERROR: \S+ Imports are incorrectly sorted'
    summaries:
      - match: '\b\d+ files? would (?:be reformatted|fail to reformat)'
        with: ["^Oh no!"]
    commands: ['\b(?:black|isort|yapf)\b']
    examples:
      match: ["would reformat src/cart.py"]
      noMatch: ["12 files would be left unchanged."]
  tox_failed:
    description: A tox or nox environment failed.
    family: test
    rootCause: unknown
    strength: wrapper
    advice: Run that environment on this commit; the cause is in its output above.
    summaries:
      - '^ERROR: +(?:InvocationError|\S+: commands failed)|^\s+[\w.-]+: FAIL code \d+|^nox > Session \S+ failed'
    examples:
      match: ["  py312: FAIL code 1 (3.10 seconds)"]
      noMatch: ["  py312: OK (3.10 seconds)"]
  pip_index_unreachable:
    description: pip could not reach its package index.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry, and cache pip's folder so that fewer downloads are needed.
    patterns:
      - match: '^ERROR: Could not find a version that satisfies .*\(from versions: none\)'
        with: ['Retrying \(Retry\(total=0']
        linesBefore: 3
      - '^(?:pip\._vendor\.\S+|ERROR: Could not install packages due to an \w+Error): HTTPS?ConnectionPool'
      - '^All attempts to connect to \S+ failed\.'
    examples:
      match:
        - "pip._vendor.urllib3.exceptions.ReadTimeoutError: HTTPSConnectionPool(host='files.example.com', port=443): Read timed out."
      noMatch: ["ERROR: Could not find a version that satisfies the requirement cart (from versions: none)"]
