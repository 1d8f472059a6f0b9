categories:
  java_compile_error:
    description: Java code does not compile.
    family: build
    rootCause: code_change
    advice: Compile this commit with the job's JDK, and start with the first error.
    patterns:
      - '^\[ERROR\] (?<file>\S+\.java):\[\d+(?:,\d+)?\] (?!\(\w+\) \w+: )'
      - '(?:^|\s)(?<file>\S+\.java):\d+: error: '
      - '^error: warnings found and -Werror specified|^\S+\.groovy: \d+: .* @ line \d+'
      - match: '^(?<file>\S+\.groovy): \d+: '
        followedBy: '^ @ line \d+, column'
    summaries:
      - "COMPILATION ERROR :|Compilation failed; see the compiler|Compilation failure:?$"
    commands: ['\bjavac\b|\bmvnw? .*\bcompile\b|\bgradlew? .*\b(?:assemble|compile)']
    examples:
      match: ["src/Cart.java:9: error: cannot find symbol"]
      noMatch: ["src/Cart.java:9: warning: [deprecation] total() has been deprecated"]
  kotlin_compile_error:
    description: Kotlin code does not compile.
    family: build
    rootCause: code_change
    advice: Run the `compileKotlin` task on this commit, and start with the first `e:` line.
    patterns:
      - '^(?:e: |\[ERROR\] )(?:file://)?(?<file>\S+\.kts?):? ?(?:\(\d+, \d+\)|\d+:\d+)'
      - "^e: warnings found and -Werror"
    summaries:
      - 'Compilation error\. See log for more details'
    examples:
      match: ["e: file:///app/Cart.kt:9:5 Unresolved reference: total"]
      noMatch: ["w: file:///app/Cart.kt:9:5 Variable 'total' is never used"]
  scala_compile_error:
    description: Scala code does not compile.
    family: build
    rootCause: code_change
    advice: Run `sbt Test/compile` with the job's Scala version.
    patterns:
      - '^\[error\] (?:-- .*Error: )?(?<file>\S+\.(?:scala|java|sbt)):\d+[: ]'
      - '^(?<file>\S+\.(?:scala|sbt)):\d+: error: '
      # Under Maven
      - '^\[ERROR\] +(?:\[Error\] )?(?<file>\S+\.scala):\d+: '
    summaries:
      - '^\[error\] .*Compilation failed$|^\[error\] (?:\w+) errors? found'
    examples:
      match: ["[error] /app/Cart.scala:9:5: not found: value total"]
      noMatch: ["[warn] /app/Cart.scala:9:5: Unused import"]
  junit_failure:
    description: A JUnit or TestNG test failed.
    family: test
    rootCause: code_change
    advice: Run the test named with `-Dtest=` in Maven or `--tests` in Gradle.
    patterns:
      - match: '^\[ERROR\] {2,}(?<test>[\w$]+(?:>[\w$]+)?\.[\w$]+)\S*(?::\d+| »| )'
        with: ["Tests run: "]
        linesBefore: 1
      - match: '^  (?<test>[\w$]+(?:>[\w$]+)?\.[\w$]+)(?::\d+\S* | » )'
        with: ["^(?:Failed tests|Tests in error):"]
        linesBefore: 1
      - match: '^(?:\[ERROR\] )?(?<test>\S+).* Time elapsed: .*<<< (?:FAILURE|ERROR)!'
        unless: "Tests run: "
      - '^(?<test>\S.* > .+) FAILED\s*$'
      - match: '^\d+\) (?<test>\w+(?:\[.*\])?\([\w.$]+\))$'
        with: ['^There (?:was|were) \d+ failures?:']
      - '^(?:Failed tests|Tests in error): +[^\s\d]|^Testcase: .*(?:FAILED|Caused an ERROR)'
    summaries:
      - 'Tests run: \d+, +Failures: (?:[1-9]|\d+, Errors: [1-9])|There (?:are test failures|were failing tests)|^\d+ tests? completed, \d+ failed'
    commands: ['\bmvnw? .*\b(?:test|verify)\b|\bgradlew? .*\b(?:test|check)\b']
    examples:
      match:
        - "CartTest > addsAnItem() FAILED"
        - "[ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 0"
      noMatch: ["[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0"]
  scala_test_failure:
    description: A test run by sbt failed.
    family: test
    rootCause: code_change
    advice: Run `sbt testOnly` with the suite named.
    patterns:
      - '^(?:\[info\] )?\s*(?:- )?(?<test>.+) \*\*\* (?:FAILED|ABORTED) \*\*\*'
      - '^\[error\] Test (?<test>\S+) failed: |^==> X (?:\S+)|^\[error\] +[x!] \S'
      # ScalaCheck
      - '^(?:\[info\] )?! (?<test>.+): (?:Falsified after|Exception raised on property|Gave up after) '
    summaries:
      - '^\[error\] (?:Failed tests:|Error during tests:|(?:Failed|Error): Total \d+)|sbt\.TestsFailedException|\*\*\* \d+ TESTS? FAILED \*\*\*'
    commands: ['\bsbt\b.*\btest']
    examples:
      match: ["[info] - adds an item *** FAILED ***"]
      noMatch: ["[info] All tests passed."]
  jvm_crashed:
    description: A JVM that ran tests or the build ended abruptly.
    family: test
    rootCause: unknown
    strength: symptom
    advice: Look for an `hs_err` or dump file, a `System.exit` call, and memory pressure on the runner.
    patterns:
      - 'The forked VM terminated without properly saying goodbye|Process ''Gradle Test Executor \d+'' finished with non-zero|A fatal error has been detected by the Java Runtime'
    examples:
      match: ["[ERROR] The forked VM terminated without properly saying goodbye. VM crash or System.exit called?"]
      noMatch: ["Gradle Test Executor 1 finished executing tests."]
  gradle_daemon_lost:
    description: The Gradle daemon died, most often for lack of memory.
    family: resources
    rootCause: infrastructure
    transient: true
    advice: Retry, and keep `org.gradle.jvmargs` well below the runner's memory.
    patterns:
      - "Gradle build daemon disappeared unexpectedly"
    examples:
      match: ["Gradle build daemon disappeared unexpectedly (it may have been killed or may have crashed)"]
      noMatch: ["Starting a Gradle Daemon (subsequent builds will be faster)"]
  jvm_dependency_missing:
    description: Maven, Gradle or sbt could not find a dependency.
    family: dependency
    rootCause: dependency_upgrade
    advice: Check the coordinates, and that the version is published in a repository that the build lists.
    patterns:
      - match: 'Could not find artifact |Failure to find \S+ in |was not found in https?://\S+ during a previous attempt|> Could not find [\w.-]+:[\w.-]+:|unresolved dependency: |Plugin \[id: .*\] was not found|ResolveException: Error downloading|No plugin found for prefix'
        unless: '^\[(?:WARN|warn)'
      - match: "Could not resolve (?:dependencies for project|all (?:files|dependencies|artifacts|task dependencies) for)|Non-resolvable (?:parent|import) POM|or one of its dependencies could not be resolved|Dependency convergence error"
        strength: generic
    examples:
      match: ["> Could not find com.example:cart:9.9."]
      noMatch: ["Downloaded from central: https://repo.example.com/cart-1.0.pom"]
  jvm_repository_unreachable:
    description: Maven or Gradle could not download from a repository.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry, and cache the local repository between jobs.
    patterns:
      - match: '^\[(?:ERROR|FATAL)\].*Could not transfer (?:artifact|metadata)'
        unless: '\b40[0139]\b|Unauthorized|Forbidden|Not authorized|Blocked mirror|PKIX|HTTPS Required|Failed to deploy'
      - match: "> Could not (?:GET|HEAD) '"
        unless: 'status code 40\d'
    examples:
      match: ["[ERROR] Could not transfer artifact com.example:cart:pom:1.0 from/to central: Connection reset"]
      noMatch: ["[ERROR] Could not transfer artifact com.example:cart:pom:1.0 from/to internal: status code: 401"]
  jdk_version_mismatch:
    description: The job's JDK is not the version that the build or a library needs.
    family: config
    rootCause: ci_config
    advice: Use an image with the JDK that the build targets, and check `JAVA_HOME`.
    patterns:
      - match: 'UnsupportedClassVersionError|Unsupported (?:class file major|major\.minor) version|invalid (?:target|source) release: |release version \d+ not supported|Source option \d+ is no longer supported|class file has wrong version|requires Java \d+ to run|No matching toolchains found|Cannot find a Java installation|Could not determine java version from'
        strength: decisive
      - "Detected (?:JDK|Maven) [Vv]ersion:? .* is not in the allowed range"
      - "JAVA_HOME (?:is not set and no|is set to an invalid|environment variable is not defined correctly)|Unrecognized VM option|Could not create the Java Virtual Machine|Expected feature release number in range of"
    examples:
      match: ["error: invalid target release: 21"]
      noMatch: ['openjdk version "21.0.2"']
  jvm_style_violations:
    description: A JVM style or bug checker reported violations.
    family: lint
    rootCause: static_analysis
    advice: Run the check on this commit; for formatting, run its apply or format task.
    patterns:
      - match: '^\[WARN(?:ING)?\] Missing header in: (?<file>\S+)'
        with: ["Some files do not have the expected license header"]
      - match: '^(?:\[ant:checkstyle\] )?\[(?:ERROR|WARN(?:ING)?)\] (?<file>\S+\.java):(?:\d+(?::\d+)?: .*\[\w+\]$|\[\d+(?:,\d+)?\] \(\w+\) \w+: )'
        with: ["(?i)checkstyle.*(?:violations?|errors?)|errors? reported by Checkstyle"]
      - 'The following files had format violations|PMD Failure: |^\[ERROR\] (?:High|Medium|Low): |\.kts?:\d+:\d+:? .*(?:\(standard:[\w-]+\)|\[[A-Z]\w+\])$|isn''t formatted properly|\d+ files must be formatted|Some files do not have the expected license header|Too many (?:files with )?unapproved license'
      - match: '^\[WARNING\] (?:Used undeclared|Unused declared) dependencies found'
        with: ["Dependency problems found"]
      - '^\[(?:ERROR|WARNING)\] Rule \d+: \S+\.enforcer\.(?!\S*Require(?:Java|Maven)Version)\S+ failed with message'
      # Scalastyle prints as the compiler does
      - match: '^\[error\] (?<file>\S+\.scala):\d+(?::\d+)?: '
        with: ['(?i)scalastyle\S* errors exist|failing because of scalastyle errors']
      # Android Lint
      - '^(?<file>\S+\.(?:xml|java|kt|gradle)):\d+: Error: .* \[[A-Z]\w+(?: from \S+)?\]$'
    summaries:
      - 'You have \d+ (?:Checkstyle|PMD) violations?|(?:Checkstyle|PMD|SpotBugs|FindBugs|CodeNarc) rule violations were found|Lint found (?:\d+ )?errors|Analysis failed with \d+ (?:weighted )?issues|failed with \d+ bugs|Failed during checkstyle execution|Verification failed: SpotBugs'
      - '(?i)scalastyle\S* errors exist|failing because of scalastyle errors'
    commands: ["(?i)checkstyle|spotless|spotbugs|ktlint|detekt|scalafmt|scalastyle"]
    examples:
      match: ["[ERROR] The following files had format violations:"]
      noMatch: ["[INFO] You have no Checkstyle violations."]
  api_compatibility_broken:
    description: The change breaks the library's published API.
    family: lint
    rootCause: static_analysis
    advice: Restore the signatures named, or record the break in the checker's filters.
    patterns:
      - '^\[error\] +\* .*(?:does not have a correspondent|in current version|is present only in|is different in)|ProblemFilters\.exclude\['
      - "There is at least one incompatibility|API check failed for project|semver requires new (?:major|minor) version"
    summaries:
      - "(?i)binary compatibility check failed|Failed binary compatibility check"
    examples:
      match: ["[error] cart: Failed binary compatibility check against com.example:cart:1.0!"]
      noMatch: ["[info] cart: found 0 potential binary incompatibilities"]
  android_build_failed:
    description: Android resources or the manifest could not be processed.
    family: build
    rootCause: code_change
    advice: Fix the resource or manifest entry named; a new library may need a higher SDK level.
    patterns:
      - 'AAPT: error: |Android resource (?:linking|compilation) failed|Manifest merger failed|Duplicate class \S+ found in modules'
    examples:
      match: ["> Android resource linking failed"]
      noMatch: ["> Task :app:processDebugResources"]
  android_device_missing:
    description: No Android emulator or device was there to run the tests.
    family: runner
    rootCause: infrastructure
    transient: true
    advice: Retry, and check that the runner offers KVM and that the job waits for the emulator to boot.
    patterns:
      - "DeviceException: No (?:connected|online) devices|emulation currently requires hardware acceleration|ShellCommandUnresponsiveException"
      - match: "^(?:adb|error): (?:no devices/emulators found|device offline)"
        strength: generic
    lasting:
      when: "hardware acceleration|/dev/kvm|[Nn]o (?:connected )?devices"
      advice: "Start an emulator first, on a runner that offers KVM, or pin the job to a runner with a device."
    examples:
      match: ["> com.android.builder.testing.api.DeviceException: No connected devices!"]
      noMatch: ["List of devices attached"]
  android_sdk_missing:
    description: The Android SDK, or a licence for one of its packages, is missing.
    family: config
    rootCause: ci_config
    advice: Set `ANDROID_HOME`, and install the package after `sdkmanager --licenses`.
    patterns:
      - "SDK location not found|licen[cs]es have not been accepted|not accepted the license agreements|[Ff]ailed to find (?:target with hash string|Build Tools revision)|NDK (?:not configured|is not installed)"
    examples:
      match: ["> SDK location not found. Define a valid SDK location with an ANDROID_HOME environment variable"]
      noMatch: ["All SDK package licenses accepted."]
  gradle_script_error:
    description: Gradle or Maven could not evaluate the build definition.
    family: config
    rootCause: ci_config
    advice: Open the build file at the line named; a plugin or build tool upgrade may have removed what it uses.
    patterns:
      - match: '^A problem occurred evaluating |Could not compile (?:build|settings) file|Minimum supported Gradle version is|Non-parseable POM|there is no POM in this directory|Could not find or load main class org\.gradle\.wrapper'
        quote: '^\s*> (?!Failed to apply|Run with|Get more)'
      - match: 'Could not get unknown property ''|Could not find method \S+ for arguments|Script compilation errors?:|Unknown command-line option ''|Cannot locate tasks that match|Namespace not specified\.|Could not set unknown property|Invalid or corrupt jarfile|Unable to access jarfile|Could not find the selected project in the reactor|Child module \S+ of \S+ does not exist|is not a valid keystore'
        strength: symptom
      - '^\[(?:ERROR|FATAL)\] +''[\w.]+'' (?:is missing|for \S+ (?:is missing|must be)|must be|with value )'
      - match: "Some problems were encountered while processing the POMs"
        strength: generic
    examples:
      match: ["A problem occurred evaluating root project 'shop'."]
      noMatch: ["> Configure project :shop"]
  java_exception:
    description: A JVM program ended with an exception.
    family: test
    familyFromCommand: true
    rootCause: unknown
    strength: generic
    advice: Read the last "Caused by", and start at its first frame in the project.
    patterns:
      - '^Exception in thread "[^"]*" [\w.$]+'
      - match: '^Caused by: [\w.$]+(?:Exception|Error)\b'
        strength: wrapper
    examples:
      match: ['Exception in thread "main" java.lang.IllegalStateException: closed']
      noMatch: ["Registering exception handler"]
  jvm_build_failed:
    description: A Maven goal, or a Gradle, sbt or Ant task, failed.
    family: build
    rootCause: unknown
    strength: wrapper
    advice: Run the goal or task named on this commit; the cause is next to this line.
    patterns:
      - '^\[ERROR\] Failed to execute goal |^Execution failed for task '''
      - '^\* What went wrong:'
    summaries:
      - 'BUILD FAIL(?:ED|URE)\b|^FAILURE: Build (?:failed|completed with)|^\[error\] Total time: '
    examples:
      match: ["Execution failed for task ':app:bundle'."]
      noMatch: ["BUILD SUCCESSFUL in 4s"]
  jvm_repository_denied:
    description: A Maven repository refused the job's credentials.
    family: auth
    rootCause: ci_config
    advice: Check the repository's `server` entry in `settings.xml`, or Gradle's `credentials`, and that the token is set for this branch.
    patterns:
      - match: 'Could not transfer (?:artifact|metadata) .*(?:\b40[13]\b|Unauthorized|Forbidden|Not authorized|auth\w+ failed)|> Could not (?:GET|HEAD|PUT) ''.*status code 40[13]'
        unless: '^\[WARN'
        strength: decisive
    examples:
      match:
        - "[ERROR] Could not transfer artifact a:b:pom:1 from/to acme (https://example.com/m): status code: 401, reason phrase: Unauthorized (401)"
      noMatch:
        - "[WARNING] Could not transfer metadata a:b/maven-metadata.xml from/to acme: status code: 401"
