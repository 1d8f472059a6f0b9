tools:
  apt-get: { from: Debian, version: apt-get --version }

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
