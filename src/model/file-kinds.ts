import picomatch from 'picomatch';

/** File names, or paths where they hold a `/`. The first kind that matches wins, and the rest is `source`. */
const KINDS = {
  ci: `*gitlab-ci.{yml,yaml} .gitlab/ci/** .gitlab-ci/** .ci/** ci/**`,
  toolchain: `.tool-versions .nvmrc .{ruby,python,node,java,go,swift,terraform}-version rust-toolchain rust-toolchain.toml
    .sdkmanrc mise.toml .mise.toml global.json gradle-wrapper.properties maven-wrapper.properties .bazelversion
    Dockerfile Dockerfile.* *.Dockerfile Containerfile docker-compose*.{yml,yaml} flake.nix shell.nix`,
  lockfile: `*.lock *.lockb *.lockfile *-lock.{json,yaml} *.lock.{json,hcl} npm-shrinkwrap.json go.sum *.resolved`,
  manifest: `package.json pnpm-workspace.yaml bower.json deno.json Gemfile *.gemfile *.gemspec requirements*.{txt,in}
    *-requirements.txt requirements/*.{txt,in} constraints*.txt pyproject.toml Pipfile setup.{py,cfg} environment.{yml,yaml}
    go.mod Gopkg.toml glide.yaml Cargo.toml pom.xml {build,settings}.gradle {build,settings}.gradle.kts gradle.properties
    libs.versions.toml *.sbt project.clj deps.edn composer.json mix.exs rebar.config Podfile *.podspec Cartfile Package.swift
    *.{csproj,fsproj,cabal,opam,rockspec} Directory.Packages.props packages.config stack.yaml cabal.project pubspec.yaml
    cpanfile DESCRIPTION Project.toml conanfile.* vcpkg.json`,
  docs: `*.{md,markdown,mdx,rst,adoc,asciidoc,rdoc,pod,Rd,1,png,jpg,jpeg,gif,svg,ico,pdf} doc/** docs/** man/** .github/**
    {README,CHANGELOG,CHANGES,HISTORY,NEWS,LICENSE,LICENCE,COPYING,AUTHORS,CONTRIBUTORS,NOTICE,MANUAL,CODEOWNERS}{,.txt}
    .gitignore .gitattributes .mailmap`,
  test: `**/{test,tests,spec,specs,__tests__,testdata,e2e}/** **/*Tests/** test[_-]* *[_.-]{test,tests,spec,unittest,cy}.*
    *{Test,Tests,Spec,IT,SUITE}.* *.{t,feature,snap}`,
};
export type FileKind = keyof typeof KINDS | 'source';

function anyOf(globs: string[]): RegExp {
  return new RegExp(globs.map((glob) => picomatch.makeRe(glob, { dot: true }).source).join('|') || '(?!)');
}

const MATCHERS = Object.entries(KINDS).map(([kind, list]) => {
  const globs = list.split(/\s+/);
  return {
    kind: kind as FileKind,
    name: anyOf(globs.filter((glob) => !glob.includes('/'))),
    path: anyOf(globs.filter((glob) => glob.includes('/'))),
  };
});

/** A page or an image there is what a test reads. */
const TEST_DATA = /(?:^|\/)(?:tests?|testdata|_*fixtures_*|_*snapshots_*)\//;

/** At the root, in a folder for docs, or with a name in capitals such as README. */
const FOR_READERS = /^[^/]+$|(?:^|\/)(?:docs?|documentation|man|\.git(?:hub|lab))\/|\/[A-Z_-]+(?:\.\w+)?$/;

/** A page or an image among the code, such as a mail's template, which the program may load. */
export function mayBeAsset(path: string): boolean {
  return kindOf(path, '') === 'docs' && !FOR_READERS.test(path);
}

export function kindOf(path: string, ciConfigPath: string): FileKind {
  if (path === ciConfigPath) return 'ci';
  const name = path.slice(path.lastIndexOf('/') + 1);
  const kind = MATCHERS.find((each) => each.name.test(name) || each.path.test(path))?.kind ?? 'source';
  return kind === 'docs' && TEST_DATA.test(path) && !name.startsWith('README') ? 'test' : kind;
}
