import { setTimeout as sleep } from 'node:timers/promises';
import { GitLabError, isUnavailable } from '../../gitlab/errors.js';
import type { Analyzer } from '../../logs/analyzer.js';
import { SECOND } from '../../model/time.js';
import type { LogHints, Verdict } from '../../model/verdict.js';

/** The runner sends its output every few seconds while someone watches the job, and about once a minute otherwise. */
const FIRST_PAUSE = SECOND / 2;
const LONGEST_PAUSE = 10 * SECOND;

export interface Reading {
  verdict: Verdict;
  /** The log held all that the job had printed, or all that the runner will ever keep of it. */
  complete: boolean;
}

export interface RunningLog {
  download(): AsyncIterable<Uint8Array>;
  /** Text that the job has printed after its script. */
  marker: string;
  waitMs: number;
  hints: LogHints;
}

async function readOnce(analyzer: Analyzer, { download, marker, hints }: RunningLog): Promise<Reading> {
  let sawMarker = false;
  async function* watched(): AsyncGenerator<Uint8Array> {
    let tail = Buffer.alloc(0);
    for await (const chunk of download()) {
      const joined = Buffer.concat([tail, chunk]);
      sawMarker ||= joined.includes(marker);
      tail = joined.subarray(-marker.length);
      yield chunk;
    }
  }
  const verdict = await analyzer.classify(watched(), hints);
  return { verdict, complete: sawMarker || verdict.truncated };
}

function mayPass(error: unknown): boolean {
  return isUnavailable(error) || (error instanceof GitLabError && error.status === 404);
}

/** Downloads the log of the job that this process runs in until it holds the marker, or the time is up. */
export async function classifyRunningJob(analyzer: Analyzer, log: RunningLog): Promise<Reading> {
  const deadline = Date.now() + log.waitMs;
  let latest: Reading | undefined;
  for (let pause = FIRST_PAUSE; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    try {
      latest = await readOnce(analyzer, log);
    } catch (error) {
      if (!mayPass(error) || (!latest && Date.now() >= deadline)) throw error;
    }
    if (latest && (latest.complete || Date.now() >= deadline)) return latest;
    await sleep(Math.max(0, Math.min(pause, deadline - Date.now())));
  }
}
