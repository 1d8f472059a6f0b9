categories:
  dbt_test_failure:
    description: A dbt test found rows that break it.
    family: test
    rootCause: code_change
    advice: Run the test's compiled SQL to see the rows, and check whether the model or the source data changed.
    patterns:
      - '^\s*Failure in (?:unit_)?test (?<test>\w+) \((?<file>[^\s)]+)\)'
    commands: ['\bdbt test\b']
    examples:
      match: ["09:00:01  Failure in test not_null_orders_id (models/schema.yml)"]
      noMatch: ["09:00:01  Warning in test not_null_orders_id (models/schema.yml)"]
  dbt_model_failed:
    description: dbt could not compile or run a model.
    family: database
    rootCause: code_change
    advice: Run `dbt build --select` with the model's name, and read its compiled SQL.
    patterns:
      - '^\s*(?:Database|Compilation|Runtime) Error in (?:model|test|seed|snapshot|macro) \w+ \((?<file>[^\s)]+)\)'
    examples:
      match: ["09:00:01  Database Error in model orders (models/orders.sql)"]
      noMatch: ["09:00:01  Done. PASS=9 WARN=0 ERROR=0 SKIP=0 TOTAL=9"]
  sqlfluff_violations:
    description: SQLFluff reported violations.
    family: lint
    rootCause: static_analysis
    advice: Run `sqlfluff fix` on the files named.
    patterns:
      - match: '^L: +\d+ \| P: +\d+ \| +[A-Z]+\d* \| '
        with: ['^== \[.+\] FAIL$']
        linesBefore: 1
    summaries: ['^== \[(?<file>.+)\] FAIL$']
    commands: ['\bsqlfluff\b']
    examples:
      match: ["== [models/cart.sql] FAIL"]
      noMatch: ["== [models/cart.sql] PASS"]
