import type { Redacted } from '../model/redacted.js';
import type { Evidence, LogHints, Verdict } from '../model/verdict.js';
import { OutlineReader } from './dialects/outline.js';
import { stepAt } from './dialects/steps.js';
import { headlineOf } from './excerpt/error-line.js';
import { withHeadlines } from './excerpt/headlines.js';
import { quoteLines } from './excerpt/quoter.js';
import type { CitedFailure } from './failures/cited-failure.js';
import { endingOf } from './failures/ending.js';
import { findFailures } from './failures/find-failures.js';
import { linesOf, quoteFailures } from './failures/quote-failures.js';
import { stoppedEarly } from './failures/stopped-early.js';
import { testsFailed, testsRun } from './failures/tests-run.js';
import { readMentions } from './mentions/mentions.js';
import { type Judgement, judge } from './rank/judge.js';
import { LineCleaner } from './read/line-cleaner.js';
import { LineStore } from './read/line-store.js';
import type { Page } from './read/page.js';
import { tagMasks } from './redact/tags.js';
import { redact, shorten } from './redact.js';
import { findFocus } from './scan/focus.js';
import { KEY_MARKER } from './scan/markers.js';
import type { RuleSet } from './scan/rule-set.js';
import type { ScannedLog } from './scan/scanned-log.js';
import { Scanner, type Watchdog } from './scan/scanner.js';

const MAX_QUOTED_LENGTH = 800;
const MAX_NAMES = 50;
/** What is kept of a part of a huge log that is dropped: this much around the first matches of each expression. */
const RESCUED = { matches: 3, before: 25, after: 60 };

export interface Classification {
  verdict: Omit<Verdict, 'reason' | 'cluster'>;
  /** The text that tells this failure from others, for clustering. Empty if the log has none. */
  reason: Redacted;
}

export interface ClassifierOptions {
  secrets?: readonly string[];
  /** Without one, patterns run for as long as they take. */
  watchdog?: Watchdog | undefined;
}

const unwatched: Watchdog = (work) => {
  work();
  return true;
};

/** A test or a file is named in several places of a verdict. */
function memoized(quote: (text: string) => Redacted): (text: string) => Redacted {
  const known = new Map<string, Redacted>();
  return (text) => {
    const quoted = known.get(text) ?? quote(text);
    known.set(text, quoted);
    return quoted;
  };
}

/** Classifies one log, which it is given piece by piece. */
export class LogClassifier {
  private readonly cleaner = new LineCleaner();
  private readonly lines = new LineStore();
  private readonly outline = new OutlineReader();
  private readonly scanner: Scanner;
  private readonly secrets: readonly string[];

  constructor(
    private readonly rules: RuleSet,
    options: ClassifierOptions = {},
  ) {
    this.scanner = new Scanner(rules, options.watchdog ?? unwatched);
    this.secrets = options.secrets ?? [];
  }

  push(text: string): void {
    this.read(this.cleaner.push(text));
  }

  finish(hints: LogHints = {}): Classification {
    this.read(this.cleaner.end());
    const { lines, scanner } = this;
    const outline = this.outline.finish(lines.length);
    const log = {
      lines,
      scanner,
      outline,
      focus: findFocus(outline, lines),
      categories: this.rules.categories,
      hints,
    };
    let judgement: Judgement | undefined;
    let quoted: { cited: Judgement; failures: CitedFailure[] } | undefined;
    scanner.guarded(() => {
      judgement = judge(log);
      quoted = withHeadlines(log, judgement, findFailures(log, judgement));
    });
    const { cited, failures } = quoted as NonNullable<typeof quoted>;
    const classification = this.quote(log, cited, failures);
    if (hints.mentions) classification.verdict.mentions = this.mentions(log, judgement as Judgement);
    return classification;
  }

  private mentions({ lines, outline }: ScannedLog, { evidence, excerpt }: Judgement): Verdict['mentions'] {
    if (evidence === null) return undefined;
    const step = stepAt(outline.steps, evidence) ?? { start: evidence, end: evidence + 1 };
    return readMentions({ lines, step, evidence, excerpt }, (indexes) =>
      quoteLines(lines, indexes, this.scanner.matches.get(KEY_MARKER) ?? [], this.secrets, tagMasks),
    );
  }

