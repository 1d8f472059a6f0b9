categories:
  playwright_failure:
    description: A Playwright test failed.
    family: test
    rootCause: code_change
    advice: Open the test's trace from the artifacts, or run `playwright test` with its file and line.
    patterns:
      # Tests that passed on a retry are listed in the same way, so the count of failures must be there too.
      - match: '^ {2}\d+\) (?:\[[^\]]{1,60}\] › )?(?<test>(?<file>[^\s:]+):\d+:\d+ › [^─]*[^─ ])'
        with: ['^ {2}[1-9]\d* failed$']
    summaries:
      - match: '^ {2}[1-9]\d* failed$'
        followedBy: ':\d+ › '
    commands: ['\bplaywright test\b']
    examples:
      match:
        - |2
            1) [chromium] › e2e/cart.spec.ts:3:1 › adds an item ─────────
              Error: expect(locator).toHaveText(expected) failed
            1 failed
      noMatch:
        - |2
            1) [chromium] › e2e/cart.spec.ts:3:1 › adds an item ─────────
            1 flaky
  cypress_failure:
    description: A Cypress test failed.
    family: test
    rootCause: code_change
    advice: Look at the screenshot in the artifacts, then run `cypress run --spec` on the file named.
    patterns:
      - match: '^\s+(?:CypressError: |AssertionError: Timed out retrying)'
        linesBefore: 4
      - match: '^ {4,}\w{0,40}Error: '
        with: ['^\s+\(Run (?:Starting|Finished)\)', '^\s+[1-9]\d* failing$']
        linesBefore: 4
      - '^\s+│ ✖ +(?<file>\S+\.\w+) +(?:\d+ms|\d+:\d\d)'
    summaries:
      - '^\s+✖ +\d+ of \d+ failed \(\d+%\)'
      - match: '^\s+│ Failing: +[1-9]'
        with: ['^\s+\(Results\)']
    commands: ['\bcypress run\b']
    examples:
      match:
        - |2
            1 failing

            1) cart
                 adds an item:
               AssertionError: Timed out retrying after 4000ms: Expected to find element: `#add`, but never found it.

            (Results)
            │ Failing:      1     │
            (Run Finished)
            │ ✖  cart.cy.ts      00:05        1        -        1        -        - │
              ✖  1 of 1 failed (100%)      00:05        1        -        1        -        -
      noMatch: ["    ✔  All specs passed!      00:05        1        1        -        -        -"]
  screenshot_mismatch:
    description: A page no longer looks like its reference screenshot, or has none.
    family: test
    rootCause: code_change
    advice: Look at the diff image, and update the reference in the job's image if the change is intended.
    patterns:
      - match: '^\s+(?:Error: )?(?:\d+ pixels \(ratio [\d.]+ of all image pixels\) are different|A snapshot doesn''t exist at \S+\.png)'
        with: ['^ {2}[1-9]\d* failed$']
        strength: decisive
        linesBefore: 3
      - 'Expected image to match or be a close match to snapshot|Image was [\d.]+% different from saved snapshot'
    examples:
      match:
        - |2
            1) e2e/home.spec.ts:4:1 › home page
                812 pixels (ratio 0.01 of all image pixels) are different.
            1 failed
      noMatch: ["  3 passed (4.1s)"]
  browser_not_installed:
    description: The browser that the tests need, or a library of it, is not installed.
    family: dependency
    rootCause: ci_config
    strength: decisive
    advice: Use an image made for this version of the test tool, or install its browsers in the job.
    patterns:
      - 'browserType\.launch\w*: (?:Executable doesn''t exist|Chromium distribution ''\S+'' is not found)|Host system is missing dependencies to run browsers\.'
      - "but the Cypress binary is missing|No version of Cypress is installed in|Your system is missing the dependency: Xvfb|Browser: '[^']+' was not found on your system"
      - 'Could not find (?:Chrome|Chromium|Firefox) \((?:ver|rev)\. |No binary for \w+ browser on your platform|cannot find Chrome binary|no chrome binary at |driver''? executable needs to be in PATH|NoSuchDriver(?:Exception|Error): '
    examples:
      match:
        - "    Error: browserType.launch: Executable doesn't exist at /root/.cache/ms-playwright/chromium-1140/chrome"
        - "The cypress npm package is installed, but the Cypress binary is missing."
      noMatch: ["Chromium 130.0 downloaded to /root/.cache/ms-playwright/chromium-1140"]
  webdriver_version_mismatch:
    description: The WebDriver does not support the installed browser's version.
    family: dependency
    rootCause: dependency_upgrade
    strength: decisive
    advice: Install the browser and its driver from the same source, and pin them together.
    patterns:
      - "This version of (?:ChromeDriver|Microsoft Edge WebDriver|MSEdgeDriver) only supports|Chrome version must be (?:between|>=) "
    examples:
      match: ["session not created: This version of ChromeDriver only supports Chrome version 128"]
      noMatch: ["Starting ChromeDriver 128.0.6613.84 on port 9515"]
  browser_launch_failed:
    description: The browser did not start.
    family: config
    rootCause: ci_config
    advice: Run it headless or under `xvfb-run`, as a user for whom its sandbox works.
    patterns:
      - match: 'Running as root without --no-sandbox is not supported|No usable sandbox!|launched a headed browser without having a XServer|Missing X server or \$DISPLAY'
        strength: decisive
      - 'Failed to launch the browser process|Chrome failed to start: |DevToolsActivePort file doesn''t exist|Cypress failed to start\.|session not created: (?:Chrome instance exited|probably user data directory)'
      - match: 'Cannot start (?:Chrom|Firefox)\w*$|failed \d+ times \(cannot start\)\. Giving up'
        strength: symptom
    examples:
      match:
        [
          "[7:7:0101/100000.000000:ERROR:zygote_host_impl_linux.cc:103] Running as root without --no-sandbox is not supported.",
        ]
      noMatch: ["DevTools listening on ws://127.0.0.1:9222/devtools/browser"]
  browser_crashed:
    description: The browser crashed or stopped answering during the tests.
    family: test
    rootCause: flaky_test
    transient: true
    advice: Retry; if it recurs, give the job more memory and a larger `/dev/shm`.
    patterns:
      - match: 'We detected that the [\w ]{1,30} (?:process|tab running Cypress tests) (?:just )?crashed|session deleted because of page crash|Error: Message: tab crashed|Exception: Message: tab crashed'
        strength: decisive
      - 'Cypress failed to make a connection to |The browser never connected\. |Cypress verification timed out'
      - match: ': (?:Page|Target) crashed|chrome not reachable|disconnected: not connected to DevTools|Timed out receiving message from renderer|Disconnected.{0,40}because no message in \d+ ms|ha(?:ve|s) not captured in \d+ ms|Browsing context has been discarded'
        strength: symptom
    examples:
      match: ["unknown error: session deleted because of page crash"]
      noMatch: ["Crash reporting is disabled"]
  webdriver_element_error:
    description: A browser test could not find or use an element of the page.
    family: test
    rootCause: unknown
    strength: symptom
    advice: Look at the screenshot, and wait for the element if it only appears late.
    patterns:
      - 'no such element: Unable to locate element|stale element reference: |element click intercepted: |Message: element not interactable|Waiting for selector [`"].{1,200} failed|element \(".{1,200}"\) still not (?:displayed|existing|clickable) after'
    commands: ['\b(?:wdio|nightwatch|testcafe|protractor)\b']
    examples:
      match:
        ['NoSuchElementError: no such element: Unable to locate element: {"method":"css selector","selector":"#add"}']
      noMatch: ["Located element #add"]
  app_under_test_not_started:
    description: The server that the tests run against did not come up.
    family: test
    rootCause: code_change
    advice: Read the server's own output above; if it was only slow, wait longer for it.
    patterns:
      - 'Timed out waiting \d+ms from config\.webServer|Cypress failed to verify that your server is running|^Error: Timed out waiting for: (?:https?|tcp)'
      - match: 'Process from config\.webServer (?:was not able to start|exited early)|^Error: server closed unexpectedly'
        strength: symptom
        linesBefore: 10
    examples:
      match: ["Error: Timed out waiting 60000ms from config.webServer."]
      noMatch: ["[WebServer] Listening on port 3000"]
