import { expect, it } from 'vitest';
import { parseThreadRecord, serializeThreadRecord } from '../../src/incidents/thread-record.js';
import { readMarker, withMarker } from '../../src/markdown/marker.js';

it('a marker is the documented first line', () => {
  expect(withMarker('reminder', { hours: 4 }, 'Hello\n')).toBe('<!-- rca-bot:1 reminder eyJob3VycyI6NH0 -->\nHello');
});

it('a marker counts on the first line only', () => {
  expect(readMarker('Quoting:\n<!-- rca-bot:1 thread e30 -->')).toBeNull();
});

it('a marker with damaged data still tells its kind', () => {
  expect(readMarker('<!-- rca-bot:1 thread bm9wZQ -->\r\nText')).toEqual({ kind: 'thread', data: {} });
});

it("a thread's record of format 1 opens whole and is written back unchanged", () => {
  const stored = {
    guess: { cause: 'code_change', confidence: 'medium' },
    findings: [
      {
        key: 'k',
        project: { id: 1, path: 'acme/app', url: 'https://gitlab.example.com/acme/app' },
        category: 'rspec_failure',
        family: 'test',
        transient: false,
        confidence: 'high',
        rootCause: 'code_change',
        jobs: [[7, 3, 'rspec', 'read', 'failed']],
        detail: { description: 'd', advice: null, quote: { line: 'l', excerpt: ['l'] }, truncated: false },
      },
    ],
    remindedHours: 24,
    closeReminded: true,
    obstacleAsked: false,
    resolved: true,
    fromTheFuture: [1],
  };
  const record = parseThreadRecord(stored);

  expect(record.findings[0].jobs).toEqual([{ id: 7, pipelineId: 3, name: 'rspec', log: 'read', retry: 'failed' }]);
  expect(serializeThreadRecord(record)).toMatchObject(stored);
});
