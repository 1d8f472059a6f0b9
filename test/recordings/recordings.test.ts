import { describe, expect, it } from 'vitest';
import { classify } from '../logs/logs.js';
import { judge, loadRecordings } from './recordings.js';

describe('what real tools printed', () => {
  it.each(loadRecordings())('$name gets its verdict', (recording) => {
    const verdict = classify(recording.trace, 'script_failure');
    const got = `got ${verdict.category} (${verdict.family}): ${verdict.evidence?.text}`;
    expect(judge(recording, verdict), got).toEqual({ family: true, named: true, line: true, transient: true });
  });
});
