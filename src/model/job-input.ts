import type { Redacted } from './redacted.js';

/** Those that bring the most with them come first. */
export const INPUT_KINDS = ['image', 'service', 'tool', 'package', 'runner'] as const;

/** Something from outside the repository that a job's log says it used. */
export interface JobInput {
  /** Its key in rules/inputs.yml, such as `python` or `npm`. */
  source: string;
  name: Redacted;
  /** In the order printed. A job may install several, as when it tests in two environments. */
  versions: Redacted[];
  /** The packages that asked for it, where the log says. */
  neededBy?: Redacted[];
}

/** What holds for all the inputs of one source. */
export interface InputSource {
  kind: (typeof INPUT_KINDS)[number];
  lockfiles: string[];
  /** By `spelling`, for the packages whose name in code cannot be derived. */
  importedAs: Record<string, string[]>;
}

/** pip prints `Flask_Login` and `flask-login` for one package. */
export function spelling(name: string): string {
  return name.toLowerCase().replace(/[_.]/g, '-');
}

export function inputKey({ source, name }: { source: string; name: string }): string {
  return `${source} ${spelling(name)}`;
}
