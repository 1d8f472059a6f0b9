#!/bin/bash
# Records what real package managers print, before and after the library `shapes` 2.0.0 drops its function `area`.
# Usage: record.sh pip uv …   The tools must be on PATH. Every index is made here, and served on loopback.
set -u
OUT=$(cd "$(dirname "$0")" && pwd)
WORK=$(mktemp -d)
PORT=${PORT:-18473}
URL=http://127.0.0.1:$PORT
INDEX=$WORK/index
mkdir -p "$INDEX"
python3 -m http.server "$PORT" --bind 127.0.0.1 --directory "$INDEX" >/dev/null 2>&1 &
trap 'kill $!; chmod -R u+w "$WORK"; rm -rf "$WORK"' EXIT
until (echo >/dev/tcp/127.0.0.1/"$PORT") 2>/dev/null; do sleep 0.1; done

put() { mkdir -p "$(dirname "$1")" && printf '%b\n' "$2" >"$1"; }
run() { echo "\$ $1"; bash -c "$1" 2>&1; }
# The name of the library's one function in this version.
api() { [ "$1" = 1.0.0 ] && echo area || echo surface; }

wheel() { # name, version, module, code, requirement
  local info=$1-$2.dist-info
  put "w/$3/__init__.py" "$4"
  put "w/$info/METADATA" "Metadata-Version: 2.1\nName: $1\nVersion: $2${5:+\nRequires-Dist: $5}"
  put "w/$info/WHEEL" "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any"
  put "w/$info/RECORD" "$3/__init__.py,,\n$info/METADATA,,\n$info/WHEEL,,\n$info/RECORD,,"
  mkdir -p "$INDEX/simple/${1,,}"
  (cd w && python3 -m zipfile -c "$INDEX/simple/${1,,}/$1-$2-py3-none-any.whl" ./*) && rm -r w
}
python_project() {
  wheel Shapes "$1" shapes "def $(api "$1")(): return 1"
  wheel plotter 3.1.0 plotter 'from shapes import area' 'Shapes>=1.0'
  put requirements.txt plotter
  put check.py 'import plotter'
}
record_pip() {
  python_project "$1"
  python3 -m venv --without-pip .venv
  run 'python3 --version'
  run "pip --python .venv/bin/python install --disable-pip-version-check -i $URL/simple -r requirements.txt"
  run '.venv/bin/python check.py'
}
record_uv() {
  python_project "$1"
  run 'uv venv --no-python-downloads'
  run "uv pip install -i $URL/simple -r requirements.txt"
  run '.venv/bin/python check.py'
}
record_poetry() {
  python_project "$1"
  put pyproject.toml "[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = '^3.9'\nplotter = '*'
[[tool.poetry.source]]\nname = 'ci'\nurl = '$URL/simple'"
  export POETRY_VIRTUALENVS_IN_PROJECT=true POETRY_KEYRING_ENABLED=false
  run 'poetry install'
  run '.venv/bin/python check.py'
}

node_project() {
  put package/package.json "{\"name\":\"shapes\",\"version\":\"$1\"}"
  put package/index.js "exports.$(api "$1") = () => 1;"
  mkdir -p "$INDEX/files/shapes/-" && tar czf "$INDEX/files/shapes/-/shapes-$1.tgz" package && rm -r package
  put "$INDEX/shapes" "{\"name\":\"shapes\",\"dist-tags\":{\"latest\":\"$1\"},\"versions\":{\"$1\":{\"name\":\"shapes\",
\"version\":\"$1\",\"dist\":{\"tarball\":\"$URL/files/shapes/-/shapes-$1.tgz\",\"shasum\":\"$(sha1sum <"$INDEX/files/shapes/-/shapes-$1.tgz" | cut -c-40)\"}}}}"
  put package.json '{"name":"app","version":"0.1.0","license":"MIT","dependencies":{"shapes":"*"}}'
  put .npmrc "registry=$URL\naudit=false\nfund=false\nupdate-notifier=false"
  put .yarnrc "registry \"$URL\"\ndisable-self-update-check true"
  put check.js "const shapes = require('shapes');\nshapes.area();"
}
record_npm() { node_project "$1"; run 'node --version'; run 'npm install'; run 'npm ls'; run 'node check.js'; }
record_npm_http() { node_project "$1"; run 'npm install --loglevel http'; run 'node check.js'; }
record_npm_silent() { node_project "$1"; run 'npm install'; run 'node check.js'; }
record_yarn() { node_project "$1"; run 'yarn add shapes'; run 'node check.js'; }
record_pnpm() { node_project "$1"; run 'pnpm install'; run 'node check.js'; }

record_bundler() {
  put lib/shapes.rb "module Shapes\n  def self.$(api "$1") = 1\nend"
  put shapes.gemspec "Gem::Specification.new('shapes', '$1') { |s| s.summary = 'x'; s.authors = ['x']; s.files = ['lib/shapes.rb'] }"
  mkdir -p "$INDEX/gems" && gem build -q shapes.gemspec -o "$INDEX/gems/shapes-$1.gem" >/dev/null 2>&1 && rm -r lib shapes.gemspec
  put "$INDEX/info/shapes" "---\n$1 |checksum:$(sha256sum <"$INDEX/gems/shapes-$1.gem" | cut -c-64)"
  put "$INDEX/versions" "---\nshapes $1 $(md5sum <"$INDEX/info/shapes" | cut -c-32)"
  put Gemfile "source '$URL'\ngem 'shapes'"
  put check.rb "require 'shapes'\nShapes.area"
  export BUNDLE_PATH=vendor BUNDLE_SILENCE_ROOT_WARNING=1
  run 'ruby -v'; run 'bundle install'; run 'bundle exec ruby check.rb'
}

record_cargo() {
  put "shapes-$1/Cargo.toml" "[package]\nname = 'shapes'\nversion = '$1'\nedition = '2021'"
  put "shapes-$1/src/lib.rs" "pub fn $(api "$1")() {}"
  mkdir -p "$INDEX/crates/shapes/$1" && tar czf "$INDEX/crates/shapes/$1/download" "shapes-$1" && rm -r "shapes-$1"
  put "$INDEX/config.json" "{\"dl\":\"$URL/crates\"}"
  put "$INDEX/sh/ap/shapes" "{\"name\":\"shapes\",\"vers\":\"$1\",\"deps\":[],\"features\":{},\"cksum\":\"$(sha256sum <"$INDEX/crates/shapes/$1/download" | cut -c-64)\"}"
  put .cargo/config.toml "[registries.ci]\nindex = 'sparse+$URL/'"
  put Cargo.toml "[package]\nname = 'app'\nversion = '0.1.0'\nedition = '2021'\n[dependencies]\nshapes = { version = '*', registry = 'ci' }"
  put src/main.rs 'fn main() { shapes::area(); }'
  run 'rustc --version'; run 'cargo check'
}

record_go() {
  local version=v1.${1%%.*}.0 module=example.com/shapes name
  name=$(api "$1")
  put "$module@$version/go.mod" "module $module"
  put "$module@$version/shapes.go" "package shapes\nfunc ${name^}() {}"
  put "$INDEX/$module/@v/list" "$version"
  put "$INDEX/$module/@v/$version.info" "{\"Version\":\"$version\"}"
  put "$INDEX/$module/@v/$version.mod" "module $module"
  python3 -c 'import sys, zipfile; z = zipfile.ZipFile(sys.argv[1], "w"); [z.write(f) for f in sys.argv[2:]]' \
    "$INDEX/$module/@v/$version.zip" "$module@$version"/* && rm -r example.com
  put go.mod 'module example.com/app\ngo 1.21'
  put app.go "package app\nimport \"$module\"\nfunc Run() { shapes.Area() }"
  export GOPROXY=$URL GONOSUMDB='*' GOSUMDB=off GOTOOLCHAIN=local CGO_ENABLED=0
  run 'go version'; run "go get $module"; run 'go build ./...'
}

artifact() { # group, name, version
  local base=$INDEX/maven/${1//.//}/$2
  put "$base/$3/$2-$3.pom" "<project><modelVersion>4.0.0</modelVersion><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></project>"
  put "$base/maven-metadata.xml" "<metadata><versioning><versions><version>$3</version></versions></versioning></metadata>"
  put empty '' && python3 -m zipfile -c "$base/$3/$2-$3.jar" empty
  for file in "$base/maven-metadata.xml" "$base/$3/$2-$3".{pom,jar}; do sha1sum <"$file" | cut -c-40 >"$file.sha1"; done
}
# As a build extension, since resolving a dependency would take Maven's own plugins.
record_maven() {
  artifact com.example shapes "$1"
  artifact org.codehaus.plexus plexus-utils 1.1
  put settings.xml "<settings><localRepository>$HOME/.m2</localRepository><mirrors><mirror><id>ci</id><mirrorOf>*</mirrorOf><url>$URL/maven</url></mirror></mirrors></settings>"
  put pom.xml "<project><modelVersion>4.0.0</modelVersion><groupId>com.example</groupId><artifactId>app</artifactId><version>0.1.0</version>
<build><extensions><extension><groupId>com.example</groupId><artifactId>shapes</artifactId><version>$1</version></extension></extensions></build></project>"
  run 'mvn -B -V -s settings.xml validate'
}
record_gradle() {
  artifact com.example shapes "$1"
  put settings.gradle "rootProject.name = 'app'"
  put build.gradle "repositories { maven { url = '$URL/maven'; allowInsecureProtocol = true } }
configurations { libs }\ndependencies { libs 'com.example:shapes:+' }"
  export GRADLE_USER_HOME=$WORK/gradle
  run 'gradle --no-daemon --refresh-dependencies dependencies'
}

record_apt() {
  put deb/DEBIAN/control "Package: libshapes1\nVersion: 1:$1-1\nArchitecture: all\nMaintainer: CI <ci@example.com>\nDescription: shapes"
  mkdir -p "$INDEX/debian" root/var/{lib/{dpkg,apt/lists},cache/apt/archives,log/apt} root/etc/apt/{apt.conf.d,preferences.d}
  dpkg-deb -b deb "$INDEX/debian/libshapes1_$1.deb" >/dev/null
  (cd "$INDEX/debian" && dpkg-scanpackages . >Packages 2>/dev/null)
  touch root/var/lib/dpkg/status
  put root/etc/apt/sources.list "deb [trusted=yes] $URL/debian ./"
  put apt.conf "Dir \"$PWD/root\";\nAPT::Sandbox::User root;\nDPkg::Options { \"--root=$PWD/root\"; \"--log=/dev/null\"; };"
  export APT_CONFIG=$PWD/apt.conf
  apt-get update >/dev/null 2>&1
  run 'apt-get install -y libshapes1'
}

for tool in "$@"; do
  for version in 1.0.0 2.0.0; do
    job=$WORK/$tool-$version
    mkdir -p "$job/app" "$job/home" && find "$INDEX" -mindepth 1 -delete
    [ "$version" = 1.0.0 ] && when=before || when=after
    env -i PATH="$PATH" HOME="$job/home" LANG=C.UTF-8 CI=true URL="$URL" INDEX="$INDEX" WORK="$WORK" \
      bash -c "$(declare -f); cd '$job/app'; record_$tool $version" |
      sed -E "s#$job/app#/builds/acme/app#g; s#$job/home#/home/ci#g; s#127\.0\.0\.1:$PORT#packages.example.com#g; s#${TOOLS:-^\$^}#/usr/local#g" \
        >"$OUT/$tool.$when.log"
  done
done