  private read(page: Page): void {
    const first = this.lines.length;
    this.outline.read(page, first);
    this.scanner.scan(page, first);
    this.lines.append(page);
    this.lines.trim((from, to) => this.linesAroundMatches(from, to));
  }

  private *linesAroundMatches(from: number, to: number): Iterable<number> {
    for (const indexes of this.scanner.matches.values()) {
      for (const index of [...indexes.slice(0, RESCUED.matches), ...indexes.slice(-1)]) {
        const end = Math.min(to, index + RESCUED.after);
        for (let near = Math.max(from, index - RESCUED.before); near < end; near++) yield near;
      }
    }
  }

  private quote(log: ScannedLog, judgement: Judgement, failures: CitedFailure[]): Classification {
    const { subject, evidence, excerpt, runnersUp } = judgement;
    const ending = evidence === null ? [] : endingOf(log, evidence, failures, subject.family === 'test');
    const indexes = [
      ...ending,
      ...excerpt,
      ...linesOf(failures),
      ...runnersUp.map(({ lead }) => lead.index),
      ...(evidence === null ? [] : [evidence]),
    ];
    const quotes = quoteLines(log.lines, indexes, this.scanner.matches.get(KEY_MARKER) ?? [], this.secrets);
    const whole = (index: number) => quotes.get(index) as Redacted;
    const quoted = (index: number) =>
      shorten(whole(index), MAX_QUOTED_LENGTH, index === evidence ? whole(index).indexOf(judgement.matched) : 0);
    const evidenceAt = (index: number): Evidence => ({ line: log.lines.number(index), text: quoted(index) });
    const name = memoized((text) =>
      shorten(tagMasks(text.trim(), redact(text.trim(), this.secrets)), MAX_QUOTED_LENGTH),
    );
    const names = (texts: string[]) => [...new Set(texts)].slice(0, MAX_NAMES).map(name);
    const shown = ({ line, headline = [line], test }: CitedFailure) => {
      const text = headlineOf(headline.map(whole), test);
      return shorten(text, MAX_QUOTED_LENGTH, line === evidence ? text.indexOf(judgement.matched) : 0);
    };
    const { reason: reasonOfLog, ...listed } = quoteFailures(failures, { whole, shown, name });
    const headline = listed.failures?.[0]?.line;
    const counts = subject.family === 'test' ? testsRun(log) : [];
    const failed = subject.family === 'test' ? testsFailed(log) : 0;
    const truncated = log.outline.cutAt !== null;
    return {
      reason: reasonOfLog,
      verdict: {
        category: subject.id,
        description: subject.description,
        advice: subject.advice,
        family: subject.family,
        transient: subject.transient,
        confidence: truncated ? 'low' : judgement.confidence,
        rootCause: subject.rootCause,
        pattern: judgement.pattern,
        evidence: evidence === null ? null : evidenceAt(evidence),
        ...(headline && evidence !== null && headline !== quoted(evidence).trim() && { headline }),
        excerpt: excerpt.toSorted((a, b) => a - b).map(quoted),
        tests: names(judgement.tests),
        files: names(judgement.files.map((file) => file.replace(/^\.\//, ''))),
        ...listed,
        runnersUp: runnersUp.map(({ category, lead }) => ({
          category: category.id,
          family: category.family,
          evidence: evidenceAt(lead.index),
        })),
        truncated,
        ...(subject.family === 'test' && evidence !== null && stoppedEarly(log, evidence) && { stoppedEarly: true }),
        ...(counts.length > 0 && { testsRun: counts }),
        ...(failed > 1 && { testsFailed: failed }),
        ...(ending.length > 0 && { ending: ending.map(quoted) }),
        ...(this.scanner.abandoned.size > 0 && {
          abandonedPatterns: [...this.scanner.abandoned].map(({ source }) => source),
        }),
      },
    };
  }
}
