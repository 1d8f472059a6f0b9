tools:
  apt-get: { from: Debian, version: apt-get --version }
  dnf: { from: Debian, version: dnf --version }
  rpmbuild: { from: Debian rpm, version: rpmbuild --version }

projects:
  mirror:
    setup: |
      rm -rf /etc/apt/sources.list.d/* /etc/apt/apt.conf.d/* /var/lib/apt/lists/*
      echo 'deb [trusted=yes] http://packages.example.com/ ./' >/etc/apt/sources.list
      printf 'Package: acme-cli\nVersion: 1.0\nArchitecture: all\nFilename: acme-cli.deb\nSize: 900\nSHA256: %064d\n' 0 >/srv/www/Packages

recipes:
  apt-unknown-package:
    batch: 2
    tool: apt-get
    project: mirror
    stub: {}
    run:
      - apt-get update
      - apt-get install -y libacme-dev
    family: dependency
    line: "Unable to locate"

  apt-mirror-503:
    batch: 2
    tool: apt-get
    project: mirror
    stub: { deb$: 503 }
    run: apt-get update -qq && apt-get install -y acme-cli
    family: network
    transient: true
    line: "E: Failed to fetch"

  apt-unsigned-repository:
    batch: 4
    tool: apt-get
    project: mirror
    stub: {}
    setup: sed -i 's/\[trusted=yes\] //' /etc/apt/sources.list
    run: apt-get update
    family: dependency
    line: "^E: The repository"

  dnf-metadata-503:
    batch: 4
    tool: dnf
    stub: { .: 503 }
    run: dnf -y --nogpgcheck --setopt=baseos.skip_if_unavailable=0 --releasever 9 --repofrompath baseos,http://packages.example.com/9/baseos install make
    family: network
    transient: true
    line: ["^Error: Failed to download", "Status code: 503"]

  apt-not-root:
    batch: 5
    tool: apt-get
    project: mirror
    user: nobody
    run: apt-get install -y acme-cli
    family: config
    line: ["Could not open lock", "are you root"]

  apt-lock-held:
    batch: 6
    tool: apt-get
    project: mirror
    setup: |
      /usr/bin/python3 -c 'import fcntl, time; lock = open("/var/lib/dpkg/lock-frontend", "w"); fcntl.lockf(lock, fcntl.LOCK_EX); time.sleep(60)' &
      sleep 1
    run: apt-get install -y acme-cli
    family: runner
    transient: true
    line: "Could not get lock"

  rpmbuild-file-missing:
    batch: 7
    tool: rpmbuild
    files:
      app.spec: |
        Name: app
        Version: 1.4.0
        Release: 1
        Summary: App
        License: MIT
        %description
        App
        %install
        mkdir -p %{buildroot}/usr/bin
        %files
        /usr/bin/app
    run: rpmbuild -bb app.spec
    family: build
    line: "error: File not found"
