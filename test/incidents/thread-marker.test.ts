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
};

it("a thread's record of format 1 opens whole, and stays so once it is written in today's format", () => {
  const record = parseThreadRecord(stored);

  expect(record).toMatchObject({ guess: stored.guess, remindedHours: 24, closeReminded: true, resolved: true });
  expect(record.breaks).toMatchObject([{ began: { id: 3 }, since: null, fixedBy: null }]);
  expect(record.breaks[0].symptoms).toMatchObject([
    {
      key: 'k',
      jobs: [{ id: 7, pipelineId: 3, name: 'rspec', log: 'read', retry: 'failed' }],
      detail: stored.findings[0].detail,
    },
  ]);
  expect(parseThreadRecord(threadMarkerData(record))).toEqual(record);
});

it('the findings of format 2 become one break for each beginning, end and accused change', () => {
  const link = (id) => ({ id, url: `https://gitlab.example.com/acme/app/-/pipelines/${id}` });
  const finding = (key, fixedBy = null) => ({
    ...stored.findings[0],
    key,
    course: { began: link(3), since: 1000, test: key, tests: 1, fixedBy },
  });
  const revert = {
    kind: 'revert',
    pipeline: link(5),
    at: 2000,
    change: null,
    foreseen: { right: true, confidence: 'high' },
  };
  const { breaks } = parseThreadRecord({ ...stored, findings: [finding('a'), finding('b', revert), finding('c')] });

  expect(breaks).toMatchObject([
    { since: 1000, tests: 2, fixedBy: null, symptoms: [{ test: 'a' }, { test: 'c' }] },
    { fixedBy: { kind: 'revert', at: 2000, predicted: { right: true } }, symptoms: [{ test: 'b' }] },
  ]);
});

it('what cannot be read costs only itself', () => {
  const [finding] = stored.findings;
  const odd = { ...finding, family: 'quantum', jobs: [[7, 3, 'rspec', 'streamed', null, 'a sixth field']] };

  expect(parseThreadRecord({ ...stored, findings: [odd, { shape: 'unknown' }] }).breaks).toMatchObject([
    { symptoms: [{ category: 'rspec_failure', family: 'unknown', detail: { description: 'd' } }] },
  ]);
});

it('the marker of the largest incident fits in a note', () => {
  const record = parseThreadRecord(stored);
  const [diagnosis] = record.breaks;
  const [symptom] = diagnosis.symptoms;
  const jobs = (from) =>
    Array.from({ length: 5 }, (_, index) => ({ ...symptom.jobs[0], id: from + index, name: 'ジ'.repeat(255) }));
  const breaks = Array.from({ length: 1000 }, (_, index) => ({
    ...diagnosis,
    id: `3-${index}`,
    symptoms: [{ ...symptom, jobs: jobs(5 * index) }],
  }));
  const data = threadMarkerData({ ...record, breaks });

  expect(withMarker('thread', data, '').length).toBeLessThan(600_000);
  expect(parseThreadRecord(data).breaks[0]).toEqual(breaks[0]);
});
