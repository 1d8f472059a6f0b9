import { describe, expect, it } from 'vitest';
import { bytesUpTo } from '../../src/gitlab/replies.js';
import { parseApart } from '../../src/gitlab/test-reports/parse-apart.js';
import { parseDownload } from '../../src/gitlab/test-reports/parse-report.js';
import { onEachDatabase } from '../support/databases.js';
import { runningStage } from '../support/stage.js';

const download = (text) => ({ format: 'report', bytes: Buffer.from(text), secrets: [] });
const cases = (count, status) =>
  Array.from({ length: count }, (_, index) => ({ status, name: `é "],[{\\ ${index}`, system_output: ['a', 'b'] }));

it('a report that is parsed in slices, in a thread, loses no case', async () => {
  const [passing, failing] = [cases(6000, 'success'), cases(3, 'failed')];
  const test_suites = [
    { name: 'empty', test_cases: [] },
    { name: 'large', build_ids: [1, 2], test_cases: [...passing, null, ...failing] },
    { name: 'small', test_cases: failing },
  ];
  const { suites, problems } = await parseApart(download(JSON.stringify({ test_suites }, null, 1)));
  const [passed, failed] = [passing, failing].map((some) => some.map(({ name }) => name));

  expect(problems).toEqual([]);
  expect(suites.map(({ name, results }) => [name, [...results.passed], results.failed.map(({ key }) => key)])).toEqual([
    ['large', passed, failed],
    ['small', [], failed],
  ]);
});

it.each(['[{"status":', '[{]}]}]}', '["]}]}', '[1 2]}]}', '7}]}'])(
  'a report whose cases are %s is malformed',
  async (end) =>
    expect(await parseDownload(download(`{"test_suites":[{"name":"a","test_cases":${end}`))).toEqual({
      suites: [],
      problems: ['is malformed.'],
    }),
);

it('a download of several megabytes arrives whole, up to its limit', async () => {
  const chunks = [1, 2, 3, 4].map((byte) => Buffer.alloc(700_001, byte));

  expect((await bytesUpTo(4 * 700_001, chunks)).equals(Buffer.concat(chunks))).toBe(true);
  expect(await bytesUpTo(4 * 700_000, chunks)).toBeNull();
});

describe('a report that several tasks read', () => {
  async function redPipeline() {
    const stage = await runningStage();
    const { gitlab, project } = stage;
    const pipeline = gitlab.pipelines.run(project, [{ name: 'rspec', tests: cases(3, 'failed') }], { ref: 'topic' });
    await stage.settle();
    const { reads } = stage.running.app.context;
    await reads.outdate();
    const read = async () => (await (await reads.reader()).testReport(project, pipeline.id)).suites.get('rspec');
    return { stage, pipeline, read };
  }

  it('is parsed once', async () => {
    const { read } = await redPipeline();

    expect(new Set([...(await Promise.all([read(), read()])), await read()]).size).toBe(1);
  });

  it('is read anew after a retry', async () => {
    const { stage, pipeline, read } = await redPipeline();
    expect((await read()).failed).toHaveLength(3);
    stage.gitlab.pipelines.retry(pipeline.jobs[0], { tests: cases(1, 'failed') });
    await stage.settle();

    expect((await read()).failed).toHaveLength(1);
  });

  it('is read anew after a download that was cut', async () => {
    const { stage, read } = await redPipeline();
    stage.gitlab.faults.push({ path: /test_report/, status: 'cut', times: 1 });
    await expect(read()).rejects.toThrow('No usable answer');

    expect((await read()).failed).toHaveLength(3);
  });
});

onEachDatabase('a pipeline with too many failures for one transaction', (newDatabase) => {
  it('is recorded whole, and once when it is ingested again', async () => {
    const stage = await runningStage({}, await newDatabase());
    const { store } = stage.running.app.context;
    const pipeline = stage.gitlab.pipelines.run(stage.project, [{ name: 'rspec', tests: cases(501, 'failed') }], {
      ref: 'topic',
    });
    const ref = { projectId: stage.project.id, pipelineId: pipeline.id };
    await stage.settle();
    await store.queue.enqueue({ kind: 'ingest', ...ref }, 'background');
    await stage.settle();

    let stored = 0;
    for await (const chunk of store.failures.since(0)) stored += chunk.length;
    expect([stored, await store.pipelines.updatedAt(ref)]).toEqual([501, pipeline.updatedAt]);
  });
});
