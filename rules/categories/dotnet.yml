categories:
  dotnet_compile_error:
    description: .NET code does not compile.
    family: build
    rootCause: code_change
    advice: Run `dotnet build` on this commit, and start with the first error.
    patterns:
      - '(?<![^\s(>])(?<file>[^\s(>]+)\(\d+,\d+(?:,\d+,\d+)?\): error (?:CS|FS|BC|RZ|XA|XLS)\d+: '
      - '\berror (?:CS|FS|BC)\d{4,5}: '
      - match: '\berror MSB\d{4}: '
        strength: generic
    summaries:
      - match: '^Build FAILED\.'
        strength: wrapper
    commands: ['\b(?:dotnet (?:build|publish|pack)|msbuild|xbuild)\b']
    examples:
      match: ["Cart.cs(9,5): error CS1002: ; expected"]
      noMatch: ["Cart.cs(9,5): warning CS0168: The variable 'e' is declared but never used"]
  dotnet_test_failure:
    description: A .NET test failed.
    family: test
    rootCause: code_change
    advice: Run `dotnet test --filter` with the test's name.
    patterns:
      - match: '^\s*(?:Failed|X) +(?<test>\S.*?)(?: \[[^\]]*s\])?$'
        followedBy: '^\s*Error Message:'
      - '(?<![\w.+`])(?<test>[\w.+`]+(?:\(.*\))?) \[FAIL\]$'
      - '^\d+\) (?:Failed|Error|Test (?:Failure|Error)|SetUp Error) : (?<test>\S+)'
      - match: '^failed (?<test>\S.*) \([\dms ]+\)$'
        with: ["^Test run summary: Failed!"]
    summaries:
      - '^\s*Failed! +- Failed: +[1-9]|^Test Run Failed\.|Total: \d+, Errors: \d+, Failed: [1-9]|\d+ total, [1-9]\d* failed|The active test run was aborted|Overall result: Failed'
    commands: ['\bdotnet (?:test|xunit)\b|\b(?:nunit|xunit|vstest)']
    examples:
      match:
        - |2
            Failed Shop.CartTests.Adds [4 ms]
            Error Message:
      noMatch: ["Passed!  - Failed:     0, Passed:    12"]
  nuget_restore_failed:
    description: NuGet could not restore the packages.
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `dotnet restore`, and check the version named and the feeds in `nuget.config`.
    patterns:
      - '\berror NU1(?!301)\d{3}: |Unable to find version ''\S+'' of package|error NETSDK1004'
      - '\berror NU1301: .{0,40}The local source|\berror NU1301: .*\b404\b'
    commands: ['\b(?:dotnet|nuget|paket)(?:\.exe)? (?:restore|install)\b']
    examples:
      match: ["Shop.csproj : error NU1101: Unable to find package Cart."]
      noMatch: ["Shop.csproj : warning NU1603: Shop depends on Cart (>= 1.0)"]
  dotnet_sdk_missing:
    description: The .NET SDK or runtime that the project needs is not installed.
    family: config
    rootCause: ci_config
    advice: Match the job's image to `global.json` and the target framework.
    patterns:
      - 'error NETSDK1(?:045|147)|error MSB3644|A compatible (?:installed )?\.NET(?: Core)? SDK .*was not found|You must install or update \.NET to run|It was not possible to find any compatible framework version'
    examples:
      match: ["You must install or update .NET to run this application."]
      noMatch: [".NET SDK installed."]
  dotnet_analyzer_errors:
    description: A .NET analyzer or `dotnet format` reported problems.
    family: lint
    rootCause: static_analysis
    advice: Run `dotnet format`, and fix by hand what remains.
    patterns:
      - '(?<![^\s(>])(?<file>[^\s(>]+)\(\d+,\d+\): error (?:(?:CA|SA|IDE|S|RCS|xUnit)\d+|WHITESPACE|IMPORTS|FINALNEWLINE|ENDOFLINE|CHARSET): '
    commands: ['\bdotnet format\b']
    examples:
      match: ["Cart.cs(9,5): error WHITESPACE: Fix whitespace formatting."]
      noMatch: ["Cart.cs(9,5): warning CA1822: Mark members as static"]
  pester_failure:
    description: A Pester test failed.
    family: test
    rootCause: code_change
    advice: Run `Invoke-Pester` on the file named in the stack.
    patterns:
      - match: '(?:^|[\s=])\[-\] (?<test>.+?)(?: [\d.]+m?s\b.*)?$'
        with: ['Tests Passed: |Describing |Expected\b']
    summaries:
      - 'Tests Passed: \d+,? Failed: [1-9]'
    commands: ["(?i)invoke-pester"]
    examples:
      match:
        - |
          Describing Get-Cart
            [-] returns the items 12ms
      noMatch: ["Tests Passed: 4, Failed: 0, Skipped: 0"]
  powershell_error:
    description: A PowerShell script ended with an error.
    family: config
    familyFromCommand: true
    rootCause: unknown
    strength: generic
    advice: Run the script at the line named, in the runner's PowerShell version.
    patterns:
      - match: '^\s*\+ CategoryInfo +: '
        linesBefore: 5
      # PowerShell 7
      - match: '^\s+\| [A-Z].* '
        with: ['^Line \|$']
        linesBefore: 4
    examples:
      match: ["    + CategoryInfo          : WriteError: (:) [Copy-Item], IOException"]
      noMatch: ["PowerShell 7.4.0"]
  nuget_feed_unreachable:
    description: A NuGet feed did not answer.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    strength: symptom
    advice: Retry the job, and check the feed's status and its address in `nuget.config`.
    patterns:
      - match: '\berror NU1301: |Unable to load the service index for source'
        unless: 'The local source|\b40[134]\b'
    examples:
      match:
        - "App.csproj : error NU1301: Unable to load the service index for source https://example.com/v3/index.json."
      noMatch:
        - "Restored App.csproj (in 2 sec)."
