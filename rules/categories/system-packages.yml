categories:
  system_package_missing:
    description: The system's package manager cannot find or install a package.
    family: dependency
    rootCause: dependency_upgrade
    advice: Update the package index first, and check the package's name in this release of the image.
    patterns:
      - '^E: (?:Unable to locate package|Package ''\S+'' has no installation candidate|Version ''\S+'' for ''\S+'' was not found|Unable to correct problems|Unmet dependencies|Couldn''t find any package)|have unmet dependencies:'
      - '^ERROR: (?:unable to select packages|unsatisfiable constraints)|^Error: Unable to find a match|^error: target not found: |Error: No (?:available formula|formulae (?:or casks )?found)|nothing provides \S+ needed by'
      - match: '^E: Sub-process \S+ returned an error code|^dpkg: error processing '
        strength: symptom
      # Homebrew
      - match: '^Error: (?:\S+ \S+ is already installed|The `brew link` step did not complete|\S+ has been disabled because)'
        strength: symptom
      - '^(?:Error: )?No match for argument: |^No package \S+ available\.|^No provider of ''.*'' found|^\s*Problem(?: \d+)?: (?:package \S+ .*(?:requires|conflicts)|conflicting requests|cannot install both|problem with installed)|^\s*Unable to resolve argument|^Error: Unable to locate package|^Error: Package ''\S+'' has no installation|^error: failed to prepare transaction|^E: (?:Paket \S+ kann nicht gefunden|Impossible de trouver le paquet|No se ha podido localizar el paquete|无法定位软件包|Невозможно найти пакет)|The package was not found with the source\(s\) listed|^No package found matching input criteria|conflicts with file from package |\(no such package\):'
      - ': no bottle available!|^Error: Cask ''\S+'' is unavailable'
      - "^error: No package matches '"
    commands: ['\b(?:apt(?:-get)?|yum|dnf|brew|choco|zypper) .*\binstall\b|\bapk add\b']
    summaries:
      - "^Failed to resolve the transaction:|^Transaction failed: |^(?:Error: )?Transaction (?:test|check) error|^Error: Unsatisfied dependencies"
    examples:
      match:
        - "E: Unable to locate package libcart-dev"
        - |-
          Failed to resolve the transaction:
          No match for argument: cart-devel
      noMatch: ["Setting up libcart-dev (1.0-1) ..."]
  package_mirror_unavailable:
    description: A mirror of the system's packages did not deliver.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry; if it persists, refresh the package index in the same step or use another mirror.
    patterns:
      - '^E: Failed to fetch |^Error: Failed to download metadata for repo|Cannot find a valid baseurl for repo|^ERROR: .*(?:temporary error \(try again later\)|network error \(check Internet)'
      - match: "^W: Failed to fetch "
        with: ['^E: (?:Unable to locate package|Package \S+ has no installation candidate)']
        strength: decisive
      - match: '^WARNING: .*(?:temporary error \(try again later\)|network error \(check Internet)'
        with: ["^ERROR: (?:unable to select packages|unsatisfiable constraints)"]
        strength: decisive
      - match: "^W: Failed to fetch |Hash Sum mismatch"
        strength: generic
      - match: '^(?:>>> )?(?:Librepo error: |Failed to download (?:metadata|packages|files))|Cannot download \S+: All mirrors were tried|^error: failed retrieving file |^Error: Failed to fetch |^Download \(curl\) error for'
        unless: '\b40[134]\b|mirrorlist\.centos'
        strength: symptom
    summaries:
      - "^E: (?:Unable to fetch some archives|Some index files failed to download)"
    examples:
      match:
        - "E: Failed to fetch http://mirror.example.com/pool/c/cart.deb  Connection failed"
        - |
          WARNING: Ignoring https://mirror.example.com/main: temporary error (try again later)
          ERROR: unable to select packages:
      noMatch: ["Fetched 12 MB in 2s (6 MB/s)"]
  package_repository_invalid:
    description: A package repository is gone, or its signature cannot be verified.
    family: dependency
    rootCause: external_dependency_unavailable
    advice: Renew the repository's key, or move off a release that has reached its end of life.
    patterns:
      - '^E: (?:The repository ''.*'' (?:is not signed|is no longer signed|(?:does not have|no longer has) a Release file)|Release file for \S+ is (?:expired|not valid yet)|There were unauthenticated packages|Repository ''.*'' changed its)|GPG check FAILED'
      - match: '\bNO_PUBKEY [0-9A-F]+|\bEXPKEYSIG |gpg: (?:keyserver receive failed|no valid OpenPGP data found)'
        strength: symptom
      - match: 'No URLs in mirrorlist|Signature verification failed|OpenPGP check for package|signature from ".*" is (?:unknown trust|marginal trust|invalid)|UNTRUSTED signature|Public key for \S+ is not installed|^E: (?:Malformed (?:entry|line)|Type ''.*'' is not known|Conflicting values set)|Unknown repo: |No matching repositories for'
        strength: symptom
    examples:
      match: ["E: The repository 'http://mirror.example.com/os old Release' does not have a Release file."]
      noMatch: ["Hit:1 http://mirror.example.com/os stable InRelease"]
  package_manager_locked:
    description: Another process holds the package manager's lock.
    family: runner
    rootCause: infrastructure
    transient: true
    advice: Retry, and keep automatic updates off on the runner.
    patterns:
      - "^E: Could not get lock |Timeout waiting to lock .* It is currently in use by another"
    examples:
      match: ["E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 41"]
      noMatch: ["Reading package lists..."]
  package_index_corrupt:
    description: The package index arrived damaged, which usually means that the host's disk is full.
    family: dependency
    rootCause: infrastructure
    transient: true
    advice: Retry on another runner, and check the free space of this one's Docker storage.
    patterns:
      - match: 'At least one invalid signature was encountered|Splitting up \S+ into data and signature failed|Clearsigned file isn''t valid'
        with: ["^E: (?:The repository|Some index files|GPG error)"]
        strength: decisive
    examples:
      match:
        - |
          W: GPG error: http://mirror.example.com/os: At least one invalid signature was encountered.
          E: The repository 'http://mirror.example.com/os stable InRelease' is not signed.
      noMatch: ['gpgv: Good signature from "Archive Signing Key"']
  package_build_dependency_missing:
    description: An RPM or Debian package's build dependencies cannot be installed.
    family: dependency
    rootCause: dependency_upgrade
    advice: Check the names in `BuildRequires` or `Build-Depends` against the target release.
    patterns:
      - "No matching package to install: |^error: Failed build dependencies:|Unmet build dependencies: "
    examples:
      match: ["dpkg-checkbuilddeps: error: Unmet build dependencies: libcart-dev"]
      noMatch: ["Installing build dependencies"]
  package_build_failed:
    description: An RPM or Debian package could not be put together.
    family: build
    rootCause: code_change
    advice: Compare the package's file list with what the build installs; for a failed stage, read the output above.
    patterns:
      - 'Installed \(but unpackaged\) file\(s\) found|^\s*(?:error: )?(?:File|Directory) not found: /\S*BUILDROOT|^dh_(?:install|missing): (?:error: )?missing files'
    summaries:
      - match: "^error: Bad exit status from |^dpkg-buildpackage: error: |^==> ERROR: A failure occurred in "
        strength: wrapper
    commands: ['\b(?:rpmbuild|dpkg-buildpackage|debuild|makepkg)\b']
    examples:
      match: ["error: Installed (but unpackaged) file(s) found:"]
      noMatch: ["Checking for unpackaged file(s): /usr/lib/rpm/check-files"]
