# What a job's log says that it ran on. The last passing log is compared with the first failing one.
#
# A pattern is matched against a whole line, without its indentation, colours and timestamp. Its groups are:
#   name, version  an input. `name` may come from the pattern's key `name`, or from `after`, which matches the line before.
#   group          the folders of a Maven group, which go before the name.
#   neededBy       the package that asked for `name`.
#   removed        in place of `version`: one that the job uninstalled.
#   own            a package that the job built. Unless it was fetched too, it is the repository's own, and no input.
# With `each`, the group `list` holds words, and `each` is matched against every one.
sources:
  image:
    kind: image
    patterns:
      # The registry's digest, which is the same on every architecture. A local image has only an id.
      - 'Using docker image \S+ for (?!\S*gitlab-runner-helper)(?<name>\S+) with digest \S*@(?<version>sha256:[0-9a-f]+)(?: ?\.\.\.)?'
      - 'Using docker image (?<version>sha256:[0-9a-f]+) for (?!\S*gitlab-runner-helper)(?<name>\S+)(?: \.\.\.)?'
      - 'Using (?:Docker|Kubernetes) executor with image (?<name>[^\s@]+)(?::(?<version>\w[\w.-]*))(?: \.\.\.)?'
      - '#\d+ \[[^\]]+\] FROM (?<name>[^\s@]+)@(?<version>sha256:[0-9a-f]+)'
  service:
    kind: service
    patterns:
      - 'Starting service (?<name>[^\s@]+):(?<version>\w(?:[\w.-]*\w)?) ?\.\.\.'
  runner:
    kind: runner
    patterns:
      - { name: gitlab-runner, line: 'Running with gitlab-runner (?<version>\d\S*)(?: \(\w+\))?' }
      - {
          name: runner,
          after: "Running with gitlab-runner .*",
          line: 'on (?<version>\S.{0,99}?) [\w-]+(?:, system ID: \S+)?',
        }
  tool:
    kind: tool
    patterns:
      - { after: '\$ (?<name>[\w.-]+) (?:--version|-v|-V|version)', line: 'v?(?<version>\d+\.\d+[\w.+-]*)' }
      - { name: python, line: '(?:platform \w+ -- |Using C?)?Python (?<version>\d+\.\d+\.\w+)(?:,.*| interpreter .*)?' }
      - { name: node, line: '(?:Node\.js|Now using node) v(?<version>\d+\.\d+\.\d+)(?: \(.*)?' }
      - { name: java, line: '(?:(?:openjdk|java) version "|Java version: )(?<version>\d[\w.+-]*)[",].*' }
      - { name: go, line: 'go version go(?<version>\d[\w.]*) .*' }
      - { name: maven, line: 'Apache Maven (?<version>\d[\w.-]*)(?: .*)?' }
      - { name: gradle, line: '(?:Welcome to )?Gradle (?<version>\d[\w.-]*)!?' }
      - { name: yarn, line: 'yarn (?:install|add|run) v(?<version>\d[\w.-]*)' }
      - { name: pnpm, line: 'Done in \S+ using pnpm v(?<version>\d[\w.-]*)' }
      - '(?<name>ruby|rustc|cargo|uv|pip|PHP|deno) (?<version>\d+\.\d+[\w.-]*)(?: \(.*| from .*)?'
      - '(?<name>git|cmake|Docker|Bundler|Composer|Poetry|clang) \(?version (?<version>\d+\.\d+[\w.-]*)(?:[ ,)].*)?'
      - '(?<name>Terraform|OpenTofu) v(?<version>\d+\.\d+[\w.-]*)'
      - '(?<name>gcc|g\+\+) \([^)]*\) (?<version>\d+\.\d+[\d.]*)(?: .*)?'
  python:
    kind: package
    lockfiles: [poetry.lock, uv.lock, Pipfile.lock, pdm.lock, requirements.txt]
    patterns:
      # pip
      - { line: "Successfully installed (?<list>.+)", each: '(?<name>[\w.-]+)-(?<version>\d[\w.!+]*)' }
      - '(?:Downloading|Using cached) (?:\S*/)?(?<name>[\w.]+)-(?<version>\d[\w.!+]*)-[\w.-]+\.whl(?:\.metadata)? \(.*'
      - '(?:Downloading|Using cached) (?:\S*/)?(?<name>[\w.-]+)-(?<version>\d[\w.!+]*)\.tar\.gz \(.*'
      - 'Requirement already satisfied: (?<name>[\w.-]+)(?:[^\w.\s-]\S*)? in \S+(?: \(from (?:(?<neededBy>\w[\w.-]*)(?![\w.]|-\w))?.*\))? \((?<version>\d[\w.!+]*)\)'
      - 'Collecting (?<name>[\w.-]+)(?:[^\w.\s-]\S*)?(?: \(from (?:(?<neededBy>\w(?:[\w.]|-\w)*)(?![\w.]|-\w))?.*\))?'
      - 'Processing (?:\S*/)?(?<name>[\w.]+)-\d[\w.!+-]*\.whl \(from (?<neededBy>\w(?:[\w.]|-\w)*)(?![\w.]|-\w).*\)'
      - 'Successfully uninstalled (?<name>[\w.-]+)-(?<removed>\d[\w.!+]*)'
      - 'Created wheel for (?<own>[\w.-]+): .*'
      - 'Processing (?:\S*/)?dist/(?<own>[\w.]+)-\d\S*'
      # uv, and `pip freeze`. One from a folder ends in `(from file:…)`.
      - '(?:\+ )?(?<name>[\w.-]+)==(?<version>\d[\w.!+]*)'
      - '- (?<name>[\w.-]+)==(?<removed>\d[\w.!+]*)'
      # Poetry
      - '[-•] (?:Installing|Updating|Downgrading) (?<name>[\w.-]+) \((?:\S+ -> )?(?<version>\d[\w.!+]*)\)(?:: .*)?'
    importedAs:
      attrs: [attr]
      beautifulsoup4: [bs4]
      djangorestframework: [rest_framework]
      grpcio: [grpc]
      mysqlclient: [MySQLdb]
      opencv-python: [cv2]
      opencv-python-headless: [cv2]
      pillow: [PIL]
      protobuf: [google.protobuf]
      pycryptodome: [Crypto]
      pymongo: [bson]
      pymupdf: [fitz]
      scikit-image: [skimage]
      scikit-learn: [sklearn]
      setuptools: [pkg_resources, distutils]
  npm:
    kind: package
    lockfiles: [package-lock.json, npm-shrinkwrap.json, yarn.lock, pnpm-lock.yaml, bun.lock, bun.lockb]
    patterns:
      # By default npm only counts packages. It names them in `npm ls`, as Yarn 1 does in `add` and `list`.
      - '[│| ]*(?:[├└]─[─┬]?|[+`]--) (?<name>(?:@[\w.-]+/)?[\w.-]+)@(?<version>\d[\w.+-]*)(?: deduped| overridden)?'
      - 'npm http (?:fetch GET 200|cache) \S*?/(?<name>(?:@[\w.-]+/)?[\w.-]+)/-/[\w.-]+?-(?<version>\d+\.\d+\.\d+[\w.+-]*)\.tgz .*'
      - 'npm (?:warn|WARN) deprecated (?<name>(?:@[\w.-]+/)?[\w.-]+)@(?<version>\d[\w.+-]*): .*'
      # pnpm, Bun, and npm with `--long` or before version 7.
      - '(?:\+|add) (?<name>(?:@[\w.-]+/)?[\w.-]+)[ @](?<version>\d+\.\d+\.\d+[\w.+-]*)(?: \(.*\)| deprecated)*'
      # Yarn 2 and later.
      - {
          line: '➤ YN00(?:85: │ \+|13: │|07: │) (?<list>.+)',
          each: '(?<name>(?:@[\w.-]+/)?[\w.-]+)@npm:(?<version>\d[\w.+-]*),?',
        }
  ruby:
    kind: package
    lockfiles: [Gemfile.lock, gems.locked]
    patterns:
      - '(?:Installing|Using|Fetching) (?<name>[\w.-]+) (?<version>\d+\.\w[\w.]*)(?: \((?:was [\w.]+|[\w-]+)\))*(?: with native extensions)?'
    importedAs:
      actionpack: [ActionController, ActionDispatch]
      concurrent-ruby: [Concurrent]
      railties: [Rails]
  cargo:
    kind: package
    lockfiles: [Cargo.lock]
    patterns:
      # The workspace's own crates end in their folder.
      - '(?:Downloaded|Compiling|Checking|Adding) (?<name>[\w-]+) v(?<version>\d[\w.+-]*)(?: \((?:registry|available|latest).*\))*'
      - '(?:Updating|Downgrading) (?<name>[\w-]+) v\S+ -> v(?<version>\d[\w.+-]*)(?: \(.*\))?'
  go:
    kind: package
    lockfiles: [go.mod, go.sum]
    patterns:
      - 'go: (?:downloading|added) (?<name>\S+/\S+) (?<version>v\d\S*)'
      - 'go: (?:upgraded|downgraded) (?<name>\S+/\S+) \S+ => (?<version>v\d\S*)'
  maven:
    kind: package
    lockfiles: [gradle.lockfile]
    patterns:
      # Maven, and Gradle with `--info`. Where the repository's path ends is told by its usual last folders.
      - 'Download(?:ed|ing)?(?: from [\w.-]+)?:? \w+://[^/\s]+/(?:\S*/(?:maven2?|m2|repository/[^/\s]+|artifactory/[^/\s]+)/|(?:maven2?|m2|repository/[^/\s]+|artifactory/[^/\s]+)/)?(?<group>\S+)/(?<name>[\w.-]+)/(?<version>\d[\w.-]*)/[\w.-]+\.jar(?: .*)?'
      # `gradle dependencies`, and `mvn dependency:tree`.
      - '[| ]*[+\\]--- (?<name>[\w.-]+:[\w.-]+)(?::|(?::[^>]+)? -> )(?<version>\d[\w.-]*\w)(?: \([*c]\))?'
      - '[| ]*[+\\]- (?<name>[\w.-]+:[\w.-]+):jar:(?:[\w-]+:)?(?<version>\d[\w.-]*):\w+(?: .*)?'
    importedAs:
      com.google.code.gson:gson: [com.google.gson]
      com.google.guava:guava: [com.google.common]
      commons-codec:commons-codec: [org.apache.commons.codec]
      commons-io:commons-io: [org.apache.commons.io]
  system:
    kind: package
    patterns:
      # apt
      - 'Setting up (?<name>[a-z\d][\w.+-]*)(?::\w+)? \((?<version>\d[^\s)]*)\) \.\.\.'
      - '(?<name>[a-z\d][\w.+-]*) is already the newest version \((?<version>\d[^\s)]*)\)\.'
      # apk
      - '\( *\d+/\d+\) (?:Installing|Upgrading|Downgrading) (?<name>[\w.+-]+) \((?:\S+ -> )?(?<version>\d[^\s)]*)\)'
