import type { Family } from '../../model/verdict.js';
import type { Tie } from '../suspects.js';

const WEIGHTS = { named: 10, dependencies: 8, ci: 8, namedByBasename: 6, kindred: 5, alone: 0 };

const DEPENDENCY_FILE =
  /(?:^|\/)(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|[\w.-]+\.lock|pnpm-(?:lock|workspace)\.yaml|bun\.lockb|Gemfile|[\w-]+\.gemspec|requirements[\w.-]*\.(?:txt|in)|pyproject\.toml|Pipfile|setup\.(?:py|cfg)|environment\.ya?ml|go\.(?:mod|sum)|Cargo\.toml|pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|gradle\.lockfile|libs\.versions\.toml|build\.sbt|composer\.json|mix\.exs|Podfile|Package\.(?:swift|resolved)|[\w.-]+\.(?:csproj|cabal)|packages\.lock\.json|Directory\.Packages\.props|pubspec\.yaml|cpanfile|conanfile\.\w+|vcpkg\.json|Dockerfile[\w.-]*|\.tool-versions|\.nvmrc|\.(?:ruby|python|node)-version)$/;
const CI_FILE = /(?:^|\/)[\w.-]*\.?gitlab-ci\.ya?ml$|^(?:\.gitlab\/ci|\.gitlab-ci|\.ci|ci)\//;
const THIRD_PARTY = /(?:^|\/)(?:node_modules|site-packages|gems|vendor|\.cargo|pkg\/mod)\/|^\/(?:usr|opt)\//;
const TEST_AFFIX = /^test[_-]|[_.-](?:spec|tests?|unittest|cy)$|(?<=[a-z\d])(?:Tests?|Spec|IT)$/;
const TEST_CLASS = /\b[A-Z]\w+(?:Tests?|Spec|IT)\b/g;
// Found in every folder, so they say nothing without it.
const COMMON_STEMS = new Set([
  'index',
  'main',
  'mod',
  'lib',
  '__init__',
  'init',
  'test',
  'spec',
  'utils',
  'util',
  'helper',
  'helpers',
  'types',
  'base',
]);
const KINDRED_EXTENSIONS = [
  /^[cm]?[jt]sx?$|^vue$|^svelte$/,
  /^(?:c|cc|cpp|cxx|h|hpp)$/,
  /^(?:java|kt|groovy|scala)$/,
  /^exs?$/,
  /^(?:pm|pl|t)$/,
];

/** What a failure points at. */
export interface Clues {
  family: Family;
  files: string[];
  tests: string[];
  ciConfigPath: string;
}

/** The ways in which these changed files bear on the failure, strongest first. */
export function tiesOf(changedFiles: readonly string[], clues: Clues): Tie[] {
  const named = clues.files.map(normalise).filter((file) => !THIRD_PARTY.test(file));
  const classes = clues.tests.flatMap((test) => test.match(TEST_CLASS) ?? []);
  const ties = changedFiles.flatMap((file): Tie[] => {
    const tie = (kind: Tie['kind'], weight: number, namedFile: string | null = null): Tie[] => [
      { kind, file, namedFile, weight },
    ];
    if (clues.family === 'dependency' && DEPENDENCY_FILE.test(file)) return tie('dependencies', WEIGHTS.dependencies);
    if (clues.family === 'config' && (CI_FILE.test(file) || file === clues.ciConfigPath)) return tie('ci', WEIGHTS.ci);
    if (named.some((other) => samePath(file, other))) return tie('named', WEIGHTS.named);

    const { stem, basename } = partsOf(file);
    if (classes.includes(stem) || (named.includes(basename) && !COMMON_STEMS.has(stem)))
      return tie('named', WEIGHTS.namedByBasename);
    const kin =
      named.find((other) => areKindred(file, other)) ?? classes.find((name) => name.replace(TEST_AFFIX, '') === stem);
    return kin ? tie('kindred', WEIGHTS.kindred, kin) : [];
  });
  return ties.sort((a, b) => b.weight - a.weight);
}

export const ALONE: Tie = { kind: 'alone', file: null, namedFile: null, weight: WEIGHTS.alone };

/** The strongest tie decides, and further ones only break a draw. */
export function scoreOf(ties: readonly Tie[]): number {
  return (ties[0]?.weight ?? 0) + Math.min(Math.max(ties.length - 1, 0), 5) / 10;
}

/** A file and its test, or a header and its source: `user.rb` and `user_spec.rb`, but not two files called `user.rb`. */
export function areKindred(a: string, b: string): boolean {
  const [one, other] = [partsOf(a), partsOf(b)];
  const subject = one.stem.replace(TEST_AFFIX, '');
  if (one.basename === other.basename || subject !== other.stem.replace(TEST_AFFIX, '')) return false;
  const sameLanguage =
    one.extension === other.extension ||
    KINDRED_EXTENSIONS.some((kin) => kin.test(one.extension) && kin.test(other.extension));
  return sameLanguage && (!COMMON_STEMS.has(subject) || one.folder === other.folder);
}

function normalise(file: string): string {
  return file
    .replaceAll('\\', '/')
    .replace(/(?::\d+)+$/, '')
    .replace(/^(?:\.\.?\/)+/, '');
}

/** A log may name a file from the file system's root, or from a folder inside the repository. */
function samePath(changed: string, named: string): boolean {
  if (changed === named) return true;
  if (named.includes('/') && changed.endsWith(`/${named}`)) return true;
  const absolute = /^(?:[A-Za-z]:)?\//.test(named);
  return (
    absolute && named.endsWith(`/${changed}`) && (changed.includes('/') || !COMMON_STEMS.has(partsOf(changed).stem))
  );
}

function partsOf(file: string): { folder: string; basename: string; stem: string; extension: string } {
  const [basename = '', folder = ''] = file.split('/').reverse();
  const dot = basename.lastIndexOf('.');
  return {
    folder,
    basename,
    stem: dot > 0 ? basename.slice(0, dot) : basename,
    extension: dot > 0 ? basename.slice(dot + 1) : '',
  };
}
