import type { Confidence } from '../model/verdict.js';
import { type Candidate, outranksBuiltIn, rank } from './rank.js';
import type { Category } from './rule.js';
import type { ScannedLog } from './scanned-log.js';

export type Subject = Pick<Category, 'id' | 'description' | 'advice' | 'family' | 'rootCause' | 'transient'>;

/** A verdict that still points at lines instead of quoting them. */
export interface Judgement {
  subject: Subject;
  confidence: Confidence;
  pattern: string | null;
  evidence: number | null;
  excerpt: number[];
  /** The lines that tell this failure from others of its category. */
  reason: number[];
  tests: string[];
  files: string[];
  runnersUp: Candidate[];
}

const NOTHING = { pattern: null, evidence: null, excerpt: [], reason: [], tests: [], files: [], runnersUp: [] };
const BLANK = { advice: null, rootCause: 'unknown', transient: false };

export function judge(log: ScannedLog): Judgement {
  if (log.outline.ending === 'passed') {
    const subject: Subject = { ...BLANK, id: 'passed', family: 'passed', description: 'The job succeeded.' };
    return { ...NOTHING, subject, confidence: 'high' };
  }
  const [winner, ...others] = rank(log);
  if (!winner || (winner.score < 15 && !outranksBuiltIn(winner))) {
    const named = log.categories.find(({ failureReasons }) => failureReasons.includes(log.failureReason ?? ''));
    if (named) return { ...NOTHING, subject: named, confidence: 'medium' };
    const subject: Subject = {
      ...BLANK,
      id: 'unknown',
      family: 'unknown',
      description: 'No rule explains this failure.',
    };
    return { ...NOTHING, subject, confidence: 'low' };
  }
  const { lead, hits } = winner;
  const captured = (name: string) =>
    hits.flatMap((hit) => log.scanner.exec(hit.pattern.match, log.lines.text(hit.index))?.groups?.[name] ?? []);
  const first = Math.max(lead.step?.start ?? 0, lead.index - lead.pattern.linesBefore);
  const end = Math.min(lead.step?.end ?? lead.index + 1, first + 30);
  return {
    subject: winner.category,
    confidence: winner.score >= 70 ? 'high' : winner.score >= 45 ? 'medium' : 'low',
    pattern: lead.pattern.match.source,
    evidence: lead.index,
    excerpt: Array.from({ length: end - first }, (_, offset) => first + offset),
    reason: lead.pattern.summary ? [] : [lead.index],
    tests: captured('test'),
    files: captured('file'),
    runnersUp: others.slice(0, 3),
  };
}
