import type { Redacted } from './redacted.js';

export interface Mention {
  text: Redacted;
  /** From 1, on the line that says what failed, down to 0. */
  closeness: number;
}

/** A way in which the same value can be written differently. */
export type Notation = 'spacing' | 'case' | 'quotes';

/** What a failure names, for tying it to a change. Each list is bounded, and has the closest first. */
export interface Mentions {
  /** Paths as the log wrote them, with `/` between folders. */
  files: (Mention & { line: number | null })[];
  /** Modules, classes and packages, such as `a.b.Cart`, `App\Cart` and `cart::total`. */
  modules: Mention[];
  /** Identifiers, keys, versions and uncommon words. One that is `marked` stood in quotes, or is spelled as code. */
  words: (Mention & { marked: boolean })[];
  /** Messages, with the strings and URLs that they quote. */
  phrases: Mention[];
  /**
   * The tokens that only the expected value of a failed assertion has, and those that only the actual one has.
   * Where the runner does not say which value is which, both lists have them all.
   */
  differences: { expected: Redacted[]; actual: Redacted[]; onlyIn?: Notation | undefined };
  /** The closest place in the code that it gives is in a library. */
  inLibrary: boolean;
}
