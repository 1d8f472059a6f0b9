categories:
  vulnerable_dependency:
    description: A dependency has a known vulnerability.
    family: lint
    rootCause: dependency_upgrade
    advice: Upgrade the package named, or record why the advisory does not apply; the commit may be blameless.
    patterns:
      - match: '^Vulnerability #\d+: GO-\d+'
        quote: "^ {4}[A-Za-z]"
        title: "^ {4}[A-Za-z]"
      - match: "^Severity: (?:critical|high|moderate|low)$"
        with: ["^# npm audit report"]
        linesBefore: 1
        quote: '- https://\S+/advisories/'
      - "One or more dependencies were identified with vulnerabilities that have a CVSS|✗ (?:Critical|High|Medium|Low) severity vulnerability found in "
      - match: '^(?:CVE|GHSA|Advisory): \S'
        with: ["^Vulnerabilities found!"]
        linesBefore: 2
        quote: "^Title: "
        title: "^Title: "
      - match: '^[|│] *(?:\S+ +[|│] +){0,2}(?:CVE-\d{4}-\d+|GHSA-\w{4}-\w{4}-\w{4})'
        strength: symptom
      - match: '^\S+ +\S+ +(?:PYSEC-\d+-\d+|GHSA-\w{4}-\w{4}-\w{4}|CVE-\d{4}-\d+)\b'
        with: ['^Found [1-9]\d* known vulnerabilit']
      - match: "Dependency review detected (?:vulnerable|incompatible|denied)|has a known (?:critical|high|moderate|low) severity vulnerability"
        unless: "(?i)warning"
    # A plain `npm install` prints a count of vulnerabilities too, and goes on.
    summaries:
      - '^# npm audit report|^Found [1-9]\d* known vulnerabilit(?:y|ies)|^Vulnerabilities found!|^Your code is affected by [1-9]|^Found [1-9]\d* security vulnerability advisor(?:y|ies) affecting|Failed security audit due to |^Total \d+ packages? affected by [1-9]'
      - match: '^[1-9]\d* vulnerabilities found(?: - Packages audited|$)'
        followedBy: '^Severity: \d'
    commands:
      - '\b(?:npm|pnpm|yarn|composer|bundler?)[ -]audit\b|\b(?:pip-audit|govulncheck|osv-scanner|snyk|dependency-check)\b'
    examples:
      match:
        - |
          # npm audit report

          cart  <1.2.6
          Severity: critical
        - "Found 2 known vulnerabilities in 1 package"
      noMatch: ["3 high severity vulnerabilities", "No known vulnerabilities found"]
  vulnerable_image:
    description: The image or file system scan found known vulnerabilities.
    family: lint
    rootCause: dependency_upgrade
    advice: Rebuild on an updated base image, and upgrade the packages that list a fixed version.
    patterns:
      - match: '^Total: [1-9]\d* \((?:UNKNOWN|LOW|MEDIUM|HIGH|CRITICAL): \d'
        linesBefore: 2
        quote: '\b(?:CVE-\d{4}-\d+|GHSA-\w{4}-)'
      - match: "discovered vulnerabilities at or above the severity threshold"
        linesBefore: 12
    commands: ['\b(?:trivy|grype)\b']
    examples:
      match: ["Total: 3 (HIGH: 2, CRITICAL: 1)"]
      noMatch: ["Total: 0 (HIGH: 0, CRITICAL: 0)"]
  advisory_database_unavailable:
    description: The scanner could not download its vulnerability data.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry, and cache or mirror the scanner's database.
    patterns:
      - "failed to download (?:vulnerability|Java) DB|failed to load vulnerability db|Error updating the NVD Data|audit endpoint returned an error|ERR_PNPM_AUDIT_BAD_RESPONSE"
    examples:
      match:
        - "FATAL Fatal error init error: DB error: failed to download vulnerability DB: TOOMANYREQUESTS: retry-after: 1ms"
      noMatch: ["INFO [vulndb] Downloading vulnerability DB..."]
  secret_detected:
    description: A scanner found what looks like a secret in the repository.
    family: lint
    rootCause: static_analysis
    advice: Revoke the secret first, since it stays in the history; allow-list it only if it is not real.
    patterns:
      - 'Potential secrets about to be committed to git repo|\[ERROR\] Matched one or more prohibited patterns'
      # Only the count from Gitleaks, to keep its findings, which show the secret, out of the excerpt.
      - "leaks found: [1-9]"
    commands: ['\b(?:gitleaks|trufflehog|detect-secrets)\b']
    examples:
      match: ["10:00AM WRN leaks found: 1"]
      noMatch: ["10:00AM INF no leaks found"]
  insecure_code:
    description: A security scanner reported findings in the code.
    family: lint
    rootCause: static_analysis
    advice: Fix the finding, or suppress it on that line with a reason.
    patterns:
      # Bandit, gosec, Semgrep and Brakeman
      - '^>> Issue: \[B\d+:'
      - '^\[(?<file>\S+\.go):[\d-]+\] - G\d{3} '
      - match: '^\s+❯+❱ \S'
        linesBefore: 1
      - match: "^Confidence: (?:High|Medium|Weak)$"
        with: ["^Security Warnings: [1-9]"]
    summaries:
      - '^Security Warnings: [1-9]|Findings: \d+ \([1-9]\d* blocking\)|Has findings for blocking rules'
    commands: ['\b(?:bandit|gosec|semgrep|brakeman)\b']
    examples:
      match:
        - ">> Issue: [B602:subprocess_popen_with_shell_equals_true] subprocess call with shell=True identified, security issue."
      noMatch: ["Security Warnings: 0", " • Findings: 0 (0 blocking)"]
  site_scan_findings:
    description: A scanner found weaknesses in the running application.
    family: lint
    rootCause: static_analysis
    advice: Open the scan's report, and fix or accept each finding.
    patterns:
      # ZAP and Nuclei
      - '^FAIL-NEW: .* \[\d+\] x \d+'
      - '^(?:\[[\w:.-]+\] ){2}\[(?:medium|high|critical)\] '
      - match: '^WARN-NEW: .* \[\d+\] x \d+'
        strength: symptom
    commands: ['\b(?:zap-(?:baseline|full-scan|api-scan)|zap\.sh|nuclei|nikto|wapiti|dastardly)\b']
    examples:
      match: ["FAIL-NEW: Content Security Policy Header Not Set [10038] x 3"]
      noMatch: ["PASS: Cookie Without Secure Flag [10011]"]
  policy_violated:
    description: The infrastructure code breaks a security or compliance policy.
    family: lint
    rootCause: static_analysis
    advice: Change the resource named, or skip that check on it with a reason.
    patterns:
      # Checkov, tfsec, Trivy and Conftest
      - '^(?:AVD-)?[A-Z]{2,5}-?\d{3,4} \((?:CRITICAL|HIGH|MEDIUM|LOW)\): '
      - match: '^Check: CKV2?_\w+: '
        followedBy: '^\s+FAILED for resource: '
      - '^Results? #[\d-]+ (?:CRITICAL|HIGH|MEDIUM|LOW) |^Failures: [1-9]\d* \((?:UNKNOWN|LOW|MEDIUM|HIGH|CRITICAL): \d|^FAIL - (?<file>\S+) - \S+ - '
    commands: ['\b(?:checkov|tfsec|conftest|kics)\s']
    examples:
      match:
        - |
          Check: CKV_AWS_21: "Ensure all data stored in the S3 bucket have versioning enabled"
            FAILED for resource: aws_s3_bucket.assets
        - "Failures: 2 (HIGH: 1, CRITICAL: 1)"
      noMatch:
        - |
          Check: CKV_AWS_21: "Ensure all data stored in the S3 bucket have versioning enabled"
            PASSED for resource: aws_s3_bucket.assets
  license_not_allowed:
    description: A dependency's licence is not allowed, or a file lacks its licence notice.
    family: lint
    rootCause: static_analysis
    advice: Add the notice, or have the licence approved or the dependency replaced.
    patterns:
      - '^Dependencies that need approval:|Found license defined by the --failOn flag|which is not permitted by the --onlyAllow flag|not in allow-only licenses was found for package|fail-on license .{1,100} was found for package|not compliant with version [\d.]+ of the REUSE'
      - "Too many (?:files with unapproved license|unapproved licenses)|Some files do not have the expected license header|License violations were found|files don't have a valid license header"
    commands: ['\b(?:license[-_](?:finder|checker)|pip-licenses|go-licenses|reuse lint)\b']
    examples:
      match: ["Dependencies that need approval:"]
      noMatch: ["All dependencies are approved for use"]
  quality_gate_failed:
    description: The SonarQube quality gate failed.
    family: lint
    rootCause: static_analysis
    advice: Open the link in the log to see which condition failed.
    patterns:
      - "QUALITY GATE STATUS: FAILED"
    commands: ['\bsonar-scanner\b']
    examples:
      match: ["ERROR: QUALITY GATE STATUS: FAILED - View details on https://sonar.example.com/dashboard?id=app"]
      noMatch: ["INFO: QUALITY GATE STATUS: PASSED"]
  signature_not_verified:
    description: An image, package or commit has no signature that the job accepts.
    family: lint
    rootCause: unknown
    strength: symptom
    advice: Check that it was signed, and with the key or identity that the job verifies against.
    patterns:
      - '\bno (?:matching )?(?:signatures|attestations)(?: found|: |$)|none of the expected identities matched|gpg: (?:BAD signature|Can''t check signature)|invalid signature when validating|Source image rejected: '
    examples:
      match:
        - "Error: no signatures found"
      noMatch:
        - "Verification for example.com/cart:1 --"
