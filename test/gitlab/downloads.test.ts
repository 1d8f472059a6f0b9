import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { connectGitLab } from '../../src/gitlab/gitlab.js';
import { ciProject, TOKEN } from '../support/ci-project.js';

async function jobWith(fields, options = {}) {
  const { gitlab, project } = await ciProject();
  const [{ id }] = gitlab.pipelines.run(project, [{ name: 'rspec', log: 'failed', ...fields }]).jobs;
  const client = connectGitLab({ url: gitlab.url, token: TOKEN }, { retryDelayMs: 1, ...options });
  const warnings = [];
  const tests = async () =>
    client.testReports.ofJob(project, await client.ci.job(project.id, id), [], (text) => warnings.push(text));
  return { gitlab, warnings, tests, log: async () => String(await buffer(client.ci.log(project.id, id))) };
}

describe('the download of a log', () => {
  const text = Array.from({ length: 20_000 }, (_, line) => `line ${line}`).join('\n');

  it.each(['hang', 'stall', 'cut'])('is whole after one %s', async (status) => {
    const { gitlab, log } = await jobWith({ log: text }, { timeoutMs: 1500 });
    gitlab.faults.push({ path: /trace/, status, times: 1 });

    expect((await log()) === text).toBe(true);
  });

  it('is given up if it always stalls', async () => {
    const { gitlab, log } = await jobWith({ log: text }, { timeoutMs: 300 });
    gitlab.faults.push({ path: /trace/, status: 'stall' });

    await expect(log()).rejects.toThrow('no answer within 0.3 s');
  });
});

describe('a JUnit report', () => {
  it('that is large gives all its results, redacted', async () => {
    const passes = Array.from({ length: 20_000 }, (_, index) => `<testcase name="t${index}"/>`).join('');
    const xml = `<testsuite>${passes}<testcase name="red"><failure>sent ${TOKEN}</failure></testcase></testsuite>`;
    const { failed, passed } = await (await jobWith({ junit: gzipSync(xml) })).tests();

    expect([passed.size, failed.map(({ message }) => message)]).toEqual([20_000, ['sent [REDACTED]']]);
  });

  it('is refused if it is nested without end', async () => {
    const { tests, warnings } = await jobWith({ junit: Buffer.from('<a>'.repeat(5000)) });

    expect([await tests(), warnings]).toEqual([null, [expect.stringContaining('nested over 200 deep')]]);
  });
});
