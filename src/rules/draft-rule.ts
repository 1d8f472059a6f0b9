import type { Family } from '../model/verdict.js';

const PATTERN_SOURCE_LENGTH = 160;
const VARYING = /\b(?=[a-f]*\d)[0-9a-f]{7,}\b|\d+|\s+|\[(?:REDACTED|MASKED)\]|[^\w\s]/gi;

export interface DraftCategory {
  description: string;
  family: Family;
  rootCause: string;
  advice: string;
  patterns: string[];
  examples: { match: string[] };
}

/** A category, by id, that matches this line with its numbers and hashes free to vary. A person fills in the meaning. */
export function draftRule(line: string): Record<string, DraftCategory> {
  const text = line.trim();
  const start =
    text.length > PATTERN_SOURCE_LENGTH ? text.slice(0, PATTERN_SOURCE_LENGTH).replace(/\s+\S*$/, '') : text;
  const words = start.toLowerCase().match(/[a-z]{3,}/g) ?? ['new', 'failure'];
  return {
    [words.slice(0, 4).join('_')]: {
      description: 'Say here what went wrong.',
      family: 'unknown',
      rootCause: 'unknown',
      advice: 'Say here what to try.',
      patterns: [start.replace(VARYING, generalise)],
      examples: { match: [text] },
    },
  };
}

function generalise(piece: string): string {
  if (/^\s/.test(piece)) return piece === ' ' ? piece : '\\s+';
  if (/^\d{1,6}$/.test(piece)) return '\\d+';
  if (piece.length === 1) return piece.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
  return piece.startsWith('[') ? '\\S+' : '[0-9a-fA-F]+';
}
