import { z } from 'zod';
import { type Diagnosis, withSymptoms } from '../../diagnosis/analysis.js';
import type { Marker } from '../../markdown/marker.js';
import { announcedSchema } from '../../model/announced.js';
import type { ThreadRecord } from '../thread-record.js';
import { releasedFindings } from './released-findings.js';
import { storedBisection } from './stored-bisection.js';
import { storedDiagnosis, storeSymptom } from './stored-diagnosis.js';
import { confidence, listOf } from './values.js';

/** A note holds a million characters, and encoding adds a third. */
const MOST_BYTES = 400_000;

const once = z.boolean().optional().catch(undefined);

/** A stored format. See docs/architecture.md. */
const storedThread = z.object({
  guess: z.object({ cause: z.string(), confidence, afterLabel: once }).nullable().catch(null),
  breaks: listOf(storedDiagnosis),
  remindedHours: z.number().nullable().catch(null),
  closeReminded: z.boolean().catch(false),
  obstacleAsked: z.boolean().catch(false),
  resolved: z.boolean().catch(false),
  recoveryNoted: once,
  autoLabelled: once,
  autoRetried: once,
  autoClosed: once,
  commands: z.array(z.int()).optional().catch(undefined),
  bisections: storedBisection.array().optional().catch(undefined),
  replaced: once,
  internalNote: once,
  ...announcedSchema.shape,
  repeats: z
    .object({ iid: z.int(), same: z.enum(['failure', 'gap']), key: z.string() })
    .optional()
    .catch(undefined),
  duplicateOf: z
    .object({ iid: z.int(), breaks: z.array(z.string()) })
    .optional()
    .catch(undefined),
  outageRetried: once,
  version: z.string().optional().catch(undefined),
});

export function parseThreadRecord(data: Marker['data']): ThreadRecord {
  const record = storedThread.parse(data);
  return 'findings' in data ? { ...record, breaks: releasedFindings.parse(data.findings) } : record;
}

/** The marker's data for a record. */
export function threadMarkerData({ breaks, ...record }: ThreadRecord): object {
  return JSON.parse(JSON.stringify({ ...record, ...breaksMarkerData(breaks) }));
}

/** As they are read back, so that a note with the same breaks has the same marker. An internal note's has only these. */
export function breaksMarkerData(breaks: Diagnosis[]): object {
  const write = (some: Diagnosis[]): object[] =>
    some.map(({ symptoms, ...diagnosis }) => ({ ...diagnosis, symptoms: symptoms.map(storeSymptom) }));
  return { breaks: write(listOf(storedDiagnosis).parse(write(thoseThatFit(breaks)))) };
}

/** The leading ones. The rest are found again whenever the incident is looked at. */
function thoseThatFit(breaks: Diagnosis[]): Diagnosis[] {
  let room = MOST_BYTES;
  const sizeOf = (value: object): number => Buffer.byteLength(JSON.stringify(value));
  return breaks.flatMap((diagnosis) => {
    room -= sizeOf({ ...diagnosis, symptoms: [], guess: null });
    const symptoms = diagnosis.symptoms.flatMap((symptom) => {
      const size = sizeOf(storeSymptom(symptom));
      const jobs = symptom.jobs.slice(0, Math.max(0, Math.floor((symptom.jobs.length * room) / size)));
      room -= size;
      return jobs.length > 0 ? [{ ...symptom, jobs }] : [];
    });
    return symptoms.length > 0 ? withSymptoms(diagnosis, symptoms) : [];
  });
}
