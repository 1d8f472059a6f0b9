import { expect, it } from 'vitest';
import { parseThreadRecord, threadMarkerData } from '../../src/incidents/marker/stored-thread.js';
import { withMarker } from '../../src/markdown/marker.js';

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

it("a thread's record of format 1 opens whole and is written back unchanged", () => {
  const record = parseThreadRecord(stored);

  expect(record.findings[0].jobs).toEqual([{ id: 7, pipelineId: 3, name: 'rspec', log: 'read', retry: 'failed' }]);
  expect(threadMarkerData(record, stored)).toMatchObject(stored);
});

it('what a later release wrote costs only itself, and survives an edit at every depth', () => {
  const [finding] = stored.findings;
  const later = {
    ...finding,
    family: 'quantum',
    project: { ...finding.project, archived: true },
    jobs: [[7, 3, 'rspec', 'streamed', null, 'a sixth field']],
    detail: { ...finding.detail, quote: { ...finding.detail.quote, number: 12 } },
  };
  const future = { ...stored, findings: [later, { shape: 'unknown' }] };
  const record = parseThreadRecord(future);
  expect(record.findings).toMatchObject([
    { category: 'rspec_failure', family: 'unknown', detail: { description: 'd' } },
  ]);

  record.remindedHours = 72;
  record.findings[0].project.path = 'acme/moved';
  record.findings[0].jobs[0].retry = 'passed';
  record.findings[0].detail.quote.line = 'another';
  expect(threadMarkerData(record, future)).toEqual({
    ...future,
    remindedHours: 72,
    findings: [
      {
        ...later,
        project: { ...later.project, path: 'acme/moved' },
        jobs: [[7, 3, 'rspec', 'streamed', 'passed', 'a sixth field']],
        detail: { ...later.detail, quote: { line: 'another', excerpt: ['l'], number: 12 } },
      },
      { shape: 'unknown' },
    ],
  });
});

it('a quote that is taken out takes its unknown fields with it', () => {
  const [finding] = stored.findings;
  const future = {
    ...stored,
    findings: [{ ...finding, detail: { ...finding.detail, quote: { line: 'l', excerpt: [], more: 'private' } } }],
  };
  const record = parseThreadRecord(future);
  record.findings[0].detail.quote = null;

  expect(JSON.stringify(threadMarkerData(record, future))).not.toContain('private');
});

it('the marker of the largest incident fits in a note', () => {
  const record = parseThreadRecord(stored);
  const [finding] = record.findings;
  const jobs = (from) =>
    Array.from({ length: 5 }, (_, index) => ({ ...finding.jobs[0], id: from + index, name: 'ジ'.repeat(255) }));
  const findings = Array.from({ length: 1000 }, (_, index) => ({
    ...finding,
    key: `k${index}`,
    jobs: jobs(5 * index),
  }));
  const data = threadMarkerData({ ...record, findings });

  expect(withMarker('thread', data, '').length).toBeLessThan(600_000);
  expect(parseThreadRecord(data).findings[0]).toEqual(findings[0]);
});
