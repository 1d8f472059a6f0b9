import { z } from 'zod';
import type { RuleSettings } from './config/rule-settings.js';
import { ruleSettingsSchema } from './config/rule-settings.js';
import { Analyzer } from './logs/analyzer.js';
import { UsageError } from './model/errors.js';
import type { LogHints, Verdict } from './model/verdict.js';

export type { Confidence, Evidence, Family, RunnerUp, Verdict } from './model/verdict.js';
export type { RuleSettings };

/** A log's text or bytes, whole or as a stream. Bytes may be gzipped or UTF-16. */
export type LogInput = string | Uint8Array | AsyncIterable<string | Uint8Array>;

export interface ClassifyOptions extends LogHints {}

export interface Classifier {
  /** Rejects with an error named `UnreadableLogError` if the log is binary, corrupt or too large. */
  classify(log: LogInput, options?: ClassifyOptions): Promise<Verdict>;
  /** Frees the scanning threads. Idle ones do not keep the process alive, so a script can leave this out. */
  close(): Promise<void>;
}

async function* bytesOf(log: LogInput): AsyncGenerator<Uint8Array> {
  for await (const chunk of typeof log === 'string' || log instanceof Uint8Array ? [log] : log) {
    if (typeof chunk === 'string') yield Buffer.from(chunk);
    else if (chunk instanceof Uint8Array) yield chunk;
    else throw new TypeError('Expected the log as text or bytes, or as a stream of them.');
  }
}

/**
 * Loads the built-in rules, changed as `rules` says. No configuration file or environment variable is read.
 * Rejects with an error named `UsageError` if the settings or a rule file are wrong.
 *
 * @example
 * const classifier = await loadClassifier({ paths: ['ci/rules.yml'] });
 * const { category, evidence } = await classifier.classify(createReadStream('job.log'));
 */
export async function loadClassifier(rules: RuleSettings = {}): Promise<Classifier> {
  const settings = ruleSettingsSchema.safeParse(rules);
  if (!settings.success) throw new UsageError(z.prettifyError(settings.error));
  const analyzer = await Analyzer.create({ rules: settings.data });
  return {
    classify: (log, options) => {
      // The hints are copied to a thread, which a caller's other fields might not survive.
      const { failureReason, jobName, stage } = options ?? {};
      return analyzer.classify(bytesOf(log), { failureReason, jobName, stage });
    },
    close: () => analyzer.close(),
  };
}
