import { execFileSync } from 'node:child_process';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packageFile } from '../src/config/package-files.js';
import { loadClassifier } from '../src/index.js';
import { DISK_FULL, NO_SPACE } from './support/job-logs.js';

async function builtIn() {
  const classifier = await loadClassifier();
  onTestFinished(() => classifier.close());
  return classifier;
}

describe('the library', () => {
  it('gives one verdict for a text, its bytes and a stream of either', async () => {
    const classifier = await builtIn();
    const pieces = [DISK_FULL.slice(0, 100), DISK_FULL.slice(100)];
    const forms = [DISK_FULL, gzipSync(DISK_FULL), Readable.from(pieces), new Blob(pieces).stream()];
    for (const form of forms) {
      expect(await classifier.classify(form)).toMatchObject({
        category: 'disk_full',
        evidence: { line: 3, text: NO_SPACE },
      });
    }
  });

  it("takes GitLab's failure reason as evidence", async () => {
    const verdict = await (await builtIn()).classify('', { failureReason: 'job_execution_timeout' });
    expect(verdict.family).toBe('timeout');
  });

  it('names its errors', async () => {
    await expect((await builtIn()).classify(Buffer.from('\x7fELF'))).rejects.toMatchObject({
      name: 'UnreadableLogError',
    });
    await expect(loadClassifier({ path: ['a.yml'] } as object)).rejects.toMatchObject({ name: 'UsageError' });
  });

  it("is one function under the package's name, and lets a script end without closing it", () => {
    const script = `import * as library from 'gitlab-rca-bot';
      const { category } = await (await library.loadClassifier()).classify(${JSON.stringify(DISK_FULL)});
      console.log(Object.keys(library).join(), category);`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: packageFile('.') });
    expect(String(output)).toBe('loadClassifier disk_full\n');
  });
});
