/** Every number that ranks one match against another. A match starts with its strength, and the rest is added. */
export const POINTS = {
  strength: { decisive: 100, specific: 75, symptom: 62, generic: 50, wrapper: 32 },
  /** The job went on from an earlier step, and had already failed before a later one. */
  role: { failed: 0, alsoFailed: -3, earlier: -58, after: -85 },
  /** For each doubling of the output that followed. A tool reports a failure and goes on; a fatal symptom ends it. */
  fading: { decisive: -2, specific: -1.5, symptom: -6, generic: -3, wrapper: -1 },
  /** Two patterns of one category rarely match by chance. Counted twice at most. */
  furtherPattern: 3,
  /** The runner's last line names the effect, so a cause of the same strength in the script goes first. */
  closingLine: -4,
  /** In a log without the runner's headings, the upload that follows a failure looks like part of the script. */
  unmarkedUpload: -12,
  /** The program retried, or went on to succeed. */
  survived: -45,
  /** Enough that a tool's own error, once survived, is no verdict at all. */
  survivedOwnError: -52,
  /** The program itself did not think it fatal. */
  warning: -25,
  /** A test printed it, and the run went on to report its own failures. */
  printedByTests: -18,
  /** Tests passed after it. */
  outlivedByTests: -30,
  /** An uncaught exception says less than a rule for its message. */
  anyKindOfWork: -1,
  /** A tool had already reported a failure, so this is the script's attempt to report it or to clean up. */
  afterFailure: -18,
  /** A cause goes this far ahead of the effect that it explains, as a full disk does of a killed process. */
  causeOverEffect: 5,
};

/** What a sum of points is good for. */
export const SCORES = {
  /** Below this, a guess from the failing command is the better answer. */
  verdict: 24,
  medium: 45,
  /** A symptom that some fifty lines of output have followed. */
  faded: 52,
  /** A symptom is trusted when it is the command's last word and nothing else competes. */
  highForSymptom: 59,
  high: 66,
  /** Another family closer than this leaves doubt. */
  clearLead: 5,
};
