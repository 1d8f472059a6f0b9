import { anyOf } from '../../model/any-of.js';

/** Each must pass the look-ahead in `RELAY_PREFIX`. */
const AFTER_A_NAME = [
  /[\w.-]+[-_]\d+ +\| /, // Docker Compose
  /[@\w][\w./-]*:(?:build|test|lint|check|type-?check|e2e)[\w:-]*?: |@[\w.-]+\/[\w.-]+:[a-z][\w:-]*?: /, // Turborepo
  /(?:[\w.-]+\/[\w./-]+|\.) (?:build|test|lint|check|type-?check)[\w:-]*?: /, // pnpm -r
  /[\w.-]+\/[\w@./+-]*(?<!\.[a-z]{1,4}) (?!error|warning|fail)[a-z][\w:-]*?: /, // pnpm, with any other script
  /[a-z][\w.+-]+> /, // nix build -L
  /warning: [\w-]+@\d[\w.+-]*: /, // A Cargo build script
];

/** What tools put before each line of another tool's output. */
const RELAY_PREFIX = new RegExp(
  `^(?:${
    anyOf([
      /##\[(?:error|warning|group)\]/, // GitHub Actions and Azure
      /#\d+ \d+\.\d+ /, // BuildKit
      /\d+\.\d{2,3} (?=\S)/, // BuildKit's recap of the failed step
      // Most lines start with a word, and one look at what follows it rules these out.
      new RegExp(`${/(?=[@\w./+-]+(?::[a-z]| [ |a-z]|> )|warning: )/.source}(?:${anyOf(AFTER_A_NAME).source})`),
      /@[\w.-]+\/[\w.-]+: /, // Lerna
      /\[\d\d:\d\d:\d\d\] /, // Gulp and TeamCity
      /\[\d\d:\d\d:\d\d\]: (?:▸ )?/, // fastlane
      / *\d{1,3}>(?=[A-Za-z])/, // MSBuild
      /DEBUG util\.py:\d+: +/, // Mock
      /nl(?![a-z])/, // The terminal of Travis's macOS machines
      / {7}> ?/, // Nix, repeating the last lines of a build
      // concurrently, Task and npm-run-all name the task, where a logger gives the level.
      /\[(?:\d|(?!(?:info|warn(?:ing)?|err(?:or)?|debug|trace|fatal|success|fail(?:ed)?|notice|ok|pass)\b)[a-z][a-z\d:_-]+ *)\] /,
      / *\[(?:exec|java|javac|junit)\] /, // Ant
    ]).source
  })`,
  'y',
);

/** The line as the inner tool printed it, so that patterns anchored with `^` hold inside `docker build` and the like. */
export function withoutRelayPrefix(line: string): string {
  RELAY_PREFIX.lastIndex = 0;
  return RELAY_PREFIX.test(line) ? line.slice(RELAY_PREFIX.lastIndex) : line;
}

const NESTING = /^(?:npm (?:error|ERR!) )?\s*/;

/** Also without the margin that pip, uv, npm, Cargo and hook managers give it, which may as well be the tool's own. */
export function withoutNesting(line: string): string {
  return withoutRelayPrefix(line).replace(NESTING, '');
}
