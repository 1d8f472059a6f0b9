import { anyOf } from '../../model/any-of.js';

/** Each must pass the look-ahead in `RELAY_PREFIX`, which knows the initials of these words. */
const AFTER_A_NAME = [
  /[\w.-]+[-_]\d+ +\| /, // Docker Compose
  /[@\w][\w./-]*:(?:build|test|lint|check|type-?check|e2e)[\w:-]*?: /, // Turborepo
  /(?:[\w.-]+\/[\w./-]+|\.) (?:build|test|lint|check|type-?check)[\w:-]*?: /, // pnpm -r
];

/** What tools put before each line of another tool's output. */
const RELAY_PREFIX = new RegExp(
  `^(?:${
    anyOf([
      /##\[(?:error|warning|group)\]/, // GitHub Actions and Azure
      /#\d+ \d+\.\d+ /, // BuildKit
      /\d+\.\d{2,3} (?=\S)/, // BuildKit's recap of the failed step
      // Most lines start with a word, and one look at what follows it rules these out.
      new RegExp(`${/(?=[@\w./-]+(?::[bltce]| [ |bltc]))/.source}(?:${anyOf(AFTER_A_NAME).source})`),
      /@[\w.-]+\/[\w.-]+: /, // Lerna
      /\[\d\d:\d\d:\d\d\] /, // Gulp and TeamCity
      /\[\d\d:\d\d:\d\d\]: (?:▸ )?/, // fastlane
      / *\d{1,3}>(?=[A-Za-z])/, // MSBuild
      /DEBUG util\.py:\d+: +/, // Mock
      /nl(?![a-z])/, // The terminal of Travis's macOS machines
      /\[\d\] /, // concurrently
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
