import { Buffer } from 'node:buffer';

export const REPLY_KINDS = [
  'reminder',
  'close-reminder',
  'obstacle-question',
  'recovery',
  'relapse',
  'flapping',
  'auto-label',
  'auto-retry',
  'retry-held',
  'auto-close',
  'command',
  'answer',
  'revert',
  'bisect',
  'escalation',
  'misspelt-label',
] as const;
export type ReplyKind = (typeof REPLY_KINDS)[number];
export type MarkerKind =
  | ReplyKind
  | 'thread'
  | 'internal-note'
  | 'summary'
  | 'digest'
  | 'cluster-issue'
  | 'incident'
  | 'merge-request-note'
  | 'rebase-notice'
  | 'revert-request'
  | `quarantine${'' | '-request' | '-notice'}`;

/** The hidden first line of everything that the bot posts. A stored format: see docs/architecture.md. */
export interface Marker {
  kind: string;
  data: Record<string, unknown>;
}

const MARKER_LINE = /^<!-- rca-bot:1 ([\w-]+) ([\w-]+)=* -->[ \t]*(?:\r?\n|$)/;

export function withMarker(kind: MarkerKind, data: object, text: string): string {
  const encoded = Buffer.from(JSON.stringify(data)).toString('base64url');
  return `<!-- rca-bot:1 ${kind} ${encoded} -->\n${text}`.trimEnd();
}

/** The marker on a text's first line. The caller checks who wrote the text. */
export function readMarker(body: string): Marker | null {
  const [, kind, encoded] = MARKER_LINE.exec(body) ?? [];
  return kind && encoded ? { kind, data: decode(encoded) } : null;
}

export function withoutMarker(body: string): string {
  return body.replace(MARKER_LINE, '').trimEnd();
}

/** Damaged data still leaves a marker of its kind, so that the bot does not post again. */
function decode(encoded: string): Record<string, unknown> {
  try {
    const data: unknown = JSON.parse(Buffer.from(encoded, 'base64url').toString());
    return typeof data === 'object' && !Array.isArray(data) ? { ...data } : {};
  } catch {
    return {};
  }
}
