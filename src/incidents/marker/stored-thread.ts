import { z } from 'zod';
import type { Finding } from '../../diagnosis/analysis.js';
import type { Marker } from '../../markdown/marker.js';
import { announcedSchema } from '../../model/announced.js';
import type { ThreadRecord } from '../thread-record.js';
import { keepUnknown } from './keep-unknown.js';
import { storedFinding, storeFinding } from './stored-finding.js';
import { confidence, listOf } from './values.js';

/** A note holds a million characters, and encoding adds a third. */
const MOST_BYTES = 400_000;

const once = z.boolean().optional().catch(undefined);

/** A stored format: fields are only ever added. See docs/architecture.md. */
const storedThread: z.ZodType<ThreadRecord> = z.object({
  guess: z.object({ cause: z.string(), confidence, afterLabel: once }).nullable().catch(null),
  findings: listOf(storedFinding),
  remindedHours: z.number().nullable().catch(null),
  closeReminded: z.boolean().catch(false),
  obstacleAsked: z.boolean().catch(false),
  resolved: z.boolean().catch(false),
  recoveryNoted: once,
  autoLabelled: once,
  autoRetried: once,
  autoClosed: once,
  commands: z.array(z.int()).optional().catch(undefined),
  replaced: once,
  internalNote: once,
  ...announcedSchema.shape,
  repeats: z
    .object({ iid: z.int(), same: z.enum(['failure', 'gap']), key: z.string() })
    .optional()
    .catch(undefined),
  outageRetried: once,
  version: z.string().optional().catch(undefined),
});

export function parseThreadRecord(data: Marker['data']): ThreadRecord {
  return storedThread.parse(data);
}

/** The marker's data for a record. What the `previous` data holds that this release does not know is kept. */
export function threadMarkerData(record: ThreadRecord, previous?: Marker['data']): object {
  const asJson = (each: ThreadRecord): object =>
    JSON.parse(JSON.stringify({ ...each, findings: each.findings.map(storeFinding) }));
  const wanted = asJson({ ...record, findings: thoseThatFit(record.findings) });
  return Object(previous ? keepUnknown(previous, asJson(parseThreadRecord(previous)), wanted) : wanted);
}

/** The marker's data for an internal note, which `parseThreadRecord` reads too. */
export function findingsMarkerData(findings: Finding[]): object {
  const written = { findings: thoseThatFit(findings).map(storeFinding) };
  // As they are read back, so that a note with the same findings is the same text.
  return { findings: parseThreadRecord(JSON.parse(JSON.stringify(written))).findings.map(storeFinding) };
}

/** The leading ones. The rest are found again whenever the incident is looked at. */
function thoseThatFit(findings: Finding[]): Finding[] {
  let room = MOST_BYTES;
  return findings.flatMap((finding) => {
    const size = Buffer.byteLength(JSON.stringify(storeFinding(finding)));
    const jobs = finding.jobs.slice(0, Math.max(0, Math.floor((finding.jobs.length * room) / size)));
    room -= size;
    return jobs.length > 0 ? [{ ...finding, jobs }] : [];
  });
}
