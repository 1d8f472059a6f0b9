import type { Family } from '../model/verdict.js';

/** How much a match proves, strongest first. docs/rules.md says when to use which. */
export const STRENGTHS = ['decisive', 'specific', 'symptom', 'generic', 'wrapper'] as const;
export type Strength = (typeof STRENGTHS)[number];

/** What ranking needs to know of some categories. docs/rules.md explains each. */
export const TRAITS = ['missingOutput', 'aboutASite', 'printedByLinters', 'wrapsOutput'] as const;

/** A regular expression, ready to be run on the lines that could match it. */
export interface Expression {
  source: string;
  ignoreCase: boolean;
  /** Every match holds one of these (in lower case with `ignoreCase`). Null if there is no such set: then every line is tried. */
  literals: string[] | null;
}

export interface Pattern {
  match: Expression;
  /** Must all occur in the output of the same command. */
  with: Expression[];
  /** Must match one of the next three lines. */
  followedBy: Expression | null;
  /** Must not match the same line. */
  unless: Expression | null;
  /** Must match the command that printed the line. */
  command: Expression | null;
  /** The kinds of work during which the line means this, or does not. Empty for no condition. */
  during: Family[];
  notDuring: Family[];
  /** Matches a nearby line that says more, which is quoted instead. */
  quote: Expression | null;
  /** Matches a nearby line that says what an id on the quoted line stands for. */
  title: Expression | null;
  strength: Strength;
  /** The line says that the tool failed but not why. */
  summary: boolean;
  /** How many lines above the match belong to its block. */
  linesBefore: number;
}

/** A compiled category. It is plain data, so that it can be precompiled to JSON and sent to a worker. */
export interface Category {
  id: string;
  description: string;
  advice: string | null;
  family: Family;
  rootCause: string;
  transient: boolean;
  /** The failure can end any kind of work, so `family` only applies where the command does not tell. */
  familyFromCommand: boolean;
  traits: (typeof TRAITS)[number][];
  /** The best line to quote comes first. */
  patterns: Pattern[];
  /** Tried only on the error line of a failure that no pattern explains. */
  wording: Pattern[];
  /** When the quoted line matches, the fault is in the set-up, and no retry will mend it. */
  lasting: { when: Expression; advice: string } | null;
  /** Commands that suggest this category's family when no pattern matches. */
  commands: Expression[];
  /** Values of GitLab's `failure_reason` that mean this category. */
  failureReasons: string[];
  /** Outranks every built-in category. */
  userSupplied: boolean;
  /** Also matches in echoed commands and after the script, and `with` may be anywhere in the log. */
  anywhere: boolean;
}

export function toRegExp({ source, ignoreCase }: Pick<Expression, 'source' | 'ignoreCase'>): RegExp {
  return new RegExp(source, ignoreCase ? 'i' : '');
}

/** JavaScript has no inline flags, so a leading `(?i)` is taken off and turned into one. */
export function parseExpression(text: string, ignoreCase = false): Pick<Expression, 'source' | 'ignoreCase'> {
  return text.startsWith('(?i)') ? { source: text.slice(4), ignoreCase: true } : { source: text, ignoreCase };
}
